"""Every component that a spec may hold. To add one, declare it, list it here, and write its module in the runtime."""

from typing import Annotated, Literal, get_args

from pydantic import Field
from typing_extensions import TypeAliasType

from genui.spec.base import Label, Model, Node
from genui.spec.chart import Chart
from genui.spec.custom import Custom
from genui.spec.data import Auto, Code, Diff, Links, List, Log, Markdown, Media, Metric, Record, Table, Tree
from genui.spec.layout import Badge, Button, Card, Cards, Grid, Heading, Image, Paragraph, Section, Stack, Tabs
from genui.spec.map import Map

_Layout = Stack | Grid | Tabs | Section | Card | Cards
_Content = Heading | Paragraph | Badge | Image | Button
_Data = Auto | Table | Chart | Map | Metric | Record | List | Tree | Markdown | Code | Diff | Log | Media | Links
_Any = _Layout | _Content | _Data | Custom

# A named alias is defined once in the JSON Schema, instead of wherever a component may nest.
Component = TypeAliasType("Component", Annotated[_Any, Field(discriminator="type")])

COMPONENTS: dict[str, type[Node]] = {
    get_args(model.model_fields["type"].annotation)[0]: model for model in get_args(_Any)
}


class Spec(Model):
    """A view of one tool's results."""

    version: Literal[1] = 1
    """The version of this format."""
    title: Label | None = None
    """The view's heading. The tool's title if left out."""
    root: Component
    """What the view shows."""


Spec.model_rebuild()
