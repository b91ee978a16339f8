"""The OpenAI Apps SDK: the view is an HTML resource that speaks to `window.openai`."""

from collections.abc import Mapping
from typing import Any

from genui.dialects import aliases
from genui.dialects.base import PACKS_FALL_BACK, Dialect
from genui.dialects.page import Page, build_page
from genui.dialects.view import Json, ToolView
from genui.spec.catalog import losses_in_dialect

RESULT_COPY = "genui/result"


class OpenAi(Dialect):
    name = "openai"
    title = "OpenAI Apps SDK"
    losses = PACKS_FALL_BACK | losses_in_dialect("openai")

    def page(self, view: ToolView) -> Page:
        return build_page(view, "openai", "text/html+skybridge")

    def link(self, definition: Mapping[str, Any], uri: str) -> Json:
        return aliases.with_template(definition, uri)

    def open_to_views(self, definition: Json) -> Json:
        return aliases.with_access(definition)

    def deliver(self, view: ToolView, arguments: Mapping[str, Any], result: Json) -> Json:
        """Copies the content into `_meta`: a view gets only that and the structured content. No model sees `_meta`."""
        copy = {"content": result.get("content") or [], "isError": result.get("isError") is True}
        meta = result["_meta"] if isinstance(result.get("_meta"), dict) else {}
        return {**result, "_meta": {**meta, RESULT_COPY: copy}}
