from typing import Annotated, Literal

from pydantic import Field

from genui.components.base import DataNode
from genui.components.examples import TICKETS, Example
from genui.components.properties import Actions, Child, Columns, FieldName, Sort


class Things(DataNode):
    """The properties of the components that place each field by its role."""

    fields: Columns | None = None
    """The fields to show, each placed by its role. Chosen from the data if left out."""
    actions: Actions | None = None
    """Buttons on each thing."""

    columns_property = "fields"
    chooses_fields = True
    prunable = ("fields[]", "filters[]", "actions[]", "sort", "title", "detail", "filters", "actions")


class BrowsableThings(Things):
    """The properties that `items` and `agenda` share."""

    filters: Annotated[list[FieldName], Field(max_length=6)] | None = None
    """Fields whose filters are in sight from the start."""
    detail: Child | None = None
    """Shown for a chosen row, bound to that row. An item if left out."""

    nested_properties = ("detail", "actions")
    openers = {"detail": ".things > li:first-child .things-row > button"}


class Items(BrowsableThings):
    """A list of things, such as issues or orders: linked title, state, who, amount and time. A row opens as an item."""

    type: Literal["items"]
    sort: Sort | None = None
    """The order at first."""

    rank = 21
    noun = "list of things"
    losses = {
        "openai": "Its rows can be copied, but not downloaded.",
        "outline": "A card for each of the first 50, with no detail and no controls.",
    }
    examples = [
        Example("Tickets", "Each field finds its place, and ids are left out.", {"type": "items"}, TICKETS),
    ]
