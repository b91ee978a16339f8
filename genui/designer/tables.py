"""Rows as key metrics, a chart or map, and a table."""

from typing import Any

from genui.designer.metrics import MEASURES, grid_of, metrics_of_rows
from genui.designer.names import words_of
from genui.designer.shapes import Rows, Scalar, Shape
from genui.reading import Profile, profile_rows

Node = dict[str, Any]

_MAX_FILTERS = 2
_FEW_ROWS = 3
_ROWS_BELOW_A_FIGURE = 10


def lay_out_rows(rows: Rows, source: Node, title: str | None) -> list[Node]:
    """`source` holds the rows' "from". Rows under a title of their own are one table of several, and get no metrics."""
    profile = profile_of(rows)
    place = source | {"title": title}
    metrics = [] if title else grid_of([metric | source for metric in metrics_of_rows(rows, profile)])
    if figure := _figure(rows, profile):
        return [*metrics, figure | place, _table(rows, profile) | source | {"pageSize": _ROWS_BELOW_A_FIGURE}]
    return [*metrics, (_table(rows, profile) if _is_plain_table(rows, profile) else {"type": "auto"}) | place]


def profile_of(rows: Rows) -> Profile:
    """That of the longest sample. With none, rows of the declared types let the profile judge columns by name."""
    columns = rows.row.members
    stand_ins = [{key: _stand_in(shape, step) for key, shape in columns.items()} for step in range(_FEW_ROWS)]
    return profile_rows(max(rows.samples, key=len, default=stand_ins))


def _is_plain_table(rows: Rows, profile: Profile) -> bool:
    """False where the view, which sees each result, may do better: with a list, a record, a tree or a chart."""
    columns = rows.row.members
    if len(columns) < 2 or "children" in columns:
        return False
    if rows.samples:
        return any(len(sample) > _FEW_ROWS for sample in rows.samples)
    may_hold_position = any(not isinstance(shape, Scalar) and _is_place(key) for key, shape in columns.items())
    return not may_hold_position and all(column["kind"] not in MEASURES for column in profile.columns)


def _is_place(key: str) -> bool:
    return not {"location", "position", "coordinates", "geometry", "geo", "point"}.isdisjoint(words_of(key))


def _stand_in(shape: Shape, step: int) -> object:
    if not isinstance(shape, Scalar):
        return []
    if shape.format in {"date", "datetime"}:
        return f"2000-01-0{step + 1}"
    if isinstance(shape.example, str):
        return f"{shape.example} {step}"
    return shape.example if isinstance(shape.example, bool) else shape.example + step


def _figure(rows: Rows, profile: Profile) -> Node | None:
    if profile.points:
        return {"type": "map", **profile.points}
    # Stand-ins are evenly spaced and all different. Only dates with nothing but numbers are sure to be a series.
    is_plain = all(column["kind"] in ("date", *MEASURES) for column in profile.columns)
    if profile.series and (rows.samples or is_plain):
        return {"type": "chart", "kind": "line", **profile.series, "y": profile.series["y"][:1]}
    if profile.comparison and rows.samples:
        return {"type": "chart", "kind": "bar", **profile.comparison, "y": profile.comparison["y"][:1]}
    return None


def _table(rows: Rows, profile: Profile) -> Node:
    kinds = {column["key"]: column["kind"] for column in profile.columns}
    sure = {key: shape for key, shape in rows.row.members.items() if not shape.is_optional}
    statuses = [key for key, shape in sure.items() if _is_status(shape, kinds.get(key))]
    table: Node = {"type": "table", "filters": statuses[:_MAX_FILTERS] or None}
    # Naming a column that a result lacks would be a misfit, and leaving one out would hide it.
    if rows.row.is_declared and sure.keys() == rows.row.members.keys():
        table["columns"] = [column_of(key, sure[key]) for key in sorted(sure, key=lambda key: kinds[key] == "nested")]
    return table


def _is_status(shape: Shape, kind: str | None) -> bool:
    return kind == "status" or (isinstance(shape, Scalar) and shape.format == "status")


def column_of(key: str, shape: Shape) -> str | Node:
    """A field with the label and format that its schema gives. The view judges the others from each result."""
    details = {"label": shape.label, "format": shape.format if isinstance(shape, Scalar) else None}
    return {"field": key, **details} if any(details.values()) else key
