"""MCP-UI: the view is an HTML resource inside each result, with the call as its render data."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from genui.dialects.embedded import EmbeddedDialect
from genui.dialects.openai import OpenAi
from genui.dialects.page import build_page
from genui.dialects.view import Json, ToolView
from genui.spec import has_custom_code

RENDER_DATA = "mcpui.dev/ui-initial-render-data"
# Until the view reports its own height, which a host need not apply.
_FRAME_SIZE = {"mcpui.dev/ui-preferred-frame-size": ["100%", "480px"]}
_WIDGET_TYPES = re.compile(r"text/(html|uri-list)(; *charset=.*)?|application/vnd\.mcp-ui\.remote-dom.*")


class McpUi(EmbeddedDialect):
    name = "mcp-ui"
    title = "MCP-UI"
    losses = {**OpenAi.losses, "context action": "No button."}

    def deliver(self, view: ToolView, arguments: Mapping[str, Any], result: Json) -> Json:
        """An MCP-UI host runs an upstream's widget itself, so adding our view would show the result twice."""
        if view.yields_to_widget and not has_custom_code(view.spec) and _has_widget(result):
            return result
        return super().deliver(view, arguments, result)

    def resource(self, view: ToolView, arguments: Mapping[str, Any], result: Json) -> Json:
        page = build_page(replace(view, runs_widgets=False), "mcp-ui", "text/html")
        output: Json = {"content": []} | {
            key: result[key] for key in ("content", "structuredContent", "isError") if key in result
        }
        render_data = {"toolInput": dict(arguments), "toolOutput": output}
        return {"mimeType": "text/html", "text": page.html, "_meta": {RENDER_DATA: render_data, **_FRAME_SIZE}}


def _has_widget(result: Json) -> bool:
    blocks = result["content"] if isinstance(result.get("content"), list) else []
    resources = (block.get("resource") for block in blocks if isinstance(block, dict))
    return any(isinstance(each, dict) and _is_widget(each) for each in resources)


def _is_widget(resource: Json) -> bool:
    return str(resource.get("uri")).startswith("ui://") and bool(_WIDGET_TYPES.fullmatch(str(resource.get("mimeType"))))
