"""The base class of the dialects that embed the view in each result."""

import secrets
from abc import abstractmethod
from collections.abc import Mapping
from typing import Any
from urllib.parse import quote

from genui.dialects.base import Dialect
from genui.dialects.view import Json, ToolView


class EmbeddedDialect(Dialect):
    embeds_view = True
    scheme = "ui"

    def link(self, definition: Mapping[str, Any], uri: str) -> Json:
        return dict(definition)

    def deliver(self, view: ToolView, arguments: Mapping[str, Any], result: Json) -> Json:
        return self.appended(result, view.definition["name"], self.resource(view, arguments, result))

    def appended(self, result: Json, tool: str, resource: Json) -> Json:
        # Hosts key their frames by the URI, so each result has its own.
        uri = f"{self.scheme}://genui/results/{quote(tool, safe='')}/{secrets.token_hex(6)}"
        block = {"type": "resource", "resource": {"uri": uri, **resource}, "annotations": {"audience": ["user"]}}
        content = result.get("content") or []
        return {**result, "content": [*(content if isinstance(content, list) else [content]), block]}

    @abstractmethod
    def resource(self, view: ToolView, arguments: Mapping[str, Any], result: Json) -> Json:
        """The resource to embed, without its URI."""
