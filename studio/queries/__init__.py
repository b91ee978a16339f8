"""Team-scoped reads and access rules."""
