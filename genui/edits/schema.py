"""The edits as a JSON Schema for one request, with only those that fit the view and only names that exist."""

import json
from collections.abc import Iterable, Mapping
from functools import cache
from typing import Any, get_args

from genui.components.chart import Bucket
from genui.components.properties import Aggregate
from genui.edits.base import CHOICES, Step
from genui.edits.buttons import AddToolButton, button_labels
from genui.edits.columns import COLUMN_COMPONENTS, hidden_fields
from genui.edits.context import Context, Json
from genui.edits.view import WHOLE_VIEW, View
from genui.spec.catalog import CODE_COMPONENTS, COMPONENTS

MAX_EDITS = 12
_MAX_NAME = 200
_MAX_ARGUMENTS = 12
# A server that constrains decoding writes a rule for each character or item up to a bound, and refuses long ones.
_MAX_BOUNDS = {"maxLength": 500, "maxItems": 30}
_CONSTANT = {"type": "string", "pattern": '^[^{}"]{0,60}$'}
_ANY_TEXT = {"type": "string", "minLength": 1, "maxLength": 60}


def edits_schema(view: View, kinds: Mapping[str, type[Step]]) -> Json:
    """The schema of a model's answer, which has the form {"edits": [...]}."""
    choices = _choices(view)
    branches = [branch for kind in kinds.values() if kind.is_offered(view) for branch in _branches(kind, view, choices)]
    text = json.dumps(branches)
    return {
        "type": "object",
        "properties": {"edits": {"type": "array", "items": {"anyOf": branches}, "maxItems": MAX_EDITS}},
        "required": ["edits"],
        "additionalProperties": False,
        "$defs": {name: schema for name, schema in choices.items() if f'"#/$defs/{name}"' in text},
    }


def ops_in(schema: Json) -> set[str]:
    """The ops that a schema from `edits_schema` offers."""
    return {branch["properties"]["op"]["const"] for branch in schema["properties"]["edits"]["items"]["anyOf"]}


@cache
def declared_schema(kind: type[Step]) -> Json:
    """An edit's schema as declared, before the names that one view allows are filled in."""
    schema = kind.model_json_schema()
    return dict(_plain(schema, schema.get("$defs", {})))


def _plain(schema: Json, definitions: Json) -> Json:
    """The schema with references inlined, and without titles or the null of optional properties."""
    if "$ref" in schema:
        return _plain(definitions[schema["$ref"].rpartition("/")[2]], definitions)
    if {"type": "null"} in schema.get("anyOf", ()):
        return _plain(schema["anyOf"][0], definitions)
    plain = {key: value for key, value in schema.items() if key not in ("title", "default", "description", "$defs")}
    plain |= {key: min(plain[key], most) for key, most in _MAX_BOUNDS.items() if key in plain}
    if "items" in plain:
        plain["items"] = _plain(plain["items"], definitions)
    if "properties" in plain:
        plain["properties"] = {name: _plain(each, definitions) for name, each in plain["properties"].items()}
    # Servers that constrain decoding accept a pattern only if it covers the whole text.
    if not plain.get("pattern", "$").endswith("$"):
        plain = {"type": "string", "maxLength": _MAX_BOUNDS["maxLength"]}
    return plain


def _enum(values: Iterable[str]) -> Json | None:
    unique = [value for value in dict.fromkeys(values) if len(value) <= _MAX_NAME]
    return {"type": "string", "enum": unique} if unique else None


