"""Discovers the folders of `genui.components`, and builds the model of a spec from their declarations."""

import importlib
import importlib.util
import pkgutil
from collections.abc import Mapping
from functools import cache, reduce
from operator import or_
from types import ModuleType
from typing import TYPE_CHECKING, Annotated, Any, Literal, TypeVar, get_args

from pydantic import Discriminator, Field, Tag
from typing_extensions import TypeAliasType

import genui.components
from genui.components.base import Category, ContentNode, Declaration, Node
from genui.components.properties import FieldName, FieldSettings, Label, Model, More, Name
from genui.components.widget import Widget
from genui.spec.pack import PackComponent, is_pack_component

ModelT = TypeVar("ModelT", bound=Model)


def classes_in(module: ModuleType, base: type[ModelT]) -> list[type[ModelT]]:
    """The subclasses of `base` that the module itself defines, in order."""
    classes = [each for each in vars(module).values() if isinstance(each, type) and issubclass(each, base)]
    return [each for each in classes if each.__module__ == module.__name__]


def _declaration_in(folder: str) -> Declaration:
    for each in classes_in(importlib.import_module(f"genui.components.{folder}"), Node):
        if get_args(each.model_fields["type"].annotation) == (folder,):
            return each
    raise TypeError(f'genui/components/{folder}/__init__.py needs a subclass of Node with type: Literal["{folder}"].')


def _discover() -> dict[str, Declaration]:
    folders = sorted(module.name for module in pkgutil.iter_modules(genui.components.__path__) if module.ispkg)
    found = [(folder, _declaration_in(folder)) for folder in folders]
    return dict(sorted(found, key=lambda each: (get_args(Category).index(each[1].category), each[1].rank)))


DECLARATIONS: Mapping[str, Declaration] = _discover()
"""The declaration in each folder, by type, in the catalog's order."""
COMPONENTS = {name: declaration for name, declaration in DECLARATIONS.items() if not declaration.is_whole_view}
"""The catalog: the components that can go anywhere in a spec."""
CODE_COMPONENTS = tuple(name for name, declaration in DECLARATIONS.items() if declaration.code_properties)

CATALOG_TAG, PACK_TAG, WIDGET_TAG, COMPONENT_TAG = "<catalog>", "<pack>", "<widget>", "<component>"
OUTSIDE_CATALOG: dict[str, Declaration] = {PACK_TAG: PackComponent, WIDGET_TAG: Widget}


def declaration_of(name: str) -> Declaration:
    """The declaration of a type in a valid spec. An action or a tab, whose type is "", gets the defaults."""
    return DECLARATIONS.get(name) or (PackComponent if name else ContentNode)


@cache
def optional_module(name: str, module: Literal["checks", "edits"]) -> ModuleType | None:
    """A folder's `checks.py` or `edits.py`. Each is imported on first use, since it imports the layers above this."""
    path = f"genui.components.{name}.{module}"
    return importlib.import_module(path) if name in DECLARATIONS and importlib.util.find_spec(path) else None


def losses_in_dialect(dialect: str) -> dict[str, str]:
    """What a dialect shows in place of each component that it cannot draw in full. See `Node.losses`."""
    return {name: each.losses[dialect] for name, each in DECLARATIONS.items() if dialect in each.losses}


def _tag_of_component(node: object) -> str:
    return PACK_TAG if isinstance(node, PackComponent) or is_pack_component(node) else CATALOG_TAG


def _tag_of_root(node: object) -> str:
    is_widget = isinstance(node, Widget) or (isinstance(node, dict) and node.get("type") == "widget")
    return WIDGET_TAG if is_widget else COMPONENT_TAG


if TYPE_CHECKING:
    _OfCatalog = Node
else:
    _OfCatalog = Annotated[reduce(or_, COMPONENTS.values()), Field(discriminator="type")]
# A named alias is defined once in the JSON Schema, instead of wherever a component may nest.
Component = TypeAliasType(
    "Component",
    Annotated[
        Annotated[_OfCatalog, Tag(CATALOG_TAG)] | Annotated[PackComponent, Tag(PACK_TAG)],
        Discriminator(_tag_of_component),
    ],
)
_Root = Annotated[
    Annotated[Component, Tag(COMPONENT_TAG)] | Annotated[Widget, Tag(WIDGET_TAG)], Discriminator(_tag_of_root)
]


class Spec(Model):
    """A view of one tool's results, or an app over several tools."""

    version: Literal[1] = 1
    """The version of this format."""
    title: Label | None = None
    """The view's heading. The tool's title if left out."""
    fields: Annotated[dict[FieldName, FieldSettings], Field(max_length=200)] | None = None
    """The label and format of each field, by its name or pointer, for every component that shows the field."""
    state: Annotated[dict[Name, Any], Field(max_length=32)] | None = None
    """Names with their first values, or null for none. The tool's own arguments are state too, under their names."""
    more: More | None = None
    """How to load the next page of the view's own call."""
    root: _Root
    """What the view shows."""


Spec.model_rebuild()
