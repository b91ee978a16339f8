"""Serves endpoints over MCP's Streamable HTTP transport, and issues OAuth tokens for them."""
