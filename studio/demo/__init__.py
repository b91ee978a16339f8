"""Two small MCP servers with invented data (`python -m studio.demo`), and their registration by `serve --demo`."""
