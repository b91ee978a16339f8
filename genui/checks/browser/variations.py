"""Results that a tool might give, made from the data of one that it did give."""

import json
import re
from collections.abc import Callable
from itertools import cycle, islice
from typing import Any

from genui.checks.subject import Json

LARGE_ROWS = 1000
_LARGE_LENGTH = 500_000
_DIGIT = re.compile(r"\d")

NOTHING: Json = {"content": []}
ERROR: Json = {"content": [{"type": "text", "text": "The service is unavailable. Try again later."}], "isError": True}


def result_of(data: Any) -> Json:
    return {"content": [{"type": "text", "text": data if isinstance(data, str) else json.dumps(data)}]}


def emptied(data: Any) -> Json:
    """A result with empty lists and all else kept, as from a search that finds nothing."""
    empty = _with_lists(data, lambda _: [])
    return NOTHING if empty == data else result_of(empty)


def enlarged(data: Any) -> Json:
    times = max(1, _LARGE_LENGTH // len(json.dumps(data)))
    if isinstance(data, str):
        return result_of("\n".join([data] * min(times, LARGE_ROWS)))

    def lengthen(items: list[Any]) -> list[Any]:
        # A short list of plain values is more likely a pair of coordinates, or column names, than the tool's findings.
        if items is not data and not any(isinstance(item, dict | list) for item in items):
            return items
        return list(islice(cycle(items), max(len(items), min(len(items) * times, LARGE_ROWS))))

    large = _with_lists(data, lengthen)
    return result_of(_with_values(data, _lengthened) if large == data else large)


def altered(data: Any) -> Json:
    """The same shape, with other values and one more item in each list."""
    return result_of(_with_lists(_with_values(data, _other), lambda items: items + items[:1]))


def _with_lists(value: Any, change: Callable[[list[Any]], list[Any]]) -> Any:
    """Applies `change` to the outermost lists."""
    if isinstance(value, dict):
        return {key: _with_lists(member, change) for key, member in value.items()}
    return change(value) if isinstance(value, list) else value


def _with_values(value: Any, change: Callable[[Any], Any]) -> Any:
    if isinstance(value, dict):
        return {key: _with_values(member, change) for key, member in value.items()}
    return [_with_values(item, change) for item in value] if isinstance(value, list) else change(value)


def _lengthened(value: Any) -> Any:
    is_prose = isinstance(value, str) and " " in value and not _DIGIT.search(value)
    return " ".join([value] * max(1, 2000 // len(value))) if is_prose else value


def _other(value: Any) -> Any:
    if isinstance(value, bool):
        return not value
    if isinstance(value, int | float):
        return value * 2 + 1
    if isinstance(value, str):
        return _DIGIT.sub(lambda digit: "2" if digit[0] == "1" else "1", value) if _DIGIT.search(value) else f"x{value}"
    return value
