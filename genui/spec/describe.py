"""The catalog as a JSON Schema, as entries for prompts and the docs, and as a manifest."""

import copy
import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue
from pydantic_core import core_schema

from genui.spec.catalog import COMPONENTS, OUTSIDE_CATALOG, Spec

Schema = dict[str, Any]

SHARED_PROPERTIES = ("when", "where")
"""Most components have these, so a catalog explains them once and leaves them out of each entry."""


class _PlainSchema(GenerateJsonSchema):
    """Generates a schema without titles and without null for optional properties, which would only cost tokens."""

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False

    def nullable_schema(self, schema: core_schema.NullableSchema) -> JsonSchemaValue:
        return self.generate_inner(schema["schema"])

    def default_schema(self, schema: core_schema.WithDefaultSchema) -> JsonSchemaValue:
        return self.generate_inner(schema["schema"])

    def tagged_union_schema(self, schema: core_schema.TaggedUnionSchema) -> JsonSchemaValue:
        # More model providers take anyOf than oneOf, and the branches exclude each other anyway.
        return {"anyOf": super().tagged_union_schema(schema)["oneOf"]}


@dataclass(frozen=True)
class Property:
    name: str
    schema: Schema
    is_required: bool

    @property
    def description(self) -> str:
        return str(self.schema["description"])


@dataclass(frozen=True)
class Entry:
    """A component, or a part that components share, such as an action."""

    name: str
    category: str
    description: str
    properties: list[Property]


@cache
def _schema() -> Schema:
    return {"$schema": _PlainSchema.schema_dialect} | Spec.model_json_schema(schema_generator=_PlainSchema)


def spec_schema() -> Schema:
    return copy.deepcopy(_schema())


def _entry(name: str, category: str, schema: Schema) -> Entry:
    required = schema.get("required", [])
    unlisted = ("type", *SHARED_PROPERTIES) if "type" in schema["properties"] else ()
    properties = [
        Property(key, each, key in required) for key, each in schema["properties"].items() if key not in unlisted
    ]
    properties.sort(key=lambda each: not each.is_required)
    return Entry(name, category, " ".join(schema["description"].split()), properties)


def component_entries() -> list[Entry]:
    return [_entry(name, model.category, _schema()["$defs"][model.__name__]) for name, model in COMPONENTS.items()]


def part_entries() -> list[Entry]:
    others = {"Component", *(model.__name__ for model in (COMPONENTS | OUTSIDE_CATALOG).values())}
    definitions = _schema()["$defs"].items()
    return [_entry(name, "parts", each) for name, each in definitions if name not in others and "properties" in each]


def properties_at(component: str | None, path: Sequence[int | str]) -> list[str]:
    """The properties allowed at a path within a component, or within the spec itself."""
    definitions = _schema()["$defs"]
    schema = definitions[(COMPONENTS | OUTSIDE_CATALOG)[component].__name__] if component else _schema()

    def branch_with(keyword: str, union: Schema) -> Schema:
        return next((branch for branch in union.get("anyOf", []) if keyword in branch), union)

    def as_object(union: Schema) -> Schema:
        branch = branch_with("$ref", union)
        return definitions[_referent(branch)] if "$ref" in branch else branch

    for step in path:
        if isinstance(step, int):
            schema = branch_with("items", schema)["items"]
        else:
            schema = as_object(schema)
            schema = schema["properties"][step] if "properties" in schema else schema["additionalProperties"]
    return list(as_object(schema)["properties"])


def _referent(schema: Schema) -> str:
    return str(schema["$ref"]).rpartition("/")[2]


def notation(schema: Schema) -> str:
    """A type in the short notation of the prompt and the docs, such as `[string|Column]`."""
    if "$ref" in schema:
        return _referent(schema)
    if "enum" in schema:
        return "|".join(map(json.dumps, schema["enum"]))
    if "anyOf" in schema:
        return "|".join(map(notation, schema["anyOf"]))
    if "maximum" in schema and "minimum" in schema:
        return f"{schema['minimum']}..{schema['maximum']}"
    return f"[{notation(schema['items'])}]" if "items" in schema else str(schema["type"])


def elements() -> dict[str, Any]:
    """The catalog as a manifest of elements."""
    return {
        "version": "1",
        "elements": [
            {
                "tagName": entry.name,
                "description": entry.description,
                "category": entry.category,
                "attributes": [_attribute(each) for each in entry.properties],
            }
            for entry in component_entries()
        ],
    }


def _attribute(declared: Property) -> dict[str, Any]:
    values = {"values": list(declared.schema["enum"])} if "enum" in declared.schema else {}
    kind = declared.schema.get("type", "object")
    return {"name": declared.name, "type": kind, **values, "description": declared.description}
