"""The edits as text for a model."""

from collections.abc import Mapping

from genui.edits.base import Step
from genui.edits.context import Json
from genui.edits.schema import declared_schema


def describe_edits(kinds: Mapping[str, type[Step]]) -> str:
    """A line for each, such as `sort(field, order: asc|desc, target?): Sets the order.`"""
    return "\n".join(f"{op}({_properties(declared_schema(kind))}): {kind.__doc__}" for op, kind in kinds.items())


def _properties(schema: Json) -> str:
    properties = {name: each for name, each in schema["properties"].items() if name != "op"}
    return ", ".join(name + "?" * (name not in schema["required"]) + _type(each) for name, each in properties.items())


def _type(schema: Json) -> str:
    if "enum" in schema:
        return ": " + "|".join(schema["enum"])
    if "items" in schema:
        return f": [{{{_properties(schema['items'])}}}]" if "properties" in schema["items"] else "[]"
    return ""
