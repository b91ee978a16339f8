"""Fits a JSON Schema to what a provider accepts. This can loosen the schema, so callers still validate the reply."""

import json
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from genui.llm.providers import SchemaLimits

Schema = Mapping[str, Any]

_BY_NAME = ("properties", "$defs")
_ALTERNATIVES = ("anyOf", "oneOf")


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

    return _rewritten(schema, restrict)


def strict(schema: Schema, limits: SchemaLimits) -> Schema | None:
    """The schema for OpenAI's strict mode, where every property is required and null stands for "left out".

    Returns None if that mode cannot express the schema. Pass the reply through `without_nulls`.
    """
    nodes = list(_nodes(schema))
    fits = (
        schema.get("type") == "object"
        and all(_suits_strict_mode(node) for node in nodes)
        and sum(len(node.get("properties", ())) for node in nodes) <= limits.properties
        and sum(len(node.get("enum", ())) for node in nodes) <= limits.enum_values
        and _depth(schema) <= limits.depth
    )
    return _rewritten(schema, _require_all) if fits else None


def without_nulls(reply: str) -> str:
    try:
        value = json.loads(reply, object_pairs_hook=lambda pairs: {k: v for k, v in pairs if v is not None})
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


def _suits_strict_mode(node: Schema) -> bool:
    kind = node.get("type")
    if kind is None:
        return "$ref" in node or "anyOf" in node
    if kind == "object":
        return node.get("additionalProperties") is False
    return "items" in node if kind == "array" else kind in ("string", "number", "integer", "boolean")


def _require_all(node: dict[str, Any]) -> dict[str, Any]:
    if node.get("type") != "object":
        return node
    properties = {
        name: each if name in node.get("required", ()) else {"anyOf": [*each.get("anyOf", [each]), {"type": "null"}]}
        for name, each in node.get("properties", {}).items()
    }
    return node | {"properties": properties, "required": list(properties)}


def _children(node: Schema) -> Iterator[Schema]:
    for key, value in node.items():
        if key in _BY_NAME:
            yield from value.values()
        elif key in _ALTERNATIVES:
            yield from value
        elif key == "items":
            yield value


def _nodes(schema: Schema) -> Iterator[Schema]:
    yield schema
    for child in _children(schema):
        yield from _nodes(child)


def _depth(schema: Schema) -> int:
    return (schema.get("type") in ("object", "array")) + max(map(_depth, _children(schema)), default=0)


def _rewritten(schema: Schema, rewrite: Callable[[dict[str, Any]], dict[str, Any]]) -> Schema:
    """A copy, with each node rewritten after its children."""
    node = dict(schema)
    for key, value in schema.items():
        if key in _BY_NAME:
            node[key] = {name: _rewritten(each, rewrite) for name, each in value.items()}
        elif key in _ALTERNATIVES:
            node[key] = [_rewritten(each, rewrite) for each in value]
        elif key == "items":
            node[key] = _rewritten(value, rewrite)
    return rewrite(node)
