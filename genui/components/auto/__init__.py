from typing import Literal

from genui.components.base import DataNode
from genui.components.examples import ORDERS, Example


class Auto(DataNode):
    """Chooses from the data: a table, with a chart or map where one fits, a record, a tree, text and so on."""

    type: Literal["auto"]

    rank = 10
    losses = {"outline": "Tables, fields and text, without charts or maps."}
    noun = "automatic layout"
    examples = [
        Example(
            "Any result", "The standard view.", {"type": "auto"}, {"shop": "Lisbon", "open": True, "orders": ORDERS[:4]}
        )
    ]
