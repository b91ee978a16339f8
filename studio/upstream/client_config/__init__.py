"""Reads the servers out of the MCP configuration of a client, such as Claude, Codex, Cursor, VS Code or Zed."""

from studio.upstream.client_config.entries import Entry, read_config
from studio.upstream.client_config.syntax import InvalidConfigError, decode

__all__ = ["Entry", "InvalidConfigError", "decode", "read_config"]
