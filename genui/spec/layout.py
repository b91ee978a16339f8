"""Components that arrange others, and the small pieces that go inside them."""

from typing import TYPE_CHECKING, Annotated, Literal

from pydantic import Field

from genui.spec.base import Action, Actions, Bound, Columns, ImageUrl, Label, Model, Node, Sort, Text

if TYPE_CHECKING:
    from genui.spec.catalog import Component


class Container(Node):
    category = "layout"
    children: "list[Component]" = Field(min_length=1)
    """What it holds."""


class Stack(Container):
    """Components one after another."""

    type: Literal["stack"]
    direction: Literal["column", "row"] | None = None
    """A column if left out. A row wraps."""


class Grid(Container):
    """Components in equal columns, fewer where the view is narrow."""

    type: Literal["grid"]
    columns: Annotated[int, Field(ge=1, le=6)] | None = None
    """At most this many across."""


class Section(Container):
    """Components under a heading."""

    type: Literal["section"]
    title: Label
    """Its heading."""
    collapsed: bool | None = None
    """Starts folded, and opens on a click."""


class Tab(Model):
    """One page of tabs."""

    label: Label
    """The tab's text."""
    children: "list[Component]" = Field(min_length=1)
    """What it holds."""


class Tabs(Node):
    """Pages, of which one shows at a time."""

    category = "layout"
    type: Literal["tabs"]
    tabs: list[Tab] = Field(min_length=1, max_length=12)
    """The pages."""


class CardFace(Bound):
    category = "layout"
    subtitle: Text | None = None
    """A line under the title."""
    badge: Label | None = None
    """A status beside the title."""
    image: ImageUrl | None = None
    """A picture above the title."""
    fields: Columns | None = None
    """Fields to list."""
    children: "list[Component] | None" = None
    """More to show, bound to the same record."""
    actions: Actions | None = None
    """Buttons at the foot."""


class Card(CardFace):
    """One record in a box."""

    type: Literal["card"]


class Cards(CardFace):
    """A card for each row. Texts such as the title take each row's {{field}}."""

    type: Literal["cards"]
    sort: Sort | None = None
    """The order of the cards."""


class Heading(Node):
    """A heading."""

    category = "content"
    type: Literal["heading"]
    text: Label
    """What it says."""


class Paragraph(Node):
    """A paragraph of plain text."""

    category = "content"
    type: Literal["text"]
    text: Text
    """What it says."""
    muted: bool | None = None
    """Makes it less prominent."""


class Badge(Node):
    """A short status in a coloured pill."""

    category = "content"
    type: Literal["badge"]
    text: Label
    """What it says."""
    tone: Literal["neutral", "info", "success", "warning", "danger"] | None = None
    """Chosen from the text if left out."""


class Image(Node):
    """A picture. One on the web is offered as a link, since a view makes no outside request."""

    category = "content"
    type: Literal["image"]
    url: ImageUrl
    """A data: URL or a web address."""
    alt: Label
    """What it shows, for those who cannot see it."""


class Button(Action, Node):
    """An action by itself. It has exactly one of tool, rerun, message, url and context."""

    category = "content"
    type: Literal["button"]
