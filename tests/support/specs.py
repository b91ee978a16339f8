def titled(title, **root):
    """A valid spec that its title tells from others."""
    return {"version": 1, "title": title, "root": root or {"type": "auto"}}


def custom(script='document.querySelector("p").textContent = JSON.stringify(view.data)'):
    return {"type": "custom", "html": "<p></p>", "script": script}
