from typing import Annotated, Literal

from pydantic import Field

from genui.components.base import DataNode
from genui.components.examples import ASK_ACTION, ORDERS, Example
from genui.components.properties import Actions, Child, Columns, FieldName, Sort


class Table(DataNode):
    """Rows. Sorting, search, filters, paging, column choice, row detail, copy and export are built in."""

    type: Literal["table"]
    columns: Columns | None = None
    """The columns shown at first. All if left out."""
    sort: Sort | None = None
    """The order at first."""
    filters: Annotated[list[FieldName], Field(max_length=6)] | None = None
    """Fields whose filters are in sight from the start."""
    page_size: Annotated[int, Field(ge=1, le=200)] | None = None
    """Rows on a page."""
    detail: Child | None = None
    """Shown for an opened row, bound to that row. All its fields if left out."""
    actions: Actions | None = None
    """Buttons on each row."""

    rank = 20
    nested_properties = ("detail", "actions")
    columns_property = "columns"
    prunable = ("columns[]", "filters[]", "actions[]", "sort", "title", "detail", "filters", "actions")
    openers = {"detail": ".table-row:first-child .table-opener button"}
    losses = {
        "openai": "Its rows can be copied, but not downloaded.",
        "a2ui": "The first 50 rows, with 12 columns at most, no controls and no detail.",
        "remote-dom": "A card for each of the first 50 rows, with 12 columns at most, no controls and no detail.",
    }
    examples = [
        Example(
            "Orders",
            "Chosen columns, an order, a filter and an action on each row.",
            {
                "type": "table",
                "columns": [
                    "order",
                    "customer",
                    "status",
                    "total",
                    {"field": "placed_at", "label": "Placed", "format": "date"},
                ],
                "sort": {"field": "total", "order": "desc"},
                "filters": ["status"],
                "pageSize": 8,
                "actions": [ASK_ACTION],
            },
            ORDERS,
        )
    ]
