def titled(title, **root):
    """A valid spec that its title tells from others."""
    return {"version": 1, "title": title, "root": root or {"type": "auto"}}
