"""Builds the HTML page of a view, for endpoints, previews, checks and exports alike."""

import hashlib
import html
import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from genui.accent import accent_style
from genui.definitions import is_app, title_of
from genui.dialects import aliases
from genui.dialects.view import Json, ToolLink, ToolView
from genui.field_notes import field_notes
from genui.packs import NO_PACKS, with_fallbacks
from genui.runtime import Host, Runtime, builder_runtime, view_runtime, widget_runtime
from genui.spec import components_used, has_custom_code, is_widget, tools_named

MCP_APP_TYPE = "text/html;profile=mcp-app"
TILE_ORIGIN = "https://tile.openstreetmap.org"
MAX_CACHED_PAGES = 4


@dataclass(frozen=True, slots=True)
class Page:
    """A view as an HTML resource. Pages share their runtime's text, so `html` is joined when it is read."""

    digest: str
    mime_type: str
    resource_domains: tuple[str, ...]
    """The origins that the page may load from, which a host must be told."""
    _title: str
    _config: str
    _runtime: Runtime
    _accent_style: str

    @property
    def html(self) -> str:
        return _join(self._title, self._config, self._runtime, self._accent_style)

    @property
    def meta(self) -> Json:
        """The resource's `_meta`. Some hosts take it from the listing and some from the read, so send it in both."""
        csp = {"csp": {"resourceDomains": list(self.resource_domains)}} if self.resource_domains else {}
        ui = (
            {"ui": {"prefersBorder": True, "availableDisplayModes": ["inline", "fullscreen"], **csp}}
            if self.mime_type == MCP_APP_TYPE
            else {}
        )
        return ui | aliases.resource_meta(self.resource_domains)


_TEMPLATE = """\
<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
{policy}<meta name="viewport" content="width=device-width,initial-scale=1">
<title>{title}</title>
<style id="style">{style}</style>
</head>
<body>
<script type="application/json" id="config">{config}</script>
{scripts}
</body>
</html>
"""


@lru_cache(maxsize=MAX_CACHED_PAGES)
def _join(title: str, config: str, runtime: Runtime, accent: str) -> str:
    return _TEMPLATE.format(
        title=title, config=config, policy=runtime.policy, style=runtime.style + accent, scripts=runtime.scripts
    )


def build_page(view: ToolView, host: Host = "mcp-apps", mime_type: str = MCP_APP_TYPE) -> Page:
    """The page of a view, by default for an MCP Apps host. `host` is the protocol that the page speaks."""
    if view.is_builder:
        tool, images = view.spec["root"]["tool"], view.image_domains
        return _page(
            tool, {"tool": tool, "imageOrigins": list(images)}, builder_runtime(host), images, mime_type, view.accent
        )
    spec, definition, tools = with_fallbacks(view.spec, NO_PACKS), view.definition, view.tools
    # A team that gave the tool code of its own has replaced the server's.
    runs_widgets = view.runs_widgets and not has_custom_code(spec)
    # A widget calls tools by their upstream names, so the page must know every tool that is published under another.
    renamed = {name for name, link in tools.items() if link.name != name} if runs_widgets else set()
    links = {name: tools[name] for name in sorted(tools_named(spec) | renamed) if name in tools}
    config = {
        "spec": _sorted(spec),
        "tool": {
            "name": definition["name"],
            "title": title_of(definition),
            "description": _text(definition.get("description")),
            "inputSchema": definition.get("inputSchema"),
            "fieldNotes": field_notes(definition),
            "readOnly": view.is_read_only,
            "isApp": is_app(definition),
        },
        "tools": {name: _described(link, spec) for name, link in links.items()},
        "tileUrl": TILE_ORIGIN + "/{z}/{x}/{y}.png" if view.street_tiles else None,
    }
    domains = [TILE_ORIGIN] * view.street_tiles
    if is_widget(spec):
        runtime, domains = widget_runtime(host), spec["root"].get("domains", [])
    else:
        runtime = view_runtime(host, components_used(spec), runs_widgets=runs_widgets)
    if runs_widgets and view.widget_domains:
        config["widgetDomains"] = list(view.widget_domains)
        domains += view.widget_domains
    return _page(definition["name"], config, runtime, domains, mime_type, view.accent)


def _described(link: ToolLink, spec: Mapping[str, Any]) -> Json:
    """What a page needs to know of another tool."""
    return {
        "name": link.name,
        "readOnly": link.read_only,
        "title": title_of(link.definition),
        "inputSchema": _without_unused_arguments(link.definition.get("inputSchema"), spec),
        "fieldNotes": field_notes(link.definition),
    }


def _without_unused_arguments(schema: object, spec: Mapping[str, Any]) -> object:
    """Some schemas are larger than a whole view, so a page has only the arguments whose names its spec holds.

    It also has those with a number as their default, from which paging learns the size of a page.
    """
    if not (isinstance(schema, Mapping) and isinstance(schema.get("properties"), Mapping)):
        return schema
    text = json.dumps(spec, ensure_ascii=False)
    used = {
        name: each
        for name, each in schema["properties"].items()
        if name in text or (isinstance(each, Mapping) and isinstance(each.get("default"), int))
    }
    kept = {**schema, "properties": used}
    lean = {keyword: each for keyword, each in kept.items() if keyword not in ("$defs", "definitions")}
    return kept if '"$ref"' in json.dumps(lean) else lean


def _page(title: str, config: Json, runtime: Runtime, domains: Sequence[str], mime_type: str, accent: str) -> Page:
    text, style = _inert_json(config), accent_style(accent)
    digest = hashlib.sha256((_TEMPLATE + runtime.digest + style + text).encode()).hexdigest()
    return Page(digest, mime_type, tuple(dict.fromkeys(domains)), html.escape(title), text, runtime, style)


def _text(value: object) -> str:
    return value if isinstance(value, str) else ""


def _sorted(spec: Mapping[str, Any]) -> Any:
    """A database may reorder a spec's keys, which must not change the page's hash."""
    return json.loads(json.dumps(spec, sort_keys=True))


def _inert_json(value: object) -> str:
    """ASCII JSON that cannot end the script element around it."""
    try:
        text = json.dumps(value, separators=(",", ":"), allow_nan=False)
    except ValueError:
        return _inert_json(json.loads(json.dumps(value), parse_constant=lambda _: None))
    return text.replace("<", r"\u003c")
