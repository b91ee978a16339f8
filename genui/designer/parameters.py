"""The arguments that a tool takes, read from its input schema, which may be malformed."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from genui.field_notes import follow_reference

Schema = Mapping[str, Any]

_MAX_DEPTH = 2
_MAX_BRANCHES = 16
_MAX_PARAMETERS = 200


@dataclass(frozen=True)
class Parameter:
    """One argument, or one member of an argument that is an object."""

    path: tuple[str, ...]
    types: frozenset[str]
    """The JSON types of its value, or of a list's items. Empty if the schema does not say."""
    is_list: bool
    is_required: bool
    choices: tuple[Any, ...]
    description: str
    default: Any

    @property
    def name(self) -> str:
        """As edits write it: "request.status" is the member "status" of the argument "request"."""
        return ".".join(self.path)

    @property
    def is_nested(self) -> bool:
        return len(self.path) > 1

    def takes(self, *types: str) -> bool:
        return not self.types or not self.types.isdisjoint(types)


def parameters_of(definition: Mapping[str, Any]) -> dict[str, Parameter]:
    """By name, in the schema's order. An object with declared members is listed as those members."""
    root = definition.get("inputSchema")
    found = _members(root, root, (), is_required=True) if isinstance(root, Mapping) else ()
    return {parameter.name: parameter for parameter in found}


def _members(schema: Schema, root: Schema, path: tuple[str, ...], *, is_required: bool) -> Iterator[Parameter]:
    properties, required = schema.get("properties"), schema.get("required")
    for key, member in list(properties.items())[:_MAX_PARAMETERS] if isinstance(properties, Mapping) else ():
        is_needed = is_required and isinstance(required, list) and key in required
        branches = _branches(member, root)
        record = next((each for each in branches if isinstance(each.get("properties"), Mapping)), None)
        if record and record["properties"] and len(path) + 1 < _MAX_DEPTH:
            yield from _members(record, root, (*path, key), is_required=is_needed)
            continue
        is_list = _types(branches) == {"array"}
        values = [item for each in branches for item in _branches(each.get("items"), root)] if is_list else branches
        choices = [choice for each in values if isinstance(each.get("enum"), list) for choice in each["enum"]]
        choices += [each["const"] for each in values if "const" in each]
        yield Parameter(
            (*path, key),
            _types(values),
            is_list,
            is_needed,
            tuple(choice for choice in choices if isinstance(choice, str | int | float)),
            next((text for each in branches if isinstance(text := each.get("description"), str)), ""),
            next((each["default"] for each in branches if "default" in each), None),
        )


def _branches(schema: object, root: Schema) -> list[Schema]:
    """The schema, and those behind its references and unions."""
    found = [schema] if isinstance(schema, Mapping) else []
    for each in found:
        unions = [each[key] for key in ("anyOf", "oneOf", "allOf") if isinstance(each.get(key), list)]
        inner = [follow_reference(each.get("$ref"), root), *(branch for union in unions for branch in union)]
        found += [branch for branch in inner if isinstance(branch, Mapping)][: _MAX_BRANCHES - len(found)]
    return found


def _types(branches: list[Schema]) -> frozenset[str]:
    stated = [each["type"] if isinstance(each.get("type"), list) else [each.get("type")] for each in branches]
    return frozenset(name for names in stated for name in names if isinstance(name, str) and name != "null")
