from typing import Literal

from pydantic import Field

from genui.components.base import Node
from genui.components.examples import METRICS, ORDERS, Example
from genui.components.properties import Aggregate, FieldName, Formatted, Label, Pointer


class _Value(Node):
    label: Label
    """What the value is."""
    source: Pointer | None = Field(None, alias="from")
    """Where its data is."""
    field: FieldName | None = None
    """The field that holds the value."""
    aggregate: Aggregate | None = None
    """How to make one value of many rows. A count needs no field."""


class Metric(Formatted, _Value):
    """One prominent value: a field of a record, or an aggregate of rows."""

    type: Literal["metric"]

    rank = 50
    template_properties = ("label",)
    examples = [Example("Revenue", "A sum, in the currency of its rows.", METRICS[1], ORDERS)]
