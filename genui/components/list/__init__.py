from typing import Literal

from genui.components.base import DataNode
from genui.components.examples import CUSTOMERS, Example
from genui.components.properties import Actions, FieldName


class List(DataNode):
    """Short items, one on each line."""

    type: Literal["list"]
    field: FieldName | None = None
    """For rows, the field to show."""
    actions: Actions | None = None
    """Buttons on each item. A plain item is the field "value"."""

    rank = 70
    losses = {"outline": "The first 50 items."}
    examples = [
        Example(
            "Customers",
            "Each item can be pointed out to the model.",
            {"type": "list", "actions": [{"label": "Select", "context": "The user selected {{value}}."}]},
            CUSTOMERS[:4],
        )
    ]
