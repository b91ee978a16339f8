"""What a view chooses from the data where a spec is silent, judged with the view's own row profile."""

from collections.abc import Mapping
from typing import Any

from genui.reading import profile_rows

Rows = list[dict[str, Any]]


def rows_of(data: Any) -> Rows:
    items = data if isinstance(data, list) else [data]
    return items if all(isinstance(item, dict) for item in items) else []


def formats_of(rows: Rows) -> dict[str, str]:
    def format_of(column: Mapping[str, Any]) -> str:
        if column["kind"] == "date":
            return "datetime" if any(":" in str(row.get(column["key"])) for row in rows) else "date"
        return str(column["kind"]) if column["combines"] or column["kind"] in ("status", "link") else "text"

    return {column["key"]: format_of(column) for column in profile_rows(rows).columns}


def map_defaults(rows: Rows) -> dict[str, Any]:
    return profile_rows(rows).points or {}


def chart_defaults(chart: Mapping[str, Any], rows: Rows) -> dict[str, Any]:
    profile = profile_rows(rows)
    kinds = {column["key"]: column["kind"] for column in profile.columns}
    suggested = profile.series or profile.comparison or {}
    x = chart.get("x", suggested.get("x"))
    combines = {column["key"]: column["combines"] for column in profile.columns if column["combines"]}
    measures = [*suggested.get("y", []), *(column["key"] for column in profile.measures)]
    y = chart.get("y") or [key for key in measures if key != x][:1]
    is_plain_series = x == suggested.get("x") and not {"bucket", "aggregate"} & chart.keys()
    return {
        "kind": "line" if kinds.get(x) in ("date", "year") else "scatter" if x in combines else "bar",
        "x": x,
        "y": y,
        "group": suggested.get("group") if is_plain_series else None,
        "aggregate": combines.get(y[0], "sum") if y else "sum",
    }
