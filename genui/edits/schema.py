"""The edits as a JSON Schema for one request, with only those that fit the view and only names that exist."""

import json
from collections.abc import Mapping
from functools import cache
from typing import Any

from genui.designer.parameters import parameters_of
from genui.edits.base import CHOICES, Step
from genui.edits.buttons import AddToolButton
from genui.edits.choices import MAX_NAME, choices_in, enum_of
from genui.edits.context import Json
from genui.edits.view import View

MAX_EDITS = 12
_MAX_ARGUMENTS = 12
# A server that constrains decoding writes a rule for each character or item up to a bound, and refuses long ones.
_MAX_BOUNDS = {"maxLength": 500, "maxItems": 30}


def edits_schema(view: View, kinds: Mapping[str, type[Step]]) -> Json:
    """The schema of a model's answer, which has the form {"edits": [...]}."""
    choices = choices_in(view)
    parts = [view.within(scope) for scope in view.scopes()]
    offered = [kind for kind in kinds.values() if any(map(kind.is_offered, parts))]
    branches = [branch for kind in offered for branch in _branches(kind, view, choices)]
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


def _branches(kind: type[Step], view: View, choices: Mapping[str, Json | None]) -> list[Json]:
    targets = view.components(*kind.works_on)
    branch = _filled(declared_schema(kind), choices, enum_of(targets) if len(targets) > 1 else None)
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
    parameters = [each for each in parameters_of(definition).values() if len(each.name) <= MAX_NAME]
    first = sorted(parameters, key=lambda each: not each.is_required)[:_MAX_ARGUMENTS]
    return [each.name for each in first], [each.name for each in first if each.is_required]
