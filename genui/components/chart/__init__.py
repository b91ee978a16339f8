from collections.abc import Callable, Sequence
from typing import Annotated, Any, Literal

from pydantic import Field

from genui.components.base import DataNode, Properties
from genui.components.chart.examples import EXAMPLES
from genui.components.properties import AGGREGATE_NOUNS, Aggregate, FieldName

Bucket = Literal["minute", "hour", "day", "week", "month", "quarter", "year"]


class Chart(DataNode):
    """Rows as a chart. What is left out is chosen from the data."""

    type: Literal["chart"]
    kind: Literal["line", "area", "bar", "scatter", "donut"] | None = None
    """How the values are drawn."""
    x: FieldName | None = None
    """The field along the bottom, or that names the slices."""
    y: Annotated[list[FieldName], Field(min_length=1, max_length=8)] | None = None
    """The fields to measure. An identifier cannot be one."""
    group: FieldName | None = None
    """Draws one series for each value of this field."""
    aggregate: Aggregate | None = None
    """How rows that share an x are combined. If left out, amounts are summed and rates averaged. Count needs no y."""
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
        aggregate, words = node.get("aggregate"), [node.get("kind", ""), name]
        if aggregate == "count":
            words.append("of the number of rows")
        elif aggregate:
            words.append(f"of the {AGGREGATE_NOUNS[aggregate]} of {quote(node['y']) if 'y' in node else 'its values'}")
        elif "y" in node:
            words.append(f"of {quote(node['y'])}")
        if "x" in node:
            words.append(f"by {node['bucket']} of {quote(node['x'])}" if "bucket" in node else f"by {quote(node['x'])}")
        if "group" in node and node.get("kind") != "donut":
            words.append(f"for each {quote(node['group'])}")
        return " ".join(words).strip()

    @classmethod
    def fields_drawn(cls, node: Properties, measures: Sequence[str]) -> list[str]:
        values = [] if node.get("aggregate") == "count" else node.get("y", measures)
        return [*values, *filter(None, map(node.get, ("x", "group")))]