def _choices(view: View) -> dict[str, Json | None]:
    """The schema of the allowed values for each name given to `one_of`. None if no value is allowed."""
    context, components = view.context, view.components()
    types = [name for name in COMPONENTS if name not in CODE_COMPONENTS] + sorted(context.packs)
    choices = {
        "component": _enum(components),
        "componentOrView": _enum([*components, WHOLE_VIEW]),
        "filter": _enum(name for place in view.places() for name in place.node.get("filters", [])),
        "button": _enum(button_labels(view)),
        "tool": _enum(context.tools),
        "argument": _argument(context),
        "Component": {
            "type": "object",
            "properties": {"type": _enum(types)},
            "required": ["type"],
            "additionalProperties": True,
        },
    }
    if context.sources is None:
        names = ("field", "hiddenField", "rowField", "axis", "measure", "value", "group", "latitude", "longitude")
        fixed = {"bucket": _enum(get_args(Bucket)), "aggregate": _enum(get_args(Aggregate)), "source": None}
        return choices | dict.fromkeys(names, _ANY_TEXT) | fixed

    tables = [source for source in context.sources if source.is_rows]
    measures = [name for source in tables for name in view.measures(source)]
    values = [name for source in context.sources if not source.is_rows for name in source.fields]
    row_fields = [name for source in tables for name in source.fields]
    return choices | {
        "field": _enum(name for source in context.sources for name in source.fields),
        "hiddenField": _enum(name for place in view.places(*COLUMN_COMPONENTS) for name in hidden_fields(view, place)),
        "rowField": _enum(row_fields),
        "axis": _enum(name for name in row_fields if name not in measures) or _enum(row_fields),
        "measure": _enum(measures),
        "value": _enum([*measures, *values]),
        "group": _enum(
            name for source in tables for name in source.fields_of_kind("status", "text", "boolean", "id", "year")
        ),
        "latitude": _enum(name for source in context.sources for name in source.fields_of_kind("latitude")),
        "longitude": _enum(name for source in context.sources for name in source.fields_of_kind("longitude")),
        "bucket": _enum(get_args(Bucket) if any(source.fields_of_kind("date") for source in tables) else ()),
        "aggregate": _enum(get_args(Aggregate) if measures else ["count"] if tables else ()),
        "source": _enum(source.pointer for source in tables) if len(tables) > 1 else None,
    }


def _argument(context: Context) -> Json:
    """A constant, or a placeholder for a field that exists."""
    placeholders = _enum("{{" + name + "}}" for source in context.sources or () for name in source.fields)
    texts = [placeholders, _CONSTANT] if placeholders else [{"type": "string", "maxLength": _MAX_NAME}]
    return {"anyOf": [*texts, {"type": "number"}, {"type": "boolean"}]}


def _branches(kind: type[Step], view: View, choices: Mapping[str, Json | None]) -> list[Json]:
    targets = view.components(*kind.works_on)
    branch = _filled(declared_schema(kind), choices, _enum(targets) if len(targets) > 1 else None)
    if branch is None:
        return []
    if kind is not AddToolButton:
        return [branch]
    return [_calling(branch, name, definition) for name, definition in view.context.tools.items()]


def _filled(schema: Json, choices: Mapping[str, Json | None], which: Json | None) -> Json | None:
    """The schema with its `one_of` marks filled in. None if a required property has no allowed value."""
    if name := schema.get(CHOICES):
        return which if name == "which" else choices[name] and {"$ref": f"#/$defs/{name}"}
    if "items" in schema:
        items = _filled(schema["items"], choices, which)
        return items and schema | {"items": items}
    if "properties" not in schema:
        return schema
    filled = {key: _filled(each, choices, which) for key, each in schema["properties"].items()}
    properties = {key: each for key, each in filled.items() if each is not None}
    return schema | {"properties": properties} if properties.keys() >= set(schema["required"]) else None


def _calling(button: Json, name: str, definition: Json) -> Json:
    """The schema of `add_tool_button` for one tool, with that tool's arguments."""
    names, required = arguments_of(definition)
    value = {"$ref": "#/$defs/argument"}
    arguments = {
        "type": "object",
        "properties": dict.fromkeys(names, value),
        "required": required,
        "additionalProperties": False,
    }
    properties = button["properties"] | {"tool": {"type": "string", "const": name}, "arguments": arguments}
    return button | {"properties": properties, "required": [*button["required"], "arguments"]}


def arguments_of(definition: Mapping[str, Any]) -> tuple[list[str], list[str]]:
    """The names of a tool's first arguments, and the names of the required ones among them."""
    schema = definition.get("inputSchema")
    properties, required = (schema.get("properties"), schema.get("required")) if isinstance(schema, dict) else ({}, [])
    required = required if isinstance(required, list) else []
    names = [name for name in properties if len(name) <= _MAX_NAME] if isinstance(properties, dict) else []
    names = sorted(names, key=lambda name: name not in required)[:_MAX_ARGUMENTS]
    return names, [name for name in names if name in required]
