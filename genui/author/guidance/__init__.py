"""Guides a small model, which chooses well among three edits, but not among forty. See docs/small-models.md."""
