"""Secrets, events and the broker."""
