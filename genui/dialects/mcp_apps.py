"""MCP Apps: the view is an HTML resource, which the tool's definition links to. ChatGPT's aliases go with it."""

from collections.abc import Mapping
from typing import Any

from genui.dialects import aliases
from genui.dialects.base import PACKS_FALL_BACK, Dialect
from genui.dialects.view import Json


class McpApps(Dialect):
    name = "mcp-apps"
    title = "MCP Apps"
    losses = PACKS_FALL_BACK

    def link(self, definition: Mapping[str, Any], uri: str) -> Json:
        """The link goes under the current key, and under the flat key that older hosts read."""
        meta = definition.get("_meta") or {}
        ui = meta["ui"] if isinstance(meta.get("ui"), Mapping) else {}
        linked = {**definition, "_meta": {**meta, "ui": {**ui, "resourceUri": uri}, "ui/resourceUri": uri}}
        return aliases.with_template(linked, uri)

    def open_to_views(self, definition: Json) -> Json:
        return aliases.with_access(definition)
