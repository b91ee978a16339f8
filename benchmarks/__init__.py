"""Each module is a command that prints its figures for docs/performance.md."""
