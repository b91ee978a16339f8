"""Walks a valid spec to find its components, tools and code."""

import hashlib
import json
import re
from collections.abc import Iterator, Mapping
from typing import Any

from genui.spec.catalog import CODE_COMPONENTS

OPAQUE_PROPERTIES = ("arguments", "properties", "native", "renderData", "fields", "state", "set", "values")
"""Walks skip these properties. Their keys come from a tool, pack, widget or author, so one may be "type" or "tool"."""
_STATE_IN_TEXT = re.compile(r"\{\{\s*\$state\.([^{}]+)\}\}")


def spec_digest(spec: Mapping[str, Any]) -> str:
    canonical = json.dumps(spec, sort_keys=True, separators=(",", ":"), ensure_ascii=False)
    return hashlib.sha256(canonical.encode()).hexdigest()


def components_used(spec: Mapping[str, Any]) -> set[str]:
    return {part["type"] for part in objects_in(spec) if "type" in part}


def tools_named(spec: Mapping[str, Any]) -> set[str]:
    """The tools that the spec calls anywhere, as it writes them: "geocode", or "server/geocode"."""
    return {name for part in objects_in(spec) for name in ([part["tool"]] if "tool" in part else part.get("tools", []))}


def tools_queried(spec: object) -> set[str]:
    """The tools that the spec's queries call. The spec need not be valid."""
    tools = (part.get("tool") for part in objects_in(spec) if part.get("type") == "query")
    return {name for name in tools if isinstance(name, str)}


def calls_in(spec: dict[str, Any]) -> list[dict[str, Any]]:
    """The parts of a spec that call a named tool, or run the view's own again."""
    return [part for part in objects_in(spec) if isinstance(part, dict) and ("tool" in part or part.get("rerun"))]


def states_named(value: object) -> set[str]:
    """The states that a spec, or a part of one, reads or has a control for."""
    if isinstance(value, str):
        return {name.strip() for name in _STATE_IN_TEXT.findall(value)}
    if isinstance(value, Mapping):
        own = {name for key in ("state", "$state") if isinstance(name := value.get(key), str)}
        return own | states_named(list(value.values()))
    return set().union(*map(states_named, value)) if isinstance(value, list) else set()


def has_custom_code(spec: Mapping[str, Any]) -> bool:
    return not components_used(spec).isdisjoint(CODE_COMPONENTS)


def is_widget(spec: object) -> bool:
    """Whether the spec's root is a widget. The spec need not be valid."""
    root = spec.get("root") if isinstance(spec, Mapping) else None
    return isinstance(root, Mapping) and root.get("type") == "widget"


def objects_in(value: object) -> Iterator[Mapping[str, Any]]:
    if isinstance(value, list):
        for item in value:
            yield from objects_in(item)
    elif isinstance(value, Mapping):
        yield value
        yield from objects_in([member for key, member in value.items() if key not in OPAQUE_PROPERTIES])
