"""Backups that depend on no database engine, and that any later release can restore."""
