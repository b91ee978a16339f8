"""Rows as key metrics, a chart or map, and a table."""

from typing import Any

from genui.designer.metrics import grid_of, metrics_of_rows
from genui.designer.shapes import Rows, Scalar, Shape
from genui.reading import Profile, profile_rows

Node = dict[str, Any]

_MAX_FILTERS = 2
_STAND_IN_ROWS = 3


def lay_out_rows(rows: Rows, place: Node, *, with_metrics: bool) -> list[Node]:
    """`place` holds the "from" and "title" that say where the rows are."""
    profiles = [profile_rows(sample) for sample in rows.samples or [_stand_ins(rows)]]
    profile = max(zip(map(len, rows.samples or [[]]), profiles, strict=True), key=lambda pair: pair[0])[1]
    source = {key: place[key] for key in place.keys() & {"from"}}
    metrics = grid_of([metric | source for metric in metrics_of_rows(rows, profile)] if with_metrics else [])
    figure = _figure(rows, profile)
    if figure:
        return [*metrics, figure | place, _table(rows, profile) | source]
    # Whether other rows will be worth drawing shows only when they arrive.
    has_numbers = any(column["kind"] in {"number", "money", "percent"} for column in profile.columns)
    is_settled = not has_numbers or any(len(sample) > _STAND_IN_ROWS for sample in rows.samples)
    return [*metrics, (_table(rows, profile) if is_settled else {"type": "auto"}) | place]


def _stand_ins(rows: Rows) -> list[dict[str, Any]]:
    """Rows of the declared types, so that the profile can judge the columns by their names."""
    return [{key: _stand_in(shape, step) for key, shape in rows.columns.items()} for step in range(_STAND_IN_ROWS)]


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
    is_plain = all(column["kind"] in {"date", "number", "money", "percent"} for column in profile.columns)
    if profile.series and (rows.samples or is_plain):
        return {"type": "chart", "kind": "line", **profile.series, "y": profile.series["y"][:1]}
    if profile.comparison and rows.samples:
        return {"type": "chart", "kind": "bar", **profile.comparison, "y": profile.comparison["y"][:1]}
    return None


def _table(rows: Rows, profile: Profile) -> Node:
    kinds = {column["key"]: column["kind"] for column in profile.columns}
    table: Node = {"type": "table"}
    # Naming a column that a result lacks would be a misfit, and leaving one out would hide it.
    if all(key in kinds and not shape.is_optional for key, shape in rows.columns.items()):
        keys = sorted(rows.columns, key=lambda key: kinds[key] == "nested")
        table["columns"] = [column_of(key, rows.columns[key]) for key in keys]
    statuses = [
        key for key, shape in rows.columns.items() if not shape.is_optional and _is_status(shape, kinds.get(key))
    ]
    if statuses:
        table["filters"] = statuses[:_MAX_FILTERS]
    return table


def _is_status(shape: Shape, kind: str | None) -> bool:
    return kind == "status" or (isinstance(shape, Scalar) and shape.format == "status")


def column_of(key: str, shape: Shape) -> str | Node:
    """A field with the label and format that its schema gives. The view judges the others from each result."""
    details = {"label": shape.label, "format": shape.format if isinstance(shape, Scalar) else None}
    return {"field": key, **details} if any(details.values()) else key
