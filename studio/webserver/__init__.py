"""What the studio adds to Daphne: request ids and limits, startup and shutdown hooks, and draining."""
