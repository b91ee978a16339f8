"""What a tool's definition says about its results, which is the best evidence of what their fields mean."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, TypedDict


class Notes(TypedDict, total=False):
    objects: list[dict[str, str]]
    """For each object in the output schema, a short text about each of its properties."""
    toolName: str
    """It often says what the rows are, as "list_alerts" does."""
    isQuery: bool
    """The caller chooses the columns, as with SQL or a sheet, so rows are a table with every one of them."""


NO_NOTES: Notes = {}
MAX_BYTES = 20_000

_TEXT_LENGTHS = (320, 160, 80)
_MAX_SCHEMAS = 5000
_MAX_SOURCES = 8
_UNIONS = ("anyOf", "oneOf", "allOf")
_HOLD_SCHEMAS_BY_NAME = ("properties", "patternProperties", "$defs", "definitions")
_HOLD_SCHEMAS = ("items", "prefixItems", "additionalProperties", *_UNIONS)
_QUERY_ARGUMENT = re.compile(r"sql\w*|(?:so|k|c?my)ql|statement|cypher|(?:spread|work)?sheet(?:id|name)?|a1(?:range)?")
_QUERY_LANGUAGE = re.compile(r"(?i:\b(?:\w*sql\w*|soql|kql|cypher|duckdb|clickhouse|bigquery|snowflake)\b)|\bSELECT\b")
_PATHS = frozenset({"path", "paths", "file", "filepath", "filename"})
_READING = re.compile(r"read|csv|excel|parquet", re.IGNORECASE)

Schema = Mapping[str, Any]


def field_notes(definition: Mapping[str, Any]) -> Notes:
    """The definition may be malformed."""
    objects = _notes_on_objects(definition.get("outputSchema"))
    return {"objects": objects, "toolName": str(definition.get("name", "")), "isQuery": _is_query(definition)}


def _is_query(definition: Mapping[str, Any]) -> bool:
    schema = definition.get("inputSchema")
    arguments = schema.get("properties") if isinstance(schema, Mapping) else None
    if not isinstance(arguments, Mapping):
        return False
    name, query = str(definition.get("name")), arguments.get("query")
    said = f"{name} {definition.get('description')} {query}".replace("_", " ")
    names = {re.sub(r"[^a-z]", "", argument.lower()) for argument in arguments}
    reads_a_file = not names.isdisjoint(_PATHS) and _READING.search(name)
    return bool(
        any(map(_QUERY_ARGUMENT.fullmatch, names))
        or reads_a_file
        or ("query" in arguments and _QUERY_LANGUAGE.search(said))
    )


def _notes_on_objects(root: object) -> list[dict[str, str]]:
    """Objects with no text at all are left out.

    To stay within MAX_BYTES the texts are shortened, and if that is not enough, the innermost objects are left out.
    """
    if not isinstance(root, Mapping):
        return []
    objects = [{name: _text_of(member, root) for name, member in each.items()} for each in _properties_in(root)]
    for length in _TEXT_LENGTHS:
        notes = [{name: text[:length] for name, text in each.items()} for each in objects if any(each.values())]
        if len(json.dumps(notes)) <= MAX_BYTES:
            return notes
    kept, room = [], MAX_BYTES
    for each in notes:
        if (size := len(json.dumps([each]))) <= room:
            kept.append(each)
            room -= size
    return kept


def follow_reference(reference: object, root: Schema) -> object:
    """What a "$ref" within the same schema points to, or None."""
    if not isinstance(reference, str) or not reference.startswith("#/"):
        return None
    target: object = root
    for step in reference.split("/")[1:]:
        target = target.get(step.replace("~1", "/").replace("~0", "~")) if isinstance(target, Mapping) else None
    return target


def _properties_in(root: Schema) -> Iterator[Schema]:
    """The "properties" of each object schema, outermost first."""
    pending = [root]
    for schema in pending:
        if isinstance(schema.get("properties"), Mapping):
            yield schema["properties"]
        named = [schema[key] for key in _HOLD_SCHEMAS_BY_NAME if isinstance(schema.get(key), Mapping)]
        inner = _schemas([*(list(each.values()) for each in named), *map(schema.get, _HOLD_SCHEMAS)])
        pending += inner[: _MAX_SCHEMAS - len(pending)]


def _schemas(members: Sequence[object]) -> list[Schema]:
    """The schemas among these members, each of which is a schema, a list of schemas, or neither."""
    items = (item for member in members for item in (member if isinstance(member, list) else [member]))
    return [item for item in items if isinstance(item, Mapping)]


def _text_of(member: object, root: Schema) -> str:
    """One line for each keyword. A property's keywords may be behind a reference, in a union, or on a list's items."""
    sources = _schemas([member])[:1]
    for schema in sources:
        inner = _schemas([follow_reference(schema.get("$ref"), root), *map(schema.get, ("items", *_UNIONS))])
        sources += [each for each in inner if "properties" not in each][: _MAX_SOURCES - len(sources)]
    prefixes = {"unit": "unit: ", "x-unit": "unit: ", "format": "", "title": "", "description": ""}
    lines = [
        prefix + " ".join(text[: _TEXT_LENGTHS[0]].split())
        for keyword, prefix in prefixes.items()
        for schema in sources
        if isinstance(text := schema.get(keyword), str) and text.strip()
    ]
    return "\n".join(dict.fromkeys(lines))
