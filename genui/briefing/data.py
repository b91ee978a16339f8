"""A tool's data for an agent: what its fields mean, and a short excerpt without secrets."""

import json
from collections import defaultdict
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from genui.edits import Context
from genui.edits.sources import DataField, Source
from genui.field_notes import Notes
from genui.lookup import field_of
from genui.reading import ReadingError, describe_things
from genui.redaction import Redactor
from genui.trimming import trimmed

Json = dict[str, Any]

MAX_EXCERPT_LENGTH = 5000
_MAX_CATEGORIES = 8
_MAX_CATEGORY_LENGTH = 24
_SIZES = ((3, 200, 10), (2, 80, 10), (1, 60, 9), (1, 40, 5), (1, 40, 3), (1, 40, 1))
"""The items in a list, the characters in a text and the levels to try, until an excerpt is short enough."""


def describe_data(context: Context, redactor: Redactor) -> Json:
    """The fields at each pointer, and an excerpt of the first sample. The fields may come from a schema alone."""
    described: Json = {}
    if places := [_place(source, context.notes) for source in context.sources or () if source.fields]:
        described["data"] = redactor.json(places)
    if context.examples:
        described["excerpt"] = _excerpt(context.examples[0], redactor)
    return described


def _place(source: Source, notes: Notes) -> Json:
    """Fields are listed by their meaning, which is shorter than a meaning for each field."""
    roles: dict[str, str] = {}
    with suppress(ReadingError):
        things = describe_things(source.records, notes)
        roles = things.roles if things.may_be_things else {}
    fields: dict[str, list[str]] = defaultdict(list)
    for field in source.fields.values():
        fields[_meaning(field, roles.get(field.name, "others"))].append(field.name)
    place: Json = {"from": source.pointer, "holds": "rows" if source.is_rows else "a record", "fields": dict(fields)}
    if values := {name: found for name in source.fields if (found := _categories(source, name, roles))}:
        place["values"] = values
    return place


def _categories(source: Source, name: str, roles: Mapping[str, str]) -> list[str]:
    """The few values that a field repeats, such as its states. A condition needs them, and an excerpt misses some."""
    if not source.is_rows or source.fields[name].kind not in ("status", "text") or roles.get(name) == "plumbing":
        return []
    values = [value for record in source.records if isinstance(value := field_of(record, name), str)]
    distinct = list(dict.fromkeys(values))
    is_category = 1 < len(distinct) <= min(_MAX_CATEGORIES, len(values) * 2 // 3)
    return distinct if is_category and max(map(len, distinct)) <= _MAX_CATEGORY_LENGTH else []


def _meaning(field: DataField, role: str) -> str:
    if role == "plumbing":
        return role
    combines = {"sum": "adds up", "average": "only averages"}.get(field.combines or "")
    return ", ".join(filter(None, [field.kind, combines, None if role == "others" else f"role {role}"]))


def _excerpt(data: object, redactor: Redactor) -> object:
    for size in _SIZES:
        if len(json.dumps(excerpt := trimmed(data, redactor, *size), ensure_ascii=False)) <= MAX_EXCERPT_LENGTH:
            break
    return excerpt
