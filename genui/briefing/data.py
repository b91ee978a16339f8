"""A tool's data for an agent: what its fields mean, and a short excerpt without secrets."""

import json
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from itertools import islice
from typing import Any

from genui.edits import Context
from genui.edits.sources import DataField, Source, find_sources
from genui.lookup import field_of, step_to
from genui.reading import ReadingError, describe_things, profile_rows
from genui.redaction import Redactor
from genui.trimming import trimmed

Json = dict[str, Any]

MAX_EXCERPT_LENGTH = 5000
_MAX_INNER_LISTS = 4
_MAX_CATEGORIES = 8
_MAX_CATEGORY_LENGTH = 24
_SIZES = ((3, 200, 10), (2, 80, 10), (1, 60, 9), (1, 40, 5), (1, 40, 3), (1, 40, 1))
"""The items in a list, the characters in a text and the levels to try, until an excerpt is short enough."""


def describe_data(context: Context, redactor: Redactor) -> Json:
    """The fields at each pointer, and an excerpt of the first sample. The fields may come from a schema alone."""
    places: list[Json] = []
    urls: set[str] = set()
    for outer in (source for source in context.sources or () if source.fields):
        for source in (outer, *islice(_lists_in_rows(outer), _MAX_INNER_LISTS)):
            roles = _roles_in(source)
            hidden = {name for name in source.fields if _is_plumbing_url(source, name, roles)}
            urls |= set(map(_key_of, hidden))
            within = {} if source is outer else {"inEachRowOf": outer.pointer}
            places.append(within | _place(source, roles, hidden))
    listed = {name for place in places for names in place["fields"].values() for name in names}
    described: Json = {"data": redactor.json(places)} if places else {}
    if context.examples:
        described["excerpt"] = _excerpt(_without_urls(context.examples[0], urls - listed), redactor)
    return described | ({"leftOut": "URLs that are plumbing, such as those of APIs and avatars"} if urls else {})


def _lists_in_rows(source: Source) -> Iterator[Source]:
    """The lists of rows that each row holds, such as an order's lines. Their pointers start at the row."""
    for name in source.fields_of_kind("nested") if source.is_rows else ():
        if rows := [row for value in source.values_of(name) if isinstance(value, list) for row in value]:
            with suppress(ReadingError):
                yield from find_sources([rows], source.notes, _pointer_of(name))


def _roles_in(source: Source) -> Mapping[str, str]:
    with suppress(ReadingError):
        if (things := describe_things(source.records, source.notes)).may_be_things:
            return things.roles
    return {}


def _place(source: Source, roles: Mapping[str, str], hidden: Collection[str]) -> Json:
    """Fields are listed by their meaning, which is shorter than a meaning for each field."""
    shown = [field for field in source.fields.values() if field.name not in hidden]
    shown += [member for field in shown if roles.get(field.name) != "plumbing" for member in _members(source, field)]
    fields: dict[str, list[str]] = defaultdict(list)
    for field in shown:
        fields[_meaning(field, roles.get(field.name, "others"))].append(field.name)
    place: Json = {"from": source.pointer, "holds": "rows" if source.is_rows else "a record", "fields": dict(fields)}
    if values := {field.name: found for field in shown if (found := _categories(source, field, roles))}:
        place["values"] = values
    return place


def _members(source: Source, field: DataField) -> list[DataField]:
    """The members of a record deep in a row, where the source's own fields stop short of them."""
    records = [value for value in source.values_of(field.name) if isinstance(value, dict)]
    if not (field.is_inner and records) or any(name.startswith(f"{field.name}/") for name in source.fields):
        return []
    with suppress(ReadingError):
        return [
            DataField.from_column(field.name + step_to(column["key"]), column)
            for column in profile_rows(records, source.notes).columns
            if column["key"] and not any(_is_url(record.get(column["key"])) for record in records)
        ]
    return []


def _categories(source: Source, field: DataField, roles: Mapping[str, str]) -> list[str]:
    """A field's states, or the few texts that it repeats. A condition needs them, and an excerpt misses some."""
    if not source.is_rows or field.kind not in ("status", "text") or roles.get(field.name) == "plumbing":
        return []
    values = [value for record in source.records if isinstance(value := field_of(record, field.name), str)]
    distinct = list(dict.fromkeys(values))
    # A field that most rows lack, such as the reason for a failure, has no chance to repeat.
    is_category = field.kind == "status" or 1 < len(distinct) <= len(source.records) * 2 // 3
    is_short = len(distinct) <= _MAX_CATEGORIES and all(len(each) <= _MAX_CATEGORY_LENGTH for each in distinct)
    return distinct if is_category and is_short else []


def _is_url(value: object) -> bool:
    return isinstance(value, str) and value.startswith(("http://", "https://"))


def _is_plumbing_url(source: Source, name: str, roles: Mapping[str, str]) -> bool:
    """The URLs in a person's record count too, since a view shows a person by name."""
    holder = name.rpartition("/")[0]
    is_of_person = roles.get(holder, roles.get(holder[1:])) in ("author", "assignee")
    return (roles.get(name) == "plumbing" or is_of_person) and any(map(_is_url, source.values_of(name)))


def _pointer_of(name: str) -> str:
    return name if name.startswith("/") else step_to(name)


def _key_of(name: str) -> str:
    return name.rpartition("/")[2]


def _without_urls(data: object, keys: Collection[str], depth: int = _SIZES[0][2]) -> object:
    """A copy without the URLs that have these keys, as deep as an excerpt goes."""
    if depth and isinstance(data, list):
        return [_without_urls(item, keys, depth - 1) for item in data]
    if depth and isinstance(data, dict):
        kept = {key: value for key, value in data.items() if not (key in keys and _is_url(value))}
        return {key: _without_urls(value, keys, depth - 1) for key, value in kept.items()}
    return data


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
