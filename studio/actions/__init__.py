"""Every write: one function, with its actor, permission check and audit row."""
