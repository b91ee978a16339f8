"""Questions about a valid spec."""

import hashlib
import json
from collections.abc import Iterator, Mapping
from typing import Any


def spec_digest(spec: Mapping[str, Any]) -> str:
    canonical = json.dumps(spec, sort_keys=True, separators=(",", ":"), ensure_ascii=False)
    return hashlib.sha256(canonical.encode()).hexdigest()


def components_used(spec: Mapping[str, Any]) -> set[str]:
    return {part["type"] for part in _objects(spec) if "type" in part}


def tools_named(spec: Mapping[str, Any]) -> set[str]:
    """The tools that its actions and custom code call, as the spec writes them: "geocode", or "server/geocode"."""
    return {name for part in _objects(spec) for name in ([part["tool"]] if "tool" in part else part.get("tools", []))}


def has_custom_code(spec: Mapping[str, Any]) -> bool:
    return "custom" in components_used(spec)


def _objects(value: object) -> Iterator[Mapping[str, Any]]:
    if isinstance(value, list):
        for item in value:
            yield from _objects(item)
    elif isinstance(value, Mapping):
        yield value
        # Arguments belong to the tool, and may have a "type" or "tool" of their own.
        yield from _objects([member for key, member in value.items() if key != "arguments"])
