"""What a tool's input schema says about its arguments. A schema comes from a server, so any member may be malformed."""

from collections.abc import Mapping
from typing import Any

from genui.lookup import resolve

Json = dict[str, Any]

_MAX_HOPS = 8
_KEYWORDS_ALLOWING_MORE = ("patternProperties", "allOf", "anyOf", "oneOf", "$ref", "if")


def declared_arguments(schema: object) -> dict[str, Any]:
    """The schema of each argument, as it is written."""
    properties = _outermost(schema).get("properties")
    return dict(properties) if isinstance(properties, Mapping) else {}


def required_arguments(schema: object) -> list[str]:
    required = _outermost(schema).get("required")
    return [name for name in required if isinstance(name, str)] if isinstance(required, list) else []


def may_have_argument(schema: object, name: str) -> bool:
    """False if the schema lists its arguments, without this one, and says nothing of any others."""
    if not isinstance(schema, Mapping) or "properties" not in schema:
        return True
    is_open = schema.get("additionalProperties", False) is not False or any(
        key in schema for key in _KEYWORDS_ALLOWING_MORE
    )
    return is_open or name in (*declared_arguments(schema), *required_arguments(schema))


def default_arguments(schema: object) -> Json:
    """The default of each argument that has one."""
    arguments = {name: resolved(each, schema) for name, each in declared_arguments(schema).items()}
    return {name: each["default"] for name, each in arguments.items() if "default" in each}


def resolved(schema: object, root: object) -> Json:
    """A part of the schema `root`, with `$ref` followed and without the branch that only allows null."""
    found = dict(schema) if isinstance(schema, Mapping) else {}
    for _ in range(_MAX_HOPS):
        key = next((key for key in ("anyOf", "oneOf", "allOf") if isinstance(found.get(key), list)), "")
        branches = [each for each in found.get(key, ()) if isinstance(each, Mapping) and each.get("type") != "null"]
        if isinstance(found.get("$ref"), str):
            inner = resolve(root, found.pop("$ref").removeprefix("#"))
        elif len(branches) == 1:
            inner = branches[0]
            del found[key]
        else:
            inner = None
            found = _joined(branches) | found if key and key != "allOf" else found
        if not isinstance(inner, Mapping):
            break
        found = {**inner, **found}
    return found


def types_of(schema: Mapping[str, Any]) -> set[str]:
    """The types that a schema allows, other than null. The set is empty if the schema does not say."""
    declared = schema.get("type")
    names = declared if isinstance(declared, list) else [declared]
    return {each for each in names if isinstance(each, str)} - {"null"}


def _outermost(schema: object) -> Json:
    return resolved(schema, schema)


def _joined(branches: list[Mapping[str, Any]]) -> Json:
    if branches and all("const" in each for each in branches):
        return {"enum": [each["const"] for each in branches]}
    types = [types_of(each) or ({"object"} if "$ref" in each else set()) for each in branches]
    return {"type": sorted(set().union(*types))} if all(types) else {}
