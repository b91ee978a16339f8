"""An endpoint as an MCP server: who may call, what it serves, where a call goes."""
