from typing import Literal

from genui.components.base import DataNode, Properties
from genui.components.examples import ASK_ACTION, CARD_FACE, ORDERS, Example
from genui.components.properties import Actions, Child, Columns, ImageUrl, Label, Text


class CardFace(DataNode):
    """The properties that `card` and `cards` share."""

    subtitle: Text | None = None
    """A line under the title."""
    badge: Label | None = None
    """A status beside the title."""
    image: ImageUrl | None = None
    """A picture above the title."""
    fields: Columns | None = None
    """Fields to list."""
    children: list[Child] | None = None
    """More to show, bound to the same record."""
    actions: Actions | None = None
    """Buttons at the foot."""

    category = "layout"
    template_properties = ("title", "subtitle", "badge", "image")
    columns_property = "fields"
    prunable = ("fields[]", "actions[]", "children[]", "sort", "subtitle", "badge", "image", "title", "actions")


class Card(CardFace):
    """One record in a box."""

    type: Literal["card"]

    rank = 50
    shows_one_record = True
    shows_data = False
    losses = {"remote-dom": "No box in the basic library."}
    examples = [
        Example(
            "Order", "One record, with an action.", {"type": "card", **CARD_FACE, "actions": [ASK_ACTION]}, ORDERS[0]
        )
    ]

    @classmethod
    def defaults_to_all_fields(cls, node: Properties) -> bool:
        return False
