"""The shape that an output schema promises."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from genui.designer.names import own_label
from genui.designer.shapes import Record, Rows, Scalar, Shape
from genui.field_notes import follow_reference

_MAX_DEPTH = 3
_MAX_PROPERTIES = 60
_MAX_INDIRECTIONS = 8
_EXAMPLES = {"string": "text", "integer": 2, "number": 1.25, "boolean": True}
_FORMATS = {"date": "date", "date-time": "datetime", "uri": "link", "url": "link"}
_GEOJSON_KEYS = {"features", "geometry", "coordinates"}


def shape_of_schema(schema: object) -> Shape:
    if not isinstance(schema, Mapping):
        return Shape()
    shape = _shape_of(schema, schema, 0)
    if not isinstance(shape, Record):
        return shape
    [(key, member), *others] = shape.members.items()
    # SDKs wrap a value that is not an object. The readers take off "result", and a lone text may hold anything.
    is_wrapper = not others and (key == "result" or isinstance(member, Scalar))
    return member if is_wrapper else shape


def _shape_of(schema: object, root: Mapping[str, Any], depth: int) -> Shape:
    resolved, is_nullable = _resolve(schema, root)
    kind = resolved.get("type")
    shape = Shape()
    if isinstance(kind, str) and kind in _EXAMPLES:
        shape = _scalar(kind, resolved)
    elif kind == "object" and depth <= _MAX_DEPTH:
        shape = _record(resolved, root, depth)
    elif kind == "array" and depth <= _MAX_DEPTH:
        item = _shape_of(resolved.get("items"), root, _MAX_DEPTH)
        shape = Rows(row=item) if isinstance(item, Record) and not item.is_optional else shape
    return replace(shape, is_optional=is_nullable)


def _scalar(kind: str, schema: Mapping[str, Any]) -> Scalar:
    shown_as = _FORMATS.get(str(schema.get("format"))) if kind == "string" else None
    if shown_as in {"date", "datetime"}:
        return Scalar(example="2000-01-01", format=shown_as)
    return Scalar(example=_EXAMPLES[kind], format="status" if kind == "string" and "enum" in schema else shown_as)


def _record(schema: Mapping[str, Any], root: Mapping[str, Any], depth: int) -> Shape:
    properties, required = schema.get("properties"), schema.get("required")
    is_open = schema.get("additionalProperties", False) is not False or "patternProperties" in schema
    if is_open or not isinstance(properties, Mapping) or not 0 < len(properties) <= _MAX_PROPERTIES:
        return Shape()
    if _may_be_reshaped(properties, root):
        return Shape()
    members = {}
    for key, member in properties.items():
        shape = _shape_of(member, root, depth + 1)
        is_optional = shape.is_optional or not (isinstance(required, list) and key in required)
        title = member.get("title") if isinstance(member, Mapping) else None
        members[key] = replace(shape, label=own_label(key, title), is_optional=is_optional)
    return Record(members=members)


def _may_be_reshaped(properties: Mapping[str, Any], root: Mapping[str, Any]) -> bool:
    """Whether the readers may give this record other keys, as they do for GeoJSON and for columns beside rows."""
    resolved = [_resolve(member, root)[0] for member in properties.values()]
    items = [_resolve(member.get("items"), root)[0].get("type") for member in resolved if member.get("type") == "array"]
    is_columnar = len(items) == len(properties) > 1 and "object" not in items
    is_geojson = "type" in properties and not _GEOJSON_KEYS.isdisjoint(properties)
    return is_columnar or is_geojson or (len(items) > 1 and ("array" in items or "columns" in properties))


def _resolve(schema: object, root: Mapping[str, Any]) -> tuple[Mapping[str, Any], bool]:
    """The one schema behind references and unions with null, and whether it allows null. Empty if there is not one."""
    is_nullable = False
    for _ in range(_MAX_INDIRECTIONS):
        if not isinstance(schema, Mapping):
            break
        branches = schema.get("anyOf") or schema.get("oneOf") or schema.get("allOf")
        if isinstance(schema.get("type"), list):
            branches = [{**schema, "type": kind} for kind in schema["type"]]
        if "$ref" in schema:
            schema = follow_reference(schema["$ref"], root)
        elif isinstance(branches, list):
            others = [branch for branch in branches if not isinstance(branch, Mapping) or branch.get("type") != "null"]
            is_nullable |= len(others) < len(branches)
            schema = others[0] if len(others) == 1 else None
        else:
            return schema, is_nullable
    return {}, is_nullable


def has_lost_fields(before: object, after: object) -> bool:
    """Whether an output schema no longer promises all that it did, so that earlier results would mislead."""
    old, new = (set(_places(shape_of_schema(schema), ())) for schema in (before, after))
    return bool(new and old - new)


def _places(shape: Shape, path: tuple[str | None, ...]) -> Iterator[tuple[str | None, ...]]:
    if path:
        yield path
    if isinstance(shape, Rows):
        yield from _places(shape.row, (*path, None))
    elif isinstance(shape, Record):
        for key, member in shape.members.items():
            yield from _places(member, (*path, key))
