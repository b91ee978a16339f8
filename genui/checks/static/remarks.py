"""Bindings that are valid, but find nothing in the samples. Other data may suit them, so they are no faults."""

import json
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from genui.checks.static.values import InconclusiveError, Scope, field_of
from genui.checks.subject import Json
from genui.checks.wording import listed, quoted
from genui.lookup import MISSING

_MAX_VALUES_LISTED = 8


def empty_field_remarks(where: str, field: str, rows: Scope) -> Iterator[str]:
    if (values := _sampled_values(field, rows)) and all(value in (None, "", [], {}) for value in values):
        yield f"{where}: The field {quoted(field)} is empty wherever the samples have it."


def unmet_condition_remarks(where: str, conditions: Json | list[Json], rows: Scope) -> Iterator[str]:
    """Finds an "is" that names a value which the samples spell otherwise, such as "open" for "opened"."""
    for condition in conditions if isinstance(conditions, list) else [conditions]:
        wanted = _items(condition.get("is"))
        if "field" not in condition or not all(isinstance(each, str) and each and "{{" not in each for each in wanted):
            continue
        found = [item for value in _sampled_values(condition["field"], rows) for item in _items(value)]
        # The runtime compares an object by the text that it shows for it, which is not known here.
        if found and not any(isinstance(item, dict) for item in found):
            texts = [item if isinstance(item, str) else json.dumps(item) for item in found]
            if {text.casefold() for text in texts}.isdisjoint(each.casefold() for each in wanted):
                known = f"There, {quoted(condition['field'])} is {listed(texts, _MAX_VALUES_LISTED)}."
                yield f"{where}: Nothing in this part's samples is {listed(wanted)}. {known}"


def _sampled_values(field: str, rows: Scope) -> list[Any]:
    values = []
    for row in rows:
        with suppress(InconclusiveError):
            if row.sample is not None and (value := field_of(row.data, field)) is not MISSING:
                values.append(value)
    return values


def _items(value: object) -> list[Any]:
    return value if isinstance(value, list) else [value]
