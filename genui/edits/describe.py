"""The edits as text for a model."""

from collections.abc import Collection, Mapping

from genui.edits.base import Step
from genui.edits.context import Json
from genui.edits.schema import declared_schema


def describe_edits(kinds: Mapping[str, type[Step]], without: Collection[str] = ()) -> str:
    """A line for each, such as `sort(field, order: asc|desc, target?): Sets the order.`

    `without` names properties and values to leave unmentioned.
    """
    lines = (f"{op}({_properties(declared_schema(kind), without)}): {kind.__doc__}" for op, kind in kinds.items())
    return "\n".join(lines)


def _properties(schema: Json, without: Collection[str] = ()) -> str:
    properties = {name: each for name, each in schema["properties"].items() if name not in ("op", *without)}
    return ", ".join(
        name + "?" * (name not in schema["required"]) + _type(each, without) for name, each in properties.items()
    )


def _type(schema: Json, without: Collection[str]) -> str:
    if "enum" in schema:
        return ": " + "|".join(value for value in schema["enum"] if value not in without)
    if "items" in schema:
        return f": [{{{_properties(schema['items'])}}}]" if "properties" in schema["items"] else "[]"
    return ""
