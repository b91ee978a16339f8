"""Looks up a spec's pointers, fields and {{field}} placeholders in data, in the same way as the runtime."""

import re
from collections.abc import Callable
from typing import Any

PLACEHOLDER = re.compile(r"\{\{([^{}]+)\}\}")
MISSING = object()

_PAIR_SIZE = 2
_INDEX = re.compile(r"0|[1-9]\d{0,9}")


def resolve(value: Any, pointer: str, on_step: Callable[[Any], object] | None = None) -> Any:
    """The value at a JSON pointer, or MISSING. `on_step` is called with each value on the way."""
    for step in pointer.split("/")[1:]:
        if on_step:
            on_step(value)
        key = step.replace("~1", "/").replace("~0", "~")
        if isinstance(value, list) and _INDEX.fullmatch(key):
            value = value[int(key)] if int(key) < len(value) else MISSING
        elif isinstance(value, list):
            value = _value_of_pair(value, key)
        else:
            value = value.get(key, MISSING) if isinstance(value, dict) else MISSING
    return value


def _value_of_pair(items: list[Any], name: str) -> Any:
    """The value under a name in a list of pairs, such as a mail's headers."""
    for item in items:
        if isinstance(item, dict) and len(item) == _PAIR_SIZE:
            own = next((item[key] for key in ("name", "Name", "key", "Key") if key in item), None)
            if isinstance(own, str) and own.lower() == name.lower():
                return item.get("value", item.get("Value", MISSING))
    return MISSING


def field_of(row: Any, field: str, on_step: Callable[[Any], object] | None = None) -> Any:
    """The value of a field, which is a key of the row or else a JSON pointer into it. MISSING if there is none."""
    if isinstance(row, dict) and field in row:
        return row[field]
    return resolve(row, field, on_step) if field.startswith("/") else MISSING


def as_binding(value: Any) -> Any:
    """Turns a text that is exactly one {{field}} into {"field": name}, so that the value keeps its type."""
    found = PLACEHOLDER.fullmatch(value) if isinstance(value, str) else None
    return {"field": found[1].strip()} if found else value
