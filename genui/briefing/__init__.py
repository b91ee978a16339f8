"""What a user's own agent is told while it writes a spec: the catalog, a tool's data, and what the checks found."""
