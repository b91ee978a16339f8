from collections.abc import Callable, Sequence
from typing import Any, Literal

from pydantic import Field

from genui.components.base import Node, Properties
from genui.components.examples import METRICS, ORDERS, Example
from genui.components.properties import AGGREGATE_NOUNS, Aggregate, FieldName, Formatted, Label, Pointer


class _Value(Node):
    label: Label
    """What the value is."""
    source: Pointer | None = Field(None, alias="from")
    """Where its data is."""
    field: FieldName | None = None
    """The field that holds the value."""
    aggregate: Aggregate | None = None
    """How to make one value of many rows, for each currency or unit. A count needs no field."""


class Metric(Formatted, _Value):
    """One prominent value: a field of a record, or an aggregate of rows."""

    type: Literal["metric"]

    rank = 50
    template_properties = ("label",)
    examples = [Example("Revenue", "A sum, in the currency of its rows.", METRICS[1], ORDERS)]

    @classmethod
    def describe(cls, node: Properties, name: str, quote: Callable[[Any], str]) -> str:
        aggregate, field = node.get("aggregate"), quote(node["field"]) if "field" in node else ""
        if aggregate == "count":
            return f"{name}, which counts the rows" + (field and f" that have {field}")
        if aggregate:
            return f"{name}, which shows the {AGGREGATE_NOUNS[aggregate]} of {field or 'its values'}"
        return name + (field and f", which shows {field}")

    @classmethod
    def fields_drawn(cls, node: Properties, measures: Sequence[str]) -> list[str]:
        return [node["field"]] if "field" in node and node.get("aggregate") != "count" else []
