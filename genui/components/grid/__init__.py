from typing import Annotated, Literal

from pydantic import Field

from genui.components.base import Container
from genui.components.examples import METRICS, ORDERS, Example


class Grid(Container):
    """Components in equal columns, fewer where the view is narrow."""

    type: Literal["grid"]
    columns: Annotated[int, Field(ge=1, le=6)] | None = None
    """At most this many across."""

    rank = 20
    only_arranges = True
    losses = {"outline": "One below another, or a row if it holds only metrics."}
    examples = [
        Example(
            "Key figures",
            "Three across, where there is room.",
            {"type": "grid", "columns": 3, "children": METRICS},
            ORDERS,
        )
    ]
