"""Starts and supervises the web processes and workers of `serve` and `wrap`."""
