from collections.abc import Callable, Sequence
from typing import Any, Literal, Self

from pydantic import Field, model_validator

from genui.components.base import Node, Properties
from genui.components.examples import DAILY_VISITS, METRICS, ORDERS, Example
from genui.components.properties import AGGREGATE_NOUNS, Aggregate, Conditions, FieldName, Formatted, Label, Pointer


class _Value(Node):
    label: Label
    """What the value is."""
    source: Pointer | None = Field(None, alias="from")
    """Where its data is."""
    where: Conditions | None = None
    """Keeps only the rows for which this holds."""
    field: FieldName | None = None
    """The field that holds the value."""
    aggregate: Aggregate | None = None
    """How to make one value of many rows, for each currency or unit. A count needs no field."""
    against: FieldName | None = None
    """A field that holds an earlier value or a target. The change from that value is shown."""
    over: FieldName | None = None
    """In place of aggregate, the field that orders a series. Shows the latest value and its change."""
    good: Literal["up", "down"] | None = None
    """Which way of changing is good. If left out, a change is neutral."""


class Metric(Formatted, _Value):
    """One prominent value: a field of a record, an aggregate of rows or the latest of a series, with its change."""

    type: Literal["metric"]

    rank = 50
    template_properties = ("label",)
    property_nouns = {"against": "comparison", "over": "order", "good": "good direction"}
    examples = [
        Example("Revenue", "A sum, in the currency of its rows.", METRICS[1], ORDERS),
        Example(
            "Visits today",
            "The latest row, with its change from the row before.",
            {"type": "metric", "label": "Visits", "field": "visits", "over": "day", "good": "up"},
            DAILY_VISITS,
        ),
    ]

    @model_validator(mode="after")
    def _change_has_two_values(self) -> Self:
        if self.over and self.aggregate:
            raise ValueError('"over" shows the latest row, so it does not go with "aggregate".')
        if (self.against or self.over) and (not self.field or self.aggregate == "count"):
            raise ValueError('"against" and "over" need a "field", and do not go with a count.')
        if self.good and not (self.against or self.over):
            raise ValueError('"good" judges a change, so it needs "against" or "over".')
        return self

    @classmethod
    def describe(cls, node: Properties, name: str, quote: Callable[[Any], str]) -> str:
        aggregate, field = node.get("aggregate"), quote(node["field"]) if "field" in node else ""
        if aggregate == "count":
            return f"{name}, which counts the rows" + (field and f" that have {field}")
        change = f" and its change from {quote(node['against'])}" if "against" in node else ""
        if aggregate:
            return f"{name}, which shows the {AGGREGATE_NOUNS[aggregate]} of {field or 'its values'}{change}"
        if "over" in node:
            return f"{name}, which shows the latest {field}{change or ' and its change'}"
        return name + (field and f", which shows {field}{change}")

    @classmethod
    def fields_drawn(cls, node: Properties, measures: Sequence[str]) -> list[str]:
        return [node[key] for key in ("field", "against") if key in node and node.get("aggregate") != "count"]
