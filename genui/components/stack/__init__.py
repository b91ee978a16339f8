from typing import Literal

from genui.components.base import Container
from genui.components.examples import METRICS, ORDERS, TABLE, Example


class Stack(Container):
    """Components one after another."""

    type: Literal["stack"]
    direction: Literal["column", "row"] | None = None
    """A column if left out. A row wraps."""

    rank = 10
    only_arranges = True
    examples = [
        Example(
            "Sales",
            "Metrics above their rows.",
            {"type": "stack", "children": [{"type": "stack", "direction": "row", "children": METRICS}, TABLE]},
            ORDERS,
        )
    ]
