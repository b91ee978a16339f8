from typing import Literal

from genui.components.base import DataNode
from genui.components.examples import ORDERS, Example
from genui.components.properties import Actions, Columns


class Record(DataNode):
    """One record's fields, as names and values."""

    type: Literal["record"]
    fields: Columns | None = None
    """The fields to show. All if left out."""
    compact: bool | None = None
    """Puts them on one line."""
    actions: Actions | None = None
    """Buttons below it."""

    rank = 60
    shows_one_record = True
    columns_property = "fields"
    examples = [Example("Order details", "Formats are chosen from the data.", {"type": "record"}, ORDERS[0])]
