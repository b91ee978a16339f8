from collections.abc import Sequence
from typing import Literal

from pydantic import Field

from genui.components.base import Node, Properties
from genui.components.examples import DAILY_VISITS, Example
from genui.components.properties import Conditions, FieldName, Formatted, Label, Pointer


class _Series(Node):
    label: Label | None = None
    """What the values are. If left out, the field's label."""
    source: Pointer | None = Field(None, alias="from")
    """Where its data is."""
    where: Conditions | None = None
    """Keeps only the rows for which this holds."""
    field: FieldName | None = None
    """The field that holds the values. A list of numbers needs none."""
    over: FieldName | None = None
    """The field that orders the rows. If left out, their first date, or else they keep their order."""


class Sparkline(Formatted, _Series):
    """The latest value of a series, over a small line of all its values. A missing value leaves a gap."""

    type: Literal["sparkline"]

    rank = 51
    template_properties = ("label",)
    property_nouns = {"over": "order"}
    losses = {"outline": "The latest value, and the first, lowest and highest in words."}
    examples = [
        Example("Visits", "A field of rows, by their date.", {"type": "sparkline", "field": "visits"}, DAILY_VISITS),
        Example(
            "Response time",
            "A list of numbers, with a gap.",
            {"type": "sparkline", "from": "/latency_ms"},
            {"latency_ms": [212, 198, 240, 231, None, 305, 262, 219, 204]},
        ),
    ]

    @classmethod
    def fields_drawn(cls, node: Properties, measures: Sequence[str]) -> list[str]:
        return [node["field"]] if "field" in node else []
