from collections.abc import Callable
from typing import Annotated, Any, Literal

from pydantic import Field

from genui.components.base import DataNode, Properties
from genui.components.chart.examples import EXAMPLES
from genui.components.properties import Aggregate, FieldName

Bucket = Literal["minute", "hour", "day", "week", "month", "quarter", "year"]


class Chart(DataNode):
    """Rows as a chart. What is left out is chosen from the data."""

    type: Literal["chart"]
    kind: Literal["line", "area", "bar", "scatter", "donut"] | None = None
    """How the values are drawn."""
    x: FieldName | None = None
    """The field along the bottom, or that names the slices."""
    y: Annotated[list[FieldName], Field(min_length=1, max_length=8)] | None = None
    """The fields to measure."""
    group: FieldName | None = None
    """Draws one series for each value of this field."""
    aggregate: Aggregate | None = None
    """How rows that share an x are combined. Summed if left out; count needs no y."""
    bucket: Bucket | None = None
    """Gathers the dates in x into periods, as in "revenue by week"."""
    stacked: bool | None = None
    """Stacks bars or areas. If left out, groups that add up are stacked."""
    sort: Literal["asc", "desc"] | None = None
    """Orders named categories by their value."""

    rank = 30
    # Without its "x" or "y", a chart would show something else.
    prunable = ("y[]", "sort", "group", "bucket", "title")
    losses = {"outline": "A table of its first 50 points."}
    property_nouns = {"bucket": "period", "group": "series", "x": "axis", "y": "values"}
    examples = EXAMPLES

    @classmethod
    def describe(cls, node: Properties, name: str, quote: Callable[[Any], str]) -> str:
        axes = [f"{word} {quote(node[key])}" for word, key in [("of", "y"), ("by", "x")] if key in node]
        return " ".join([node.get("kind", ""), name, *axes]).strip()
