from datetime import date, timedelta
from typing import Annotated, Literal

from pydantic import Field

from genui.spec.base import Aggregate, Bound, FieldName
from genui.spec.example import example


class Chart(Bound):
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
    bucket: Literal["minute", "hour", "day", "week", "month", "quarter", "year"] | None = None
    """Gathers the dates in x into periods, as in "revenue by week"."""
    stacked: bool | None = None
    """Stacks bars or areas. If left out, groups that add up are stacked."""
    sort: Literal["asc", "desc"] | None = None
    """Orders named categories by their value."""


_DAYS = [date(2026, 3, 2) + timedelta(days) for days in range(56)]
_VISITS = [
    {"day": str(day), "visits": 400 + n * 6 + n * 37 % 80, "signups": 12 + n // 4 + n * 7 % 9}
    for n, day in enumerate(_DAYS)
]
_SALES = [
    {"day": str(day), "channel": channel, "revenue": base + n * 2.25 + n * base % 47}
    for n, day in enumerate(_DAYS)
    for channel, base in [("Web", 310), ("Shop", 190), ("Phone", 65)]
]
_PARCELS = [
    {"parcel": f"P-{100 + n}", "weight": 1 + n * 13 % 40 / 2, "cost": 4.25 + n * 13 % 40 * 0.75 + n * 7 % 6}
    for n in range(40)
]

EXAMPLES = [
    example(
        "Daily visits",
        "Measures over time. Those of unlike size each get a panel.",
        {"type": "chart", "kind": "line", "x": "day", "y": ["visits", "signups"]},
        _VISITS,
    ),
    example(
        "Weekly revenue",
        "Daily rows, summed by week and stacked by a field.",
        {"type": "chart", "kind": "bar", "x": "day", "y": ["revenue"], "bucket": "week", "group": "channel"},
        _SALES,
    ),
    example(
        "Daily revenue",
        "How the parts of a total change.",
        {"type": "chart", "kind": "area", "x": "day", "y": ["revenue"], "group": "channel"},
        _SALES,
    ),
    example(
        "Revenue by channel",
        "Shares of a total.",
        {"type": "chart", "kind": "donut", "x": "channel", "y": ["revenue"]},
        _SALES,
    ),
    example(
        "Shipping costs",
        "One measure against another.",
        {"type": "chart", "kind": "scatter", "x": "weight", "y": ["cost"]},
        _PARCELS,
    ),
]
