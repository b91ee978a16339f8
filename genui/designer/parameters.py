"""A tool's arguments as a flat list, in the form in which edits and offers name them."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import islice
from typing import Any

from genui.input_schemas import declared_arguments, required_arguments, resolved, types_of

_MAX_DEPTH = 2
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
    return {parameter.name: parameter for parameter in _members(root, root, (), is_required=True)}


def _members(schema: object, root: object, path: tuple[str, ...], *, is_required: bool) -> Iterator[Parameter]:
    required = required_arguments(schema)
    for key, written in islice(declared_arguments(schema).items(), _MAX_PARAMETERS):
        member, is_needed = resolved(written, root), is_required and key in required
        if declared_arguments(member) and len(path) + 1 < _MAX_DEPTH:
            yield from _members(member, root, (*path, key), is_required=is_needed)
            continue
        is_list = types_of(member) == {"array"}
        value = resolved(member.get("items"), root) if is_list else member
        choices = value["enum"] if isinstance(value.get("enum"), list) else [value.get("const")]
        yield Parameter(
            (*path, key),
            frozenset(types_of(value)),
            is_list,
            is_needed,
            tuple(choice for choice in choices if isinstance(choice, str | int | float)),
            text if isinstance(text := member.get("description"), str) else "",
            member.get("default"),
        )
