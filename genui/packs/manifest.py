"""The format of a pack's manifest."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from types import MappingProxyType
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from genui.components.properties import Label, Matches, Model
from genui.spec.catalog import COMPONENTS
from genui.spec.pack import COMPONENT_NAME, NAMESPACE

Json = dict[str, Any]

MIME_TYPE = "application/vnd.genui.pack+json"
MAX_MANIFEST_BYTES = 64_000
PROPERTY_NAME = "[a-z][A-Za-z0-9_]{0,39}"

_RESERVED_NAMESPACES = {"genui", "catalog", "ui", "mcp", "a2ui", "basic", "widget", *COMPONENTS}
_OWN_CATALOG = "urn:genui:pack:"
# A2UI uses these names for itself, beside a component's properties.
_RESERVED_PROPERTIES = ("id", "component", "weight", "accessibility", "child", "children")


def _free_namespace(namespace: str) -> str:
    if namespace in _RESERVED_NAMESPACES:
        raise ValueError(f'"{namespace}" is a name of the studio\'s own. Choose another namespace.')
    return namespace


def _free_catalog(catalog_id: str) -> str:
    if "a2ui.org" in catalog_id.lower() or catalog_id.lower().startswith("urn:genui:"):
        raise ValueError("This id belongs to A2UI or to the studio. Use one of your own, or leave it out.")
    return catalog_id


Namespace = Annotated[
    str,
    Matches(f"^{NAMESPACE}$", 'Write 2 to 32 lower-case letters, digits and hyphens, such as "maps".'),
    AfterValidator(_free_namespace),
]
CatalogId = Annotated[
    str,
    Matches(r"^[A-Za-z][!-~]{0,99}:[!-~]{1,200}$", 'Write a URI, such as "https://example.com/maps/v1".'),
    AfterValidator(_free_catalog),
]
ComponentName = Annotated[str, Matches(f"^{COMPONENT_NAME}$", 'Name a component like "MapView", without a namespace.')]
PropertyName = Annotated[str, Matches(f"^{PROPERTY_NAME}$", 'Name a property like "zoomLevel".')]
Description = Annotated[str, Field(min_length=1, max_length=300)]


class WithProperties(Model):
    properties: dict[PropertyName, "Schema"] | None = None
    required: list[str] | None = None

    @model_validator(mode="after")
    def _requires_what_it_has(self) -> Self:
        if undeclared := [name for name in self.required or () if name not in (self.properties or {})]:
            raise ValueError(f'"{undeclared[0][:60]}" is required, but is not among the "properties".')
        return self


class Schema(WithProperties):
    """The part of JSON Schema that can neither fetch anything nor run for long: no $ref, and no pattern."""

    type: Literal["string", "number", "integer", "boolean", "array", "object"]
    description: Description | None = None
    enum: Annotated[list[Any], Field(min_length=1, max_length=50)] | None = None
    default: Any = None
    minimum: int | float | None = None
    maximum: int | float | None = None
    items: "Schema | None" = None


class Declaration(WithProperties):
    description: Description
    mapping: dict[str, Any] | None = None
    fallback: dict[str, Any]
    example: Any = None

    @model_validator(mode="after")
    def _has_no_taken_property(self) -> Self:
        if taken := [name for name in self.properties or () if name in _RESERVED_PROPERTIES]:
            raise ValueError(f'A2UI has its own use for "{taken[0]}". Give that property another name.')
        return self


class Manifest(Model):
    version: Literal[1]
    namespace: Namespace
    title: Label | None = None
    description: Description | None = None
    catalog_id: CatalogId | None = None
    components: dict[ComponentName, Declaration]


@dataclass(frozen=True)
class Component:
    """A component that a valid manifest declares."""

    name: str
    """The full name, such as "maps:MapView"."""
    catalog_id: str
    description: str
    schema: Json
    """The JSON Schema of an object that holds the component's properties."""
    mapping: Json
    fallback: Json
    example: Any = None
    """Example data, as a tool might return it."""


Packs = Mapping[str, Component]
"""The components that may be used, by name."""
NO_PACKS: Packs = MappingProxyType({})


def catalog_id_of(manifest: Json) -> str:
    return str(manifest.get("catalogId", _OWN_CATALOG + manifest["namespace"]))


def components_of(manifests: Iterable[Json]) -> Packs:
    """The components of valid manifests, by full name."""
    components = (
        Component(
            name=f"{manifest['namespace']}:{name}",
            catalog_id=catalog_id_of(manifest),
            description=each["description"],
            schema={"type": "object", "properties": each.get("properties", {}), "required": each.get("required", [])},
            mapping=each.get("mapping", {}),
            fallback=each["fallback"],
            example=each.get("example"),
        )
        for manifest in manifests
        for name, each in manifest["components"].items()
    )
    return {component.name: component for component in components}
