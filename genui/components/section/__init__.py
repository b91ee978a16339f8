from typing import Literal

from genui.components.base import Container
from genui.components.examples import ORDERS, TABLE, Example
from genui.components.properties import Label


class Section(Container):
    """Components under a heading."""

    type: Literal["section"]
    title: Label
    """Its heading."""
    collapsed: bool | None = None
    """Starts folded, and opens on a click."""

    rank = 40
    openers = {"collapsed": "details:not([open]) > summary:not(:has(.fold-hint))"}
    losses = {"outline": "Always open."}
    examples = [
        Example(
            "Recent orders",
            "A heading over its content.",
            {"type": "section", "title": "This month", "children": [TABLE]},
            ORDERS,
        )
    ]
