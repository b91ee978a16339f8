"""The OpenAI Apps SDK: the view is an HTML resource that speaks to `window.openai`."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, ClassVar

from genui.dialects import aliases
from genui.dialects.base import Dialect, Json, ToolView
from genui.dialects.mcp_apps import PACKS_FALL_BACK, View
from genui.spec.catalog import losses_in_dialect

RESULT_COPY = "genui/result"


@dataclass(frozen=True, slots=True)
class Template(View):
    mime_type: ClassVar[str] = "text/html+skybridge"

    @property
    def meta(self) -> Json:
        return aliases.of_resource(self._page.resource_domains)


class OpenAi(Dialect):
    name = "openai"
    title = "OpenAI Apps SDK"
    losses = PACKS_FALL_BACK | losses_in_dialect("openai")

    def page(self, view: ToolView) -> View:
        return Template(view.compile("hosts/openai.js"))

    def link(self, definition: Mapping[str, Any], uri: str) -> Json:
        return aliases.with_template(definition, uri)

    def open_to_views(self, definition: Json) -> Json:
        return aliases.with_access(definition)

    def deliver(self, view: ToolView, arguments: Mapping[str, Any], result: Json) -> Json:
        """A view gets the structured content and `_meta` alone, and the model never gets `_meta`."""
        copy = {"content": result.get("content") or [], "isError": result.get("isError") is True}
        meta = result["_meta"] if isinstance(result.get("_meta"), dict) else {}
        return {**result, "_meta": {**meta, RESULT_COPY: copy}}
