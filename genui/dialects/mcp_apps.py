"""MCP Apps: the view is an HTML resource, which the tool's definition links to."""

from collections.abc import Mapping
from dataclasses import dataclass
from types import MappingProxyType
from typing import Any, ClassVar

from genui.dialects.page import TILE_ORIGIN, Page, ToolLink, compile_page

__all__ = ["ToolLink", "View", "build_view", "link_view"]


@dataclass(frozen=True, slots=True)
class View:
    mime_type: ClassVar[str] = "text/html;profile=mcp-app"
    _page: Page
    _street_tiles: bool

    @property
    def digest(self) -> str:
        return self._page.digest

    @property
    def html(self) -> str:
        return self._page.html

    @property
    def meta(self) -> dict[str, Any]:
        """The resource's `_meta`. Some hosts take it from the listing and some from the read, so send it in both."""
        csp = {"csp": {"resourceDomains": [TILE_ORIGIN]}} if self._street_tiles else {}
        return {"ui": {"prefersBorder": True, **csp}}


def build_view(
    spec: Mapping[str, Any],
    definition: Mapping[str, Any],
    *,
    tools: Mapping[str, ToolLink] = MappingProxyType({}),
    street_tiles: bool = False,
) -> View:
    """The view of a tool as published. `tools` holds those of the spec's `tools_named` that the endpoint has."""
    page = compile_page(spec, definition, bridge="hosts/mcp-apps.js", tools=tools, street_tiles=street_tiles)
    return View(page, street_tiles)


def link_view(definition: Mapping[str, Any], uri: str) -> dict[str, Any]:
    """A copy of the definition that links to its view, under the current key and the flat one of older hosts."""
    meta = definition.get("_meta") or {}
    ui = meta["ui"] if isinstance(meta.get("ui"), Mapping) else {}
    return {**definition, "_meta": {**meta, "ui": {**ui, "resourceUri": uri}, "ui/resourceUri": uri}}
