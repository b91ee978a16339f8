"""Commands, and the supervisor behind `serve` and `wrap`."""
