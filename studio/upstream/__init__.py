"""Connections to upstream MCP servers, and the guard on outbound addresses."""
