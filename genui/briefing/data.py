"""A tool's data for an agent: what its fields mean, and a short excerpt without secrets."""

import json
from collections import defaultdict
from contextlib import suppress
from typing import Any

from genui.edits import Context
from genui.edits.sources import DataField, Source
from genui.field_notes import Notes
from genui.reading import ReadingError, describe_things
from genui.redaction import Redactor
from genui.trimming import trimmed

Json = dict[str, Any]

MAX_EXCERPT_LENGTH = 5000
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
    return {"from": source.pointer, "holds": "rows" if source.is_rows else "a record", "fields": dict(fields)}


def _meaning(field: DataField, role: str) -> str:
    if role == "plumbing":
        return role
    combines = {"sum": "adds up", "average": "only averages"}.get(field.combines or "")
    return ", ".join(filter(None, [field.kind, combines, role != "others" and f"role {role}"]))


def _excerpt(data: object, redactor: Redactor) -> object:
    for size in _SIZES:
        if len(json.dumps(excerpt := trimmed(data, redactor, *size), ensure_ascii=False)) <= MAX_EXCERPT_LENGTH:
            break
    return excerpt
