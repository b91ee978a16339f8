"""Looks up a spec's pointers, fields and {{field}} placeholders in data, in the same way as the runtime."""

import re
from collections.abc import Callable
from typing import Any

PLACEHOLDER = re.compile(r"\{\{([^{}]+)\}\}")
MISSING = object()

_PAIR_NAMES = ("name", "Name", "key", "Key", "title", "/column/title", "/field/name", "id")
_PAIR_VALUES = ("display_value", "text", "value", "Value")
_INDEX = re.compile(r"0|[1-9]\d{0,9}")


def step_to(key: str) -> str:
    """The JSON pointer to a member."""
    return "/" + key.replace("~", "~0").replace("/", "~1")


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
    for item in (item for item in items if isinstance(item, dict)):
        own = next((found for key in _PAIR_NAMES if isinstance(found := field_of(item, key), str)), None)
        if own is not None and own.lower() == name.lower():
            return next((item[key] for key in _PAIR_VALUES if key in item), MISSING)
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
