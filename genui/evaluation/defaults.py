"""What a view chooses from the data where a spec is silent, judged with the view's own row profile."""

from collections.abc import Mapping
from typing import Any

from genui.reading import profile_rows

Rows = list[dict[str, Any]]

_MEASURES = ("money", "number", "percent")


def rows_of(data: Any) -> Rows:
    items = data if isinstance(data, list) else [data]
    return items if all(isinstance(item, dict) for item in items) else []


def formats_of(rows: Rows) -> dict[str, str]:
    def format_of(key: str, kind: str) -> str:
        if kind == "date":
            return "datetime" if any(":" in str(row.get(key)) for row in rows) else "date"
        return kind if kind in (*_MEASURES, "status", "link") else "text"

    return {column["key"]: format_of(column["key"], column["kind"]) for column in profile_rows(rows).columns}


def implied_figure(rows: Rows) -> str | None:
    """The type of the component that `auto` draws above these rows."""
    profile = profile_rows(rows)
    return "map" if profile.points else "chart" if profile.series or profile.comparison else None


def map_defaults(rows: Rows) -> dict[str, Any]:
    return profile_rows(rows).points or {}


def chart_defaults(chart: Mapping[str, Any], rows: Rows) -> dict[str, Any]:
    profile = profile_rows(rows)
    kinds = {column["key"]: column["kind"] for column in profile.columns}
    suggested = profile.series or profile.comparison or {}
    x = chart.get("x", suggested.get("x"))
    measures = [*suggested.get("y", []), *(key for key, kind in kinds.items() if kind in _MEASURES)]
    is_plain_series = x == suggested.get("x") and not {"bucket", "aggregate"} & chart.keys()
    return {
        "kind": "line" if kinds.get(x) in ("date", "year") else "scatter" if kinds.get(x) in _MEASURES else "bar",
        "x": x,
        "y": [key for key in measures if key != x][:1],
        "group": suggested.get("group") if is_plain_series else None,
        "aggregate": "sum",
    }
