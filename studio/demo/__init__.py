"""A small real MCP server with invented data: `python -m studio.demo`."""
