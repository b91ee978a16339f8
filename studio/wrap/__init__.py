"""The parts of the `wrap` command: its options, the server that it registers, and its stdio transport."""
