"""MCP-UI: the view is an HTML resource inside each result, with the call as its render data."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from genui.dialects.base import Json, ToolView
from genui.dialects.embedded import EmbeddedDialect
from genui.dialects.openai import OpenAi

RENDER_DATA = "mcpui.dev/ui-initial-render-data"
# Until the view reports its own height, which a host need not apply.
_FRAME_SIZE = {"mcpui.dev/ui-preferred-frame-size": ["100%", "480px"]}


class McpUi(EmbeddedDialect):
    name = "mcp-ui"
    title = "MCP-UI"
    losses = {**OpenAi.losses, "context action": "No button."}

    def deliver(self, view: ToolView, arguments: Mapping[str, Any], result: Json) -> Json:
        """This host runs an upstream's own widget itself, so ours would be a second view of the same result."""
        return result if view.runs_widgets and has_widget(result) else super().deliver(view, arguments, result)

    def resource(self, view: ToolView, arguments: Mapping[str, Any], result: Json) -> Json:
        page = replace(view, runs_widgets=False).compile("hosts/mcp-ui.js")
        output = {"content": []} | {
            key: result[key] for key in ("content", "structuredContent", "isError") if key in result
        }
        render_data = {"toolInput": dict(arguments), "toolOutput": output}
        return {"mimeType": "text/html", "text": page.html, "_meta": {RENDER_DATA: render_data, **_FRAME_SIZE}}


def has_widget(result: Json) -> bool:
    blocks = result["content"] if isinstance(result.get("content"), list) else []
    resources = (block.get("resource") for block in blocks if isinstance(block, dict))
    return any(isinstance(each, dict) and str(each.get("uri")).startswith("ui://") for each in resources)
