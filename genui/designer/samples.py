"""The shape that a tool's samples have in common."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from genui.designer.names import words_of
from genui.designer.shapes import Record, Rows, Scalar, Shape
from genui.reading import read_result

_MAX_SAMPLES = 8
_MAX_DEPTH = 3
_MAX_KEYS = 60
# With such an argument, the caller chooses what the result looks like, and samples foretell nothing.
_SHAPING_ARGUMENTS = frozenset(
    {"sql", "statement", "pipeline", "script", "code", "function", "expression", "command", "projection", "fields"}
    | {"columns", "table", "collection", "sheet", "index", "key", "path", "filepath", "file", "url", "uri"}
)
_QUERY_LANGUAGE = re.compile(r"\b(?:\w*QL|SQLite|SELECT|Cypher|DSL)\b", re.IGNORECASE)


def shape_of_samples(definition: Mapping[str, Any], results: Sequence[Mapping[str, Any]], promised: Shape) -> Shape:
    """What the schema promised, checked against the samples and filled in from them."""
    if not isinstance(promised, Record | Rows) and _caller_shapes_result(definition):
        return Shape()
    readings = [reading for result in results[:_MAX_SAMPLES] if (reading := read_result(result)).status == "ok"]
    if not readings:
        return promised
    if any(not isinstance(reading.data, dict | list) for reading in readings):
        return Shape()
    shape = _common_shape([reading.data for reading in readings], promised, 0)
    # Many rows vouch for their columns, but one record may be any record.
    if isinstance(shape, Record) and not shape.is_declared and len(readings) == 1:
        return replace(shape, members={key: rows for key, rows in shape.members.items() if isinstance(rows, Rows)})
    return shape


def _caller_shapes_result(definition: Mapping[str, Any]) -> bool:
    schema = definition.get("inputSchema")
    arguments = schema.get("properties") if isinstance(schema, Mapping) else None
    if not isinstance(arguments, Mapping):
        return False
    names = [[word for word in words_of(name) if word != "name"] for name in arguments]
    subjects = {words[-1] for words in names if words}
    said = f"{definition.get('name')} {definition.get('description')} {arguments.get('query')}".replace("_", " ")
    is_query_tool = "query" in words_of(str(definition.get("name"))) or bool(_QUERY_LANGUAGE.search(said))
    return not _SHAPING_ARGUMENTS.isdisjoint(subjects) or ("query" in subjects and is_query_tool)


def _common_shape(values: list[Any], promised: Shape, depth: int) -> Shape:
    present = [value for value in values if value is not None]
    shape = Shape()
    if not present or all(value == [] for value in present):
        shape = promised
    elif not any(isinstance(value, dict | list) for value in present):
        shape = Scalar(example=present[0], format=promised.format if isinstance(promised, Scalar) else None)
    elif depth <= _MAX_DEPTH and all(isinstance(value, dict) for value in present):
        shape = _common_record([[value] for value in present], promised, depth) or shape
    elif depth <= _MAX_DEPTH and all(_is_rows(value) for value in present):
        tables = [value for value in present if value]
        row = _common_record(tables, promised.row if isinstance(promised, Rows) else Shape(), _MAX_DEPTH)
        shape = Rows(row=row, samples=tables) if row else shape
    return replace(shape, label=promised.label, is_optional=promised.is_optional or len(present) < len(values))


def _common_record(samples: list[list[dict[str, Any]]], promised: Shape, depth: int) -> Record | None:
    """Nothing, if the samples' keys differ in a way that the schema does not account for."""
    declared = promised.members if isinstance(promised, Record) else {}
    seen = [dict.fromkeys(key for record in records for key in record) for records in samples]
    is_declared = all(keys.keys() <= declared.keys() for keys in seen)
    keys = list(declared if is_declared else seen[0])
    if not 0 < len(keys) <= _MAX_KEYS or not (is_declared or all(other.keys() == seen[0].keys() for other in seen)):
        return None
    records = [record for records in samples for record in records]
    members = {
        key: _common_shape([record.get(key) for record in records], declared.get(key, Shape()), depth + 1)
        for key in keys
    }
    return Record(members=members, is_declared=is_declared)


def _is_rows(value: object) -> bool:
    return isinstance(value, list) and all(isinstance(item, dict) for item in value)
