"""Fits a JSON Schema to what a provider accepts. This can loosen the schema, so callers still validate the reply."""

import json
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any

from genui.llm.providers import SchemaLimits

Schema = Mapping[str, Any]

_BY_NAME = ("properties", "$defs", "definitions", "patternProperties")
_SUBSCHEMAS = ("anyOf", "oneOf", "allOf", "items", "prefixItems", "additionalProperties", "if", "then", "else", "not")

# Strict mode has no open objects or lists, so such a value travels as JSON text under this key.
_AS_JSON = "as_json"
_OPEN_VALUE = {
    "type": "object",
    "properties": {_AS_JSON: {"type": "string", "description": "The whole value, written as JSON."}},
    "required": [_AS_JSON],
    "additionalProperties": False,
}
_NOT_IN_A_STRICT_ENUM = re.compile(r'["\\\x00-\x1f]')
_LONGEST_STRICT_ENUM = 250


def restricted(schema: Schema, keywords: frozenset[str] | None) -> Schema:
    """The schema with only these keywords, or the whole schema if `keywords` is None."""
    if keywords is None:
        return schema

    def restrict(node: dict[str, Any]) -> dict[str, Any]:
        if "const" in node:
            node["enum"] = [node["const"]]
        if "oneOf" in node:
            node["anyOf"] = node["oneOf"]
        return {key: value for key, value in node.items() if key in keywords}

    return rewritten(schema, restrict)


def strict(schema: Schema, limits: SchemaLimits) -> Schema | None:
    """The schema for OpenAI's strict mode, where every property is required and null stands for "left out".

    Returns None if the schema is too large for that mode. Pass the reply through `from_strict`.
    """
    if schema.get("type") != "object" or _is_open(schema):
        return None
    closed = rewritten(schema, _closed)
    longest = _longest_enum_that_fits(closed, limits.enum_values)
    closed = rewritten(closed, lambda node: _without_enum(node) if len(node.get("enum", ())) > longest else node)
    properties = sum(len(node.get("properties", ())) for node in _nodes(closed))
    fits = properties <= limits.properties and _depth(closed) <= limits.depth
    return rewritten(closed, _require_all) if fits else None


def from_strict(reply: str) -> str:
    """A reply to a `strict` schema, in the form that the original schema describes."""
    try:
        value = json.loads(reply, object_hook=_decoded)
    except (ValueError, RecursionError):
        return reply
    return json.dumps(value, ensure_ascii=False)


def was_ignored(schema: Schema, reply: str) -> bool:
    """Whether the reply is plainly not from a server that held its model to the schema."""
    try:
        value = json.loads(reply)
    except (ValueError, RecursionError):
        return True
    return not all(isinstance(value, dict) and name in value for name in schema.get("required", ()))


def rewritten(schema: Schema, rewrite: Callable[[dict[str, Any]], dict[str, Any]]) -> Schema:
    """A copy, with each node rewritten after its children. Whatever is not a schema stays as it is."""

    def copy(value: Any) -> Any:
        if isinstance(value, list):
            return [copy(each) for each in value]
        return rewritten(value, rewrite) if isinstance(value, Mapping) else value

    node = dict(schema)
    for key, value in schema.items():
        if key in _BY_NAME and isinstance(value, Mapping):
            node[key] = {name: copy(each) for name, each in value.items()}
        elif key in _SUBSCHEMAS:
            node[key] = copy(value)
    return rewrite(node)


def any_of(schemas: Sequence[Any]) -> Any:
    """A schema that allows whatever one of these allows."""
    unique = list({json.dumps(each, sort_keys=True): each for each in schemas}.values())
    return unique[0] if len(unique) == 1 else {"anyOf": unique}


def _is_open(node: Schema) -> bool:
    match node.get("type"):
        case None:
            return not node.keys() & {"$ref", "anyOf", "enum"}
        case "object":
            return node.get("additionalProperties") is not False
        case "array":
            return "items" not in node
    return False


def _closed(node: dict[str, Any]) -> dict[str, Any]:
    if _is_open(node):
        return dict(_OPEN_VALUE)
    if "anyOf" in node:
        return _alternatives(node["anyOf"])
    if any(isinstance(value, str) and _NOT_IN_A_STRICT_ENUM.search(value) for value in node.get("enum", ())):
        return _without_enum(node)
    return node


def _alternatives(schemas: Sequence[Schema]) -> dict[str, Any]:
    """Strict mode tells objects apart by their first property, so objects that begin alike become one."""
    groups: dict[str, list[Schema]] = {}
    for each in (branch for schema in schemas for branch in schema.get("anyOf", [schema])):
        beginning = list(each.get("properties", {}).items())[:1] if each.get("type") == "object" else each
        groups.setdefault(json.dumps(beginning), []).append(each)
    return dict(any_of([_merged(group) if "properties" in group[0] else group[0] for group in groups.values()]))


def _merged(objects: Sequence[Schema]) -> Schema:
    names = dict.fromkeys(name for each in objects for name in each["properties"])
    properties = {
        name: _alternatives([each["properties"][name] for each in objects if name in each["properties"]])
        for name in names
    }
    required = [name for name in names if all(name in each.get("required", ()) for each in objects)]
    return {**objects[0], "properties": properties, "required": required}


def _longest_enum_that_fits(schema: Schema, most_values: int) -> int:
    """The length above which enums must go, so that the others hold no more than `most_values` together."""
    lengths = [len(node["enum"]) for node in _nodes(schema) if "enum" in node]
    candidates = (length for length in set(lengths) if length <= _LONGEST_STRICT_ENUM)
    return max((top for top in candidates if sum(each for each in lengths if each <= top) <= most_values), default=0)


def _without_enum(node: dict[str, Any]) -> dict[str, Any]:
    return {"type": "string"} | {key: value for key, value in node.items() if key != "enum"}


def _require_all(node: dict[str, Any]) -> dict[str, Any]:
    if node.get("type") != "object":
        return node
    properties = {
        name: each if name in node.get("required", ()) else any_of([*each.get("anyOf", [each]), {"type": "null"}])
        for name, each in node.get("properties", {}).items()
    }
    return node | {"properties": properties, "required": list(properties)}


def _decoded(value: dict[str, Any]) -> Any:
    if value.keys() != {_AS_JSON}:
        return {key: each for key, each in value.items() if each is not None}
    with suppress(ValueError, TypeError):
        return json.loads(value[_AS_JSON], strict=False)
    return value[_AS_JSON]  # The caller's validation names the place, and the model can repair it.


def _children(node: Schema) -> Iterator[Schema]:
    for key, value in node.items():
        if key in _BY_NAME:
            yield from value.values()
        elif key == "anyOf":
            yield from value
        elif key == "items":
            yield value


def _nodes(schema: Schema) -> Iterator[Schema]:
    yield schema
    for child in _children(schema):
        yield from _nodes(child)


def _depth(schema: Schema) -> int:
    return (schema.get("type") in ("object", "array")) + max(map(_depth, _children(schema)), default=0)
