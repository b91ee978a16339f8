from typing import Annotated, Literal

from pydantic import Field

from genui.spec.base import Bound, FieldName
from genui.spec.example import example


class Chart(Bound):
    """Rows as a chart. What is left out is chosen from the data."""

    type: Literal["chart"]
    kind: Literal["line", "area", "bar", "scatter", "donut"] | None = None
    """How the values are drawn."""
    x: FieldName | None = None
    """The field along the bottom, or that names the slices."""
    y: Annotated[list[FieldName], Field(min_length=1, max_length=12)] | None = None
    """The fields to measure."""
    group: FieldName | None = None
    """Draws one series for each value of this field."""


EXAMPLES = [
    example(
        "Daily visits",
        "A measure over time.",
        {"type": "chart", "kind": "line", "x": "day", "y": ["visits"]},
        [{"day": f"2026-03-{day:02}", "visits": 400 + day * 9 + day * 37 % 80} for day in range(1, 29)],
    ),
]
