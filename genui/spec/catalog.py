"""Every component that a spec may hold. To add one, declare it, list it here, and write its module in the runtime."""

from typing import Annotated, Literal, get_args

from pydantic import Discriminator, Field, Tag
from typing_extensions import TypeAliasType

from genui.spec.base import Label, Model, Node
from genui.spec.chart import Chart
from genui.spec.custom import Custom
from genui.spec.data import Auto, Code, Diff, Links, List, Log, Markdown, Media, Metric, Record, Table, Tree
from genui.spec.layout import Badge, Button, Card, Cards, Grid, Heading, Image, Paragraph, Section, Stack, Tabs
from genui.spec.map import Map
from genui.spec.pack import PackComponent, is_pack_component
from genui.spec.widget import Widget

_Layout = Stack | Grid | Tabs | Section | Card | Cards
_Content = Heading | Paragraph | Badge | Image | Button
_Data = Auto | Table | Chart | Map | Metric | Record | List | Tree | Markdown | Code | Diff | Log | Media | Links
_Any = _Layout | _Content | _Data | Custom

CATALOG_TAG, PACK_TAG, WIDGET_TAG, COMPONENT_TAG = "<catalog>", "<pack>", "<widget>", "<component>"


def _tag_of_component(node: object) -> str:
    return PACK_TAG if isinstance(node, PackComponent) or is_pack_component(node) else CATALOG_TAG


def _tag_of_root(node: object) -> str:
    is_widget = isinstance(node, Widget) or (isinstance(node, dict) and node.get("type") == "widget")
    return WIDGET_TAG if is_widget else COMPONENT_TAG


_OfCatalog = Annotated[_Any, Field(discriminator="type")]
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

COMPONENTS: dict[str, type[Node]] = {
    get_args(model.model_fields["type"].annotation)[0]: model for model in get_args(_Any)
}
OUTSIDE_CATALOG: dict[str, type[Node]] = {PACK_TAG: PackComponent, WIDGET_TAG: Widget}


class Spec(Model):
    """A view of one tool's results."""

    version: Literal[1] = 1
    """The version of this format."""
    title: Label | None = None
    """The view's heading. The tool's title if left out."""
    root: _Root
    """What the view shows."""


Spec.model_rebuild()
