"""The `openai/*` keys of `_meta`, which tell ChatGPT what the `ui` key tells an MCP Apps host."""

from collections.abc import Mapping, Sequence
from typing import Any

from genui.dialects.view import Json

TEMPLATE = "openai/outputTemplate"
ACCESSIBLE = "openai/widgetAccessible"
VISIBILITY = "openai/visibility"


def with_template(definition: Mapping[str, Any], uri: str) -> Json:
    """The definition with a link to its view, unless it already links to a template of its own."""
    opened = with_access(definition)
    return {**opened, "_meta": {TEMPLATE: uri} | opened["_meta"]}


def with_access(definition: Mapping[str, Any]) -> Json:
    """The definition with the keys that say who may call the tool. Without them, ChatGPT lets only the model call."""
    meta, audience = definition.get("_meta") or {}, audience_of(definition)
    hidden = {} if "model" in audience else {VISIBILITY: "private"}
    is_open = "app" in audience and meta.get(ACCESSIBLE) is not False
    return {**definition, "_meta": {**meta, ACCESSIBLE: is_open, **hidden}}


def audience_of(definition: Mapping[str, Any]) -> Sequence[str]:
    """Who may call the tool: "model", "app" or both."""
    meta = definition.get("_meta") or {}
    visibility = meta["ui"].get("visibility") if isinstance(meta.get("ui"), Mapping) else None
    if isinstance(visibility, list):
        return visibility
    return ("app",) if meta.get(VISIBILITY) == "private" else ("model", "app")


def resource_meta(domains: Sequence[str]) -> Json:
    return {
        "openai/widgetPrefersBorder": True,
        "openai/widgetCSP": {"connect_domains": [], "resource_domains": list(domains)},
    }
