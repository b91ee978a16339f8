"""MCP Apps: the view is an HTML resource, which the tool's definition links to. ChatGPT's aliases go with it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from types import MappingProxyType
from typing import Any, ClassVar

from genui.dialects import aliases
from genui.dialects.base import Dialect, Json, ToolView
from genui.dialects.page import Page, ToolLink

__all__ = ["McpApps", "ToolLink", "View", "build_view", "link_view"]

PACKS_FALL_BACK = {"pack component": "Its fallback."}


@dataclass(frozen=True, slots=True)
class View:
    mime_type: ClassVar[str] = "text/html;profile=mcp-app"
    _page: Page

    @property
    def digest(self) -> str:
        return self._page.digest

    @property
    def html(self) -> str:
        return self._page.html

    @property
    def meta(self) -> Json:
        """The resource's `_meta`. Some hosts take it from the listing and some from the read, so send it in both."""
        domains = self._page.resource_domains
        csp = {"csp": {"resourceDomains": list(domains)}} if domains else {}
        return {"ui": {"prefersBorder": True, **csp}} | aliases.of_resource(domains)


class McpApps(Dialect):
    name = "mcp-apps"
    title = "MCP Apps"
    losses = PACKS_FALL_BACK

    def page(self, view: ToolView) -> View:
        return View(view.compile("hosts/mcp-apps.js"))

    def link(self, definition: Mapping[str, Any], uri: str) -> Json:
        return aliases.with_template(link_view(definition, uri), uri)

    def open_to_views(self, definition: Json) -> Json:
        return aliases.with_access(definition)


def build_view(
    spec: Mapping[str, Any],
    definition: Mapping[str, Any],
    *,
    tools: Mapping[str, ToolLink] = MappingProxyType({}),
    street_tiles: bool = False,
    runs_widgets: bool = False,
    widget_domains: Sequence[str] = (),
) -> View:
    """The view of a tool as published. `tools` holds those of the spec's `tools_named` that the endpoint has."""
    return McpApps().page(ToolView(spec, dict(definition), tools, street_tiles, runs_widgets, widget_domains))


def link_view(definition: Mapping[str, Any], uri: str) -> Json:
    """A copy of the definition that links to its view, under the current key and the flat one of older hosts."""
    meta = definition.get("_meta") or {}
    ui = meta["ui"] if isinstance(meta.get("ui"), Mapping) else {}
    return {**definition, "_meta": {**meta, "ui": {**ui, "resourceUri": uri}, "ui/resourceUri": uri}}
