"""Adds key metrics, and what the schema says of each column, to the components that `auto` chooses for rows."""

from typing import Any

from genui.designer.metrics import grid_of, metrics_of_rows
from genui.designer.names import words_of
from genui.designer.shapes import Rows, Scalar, Shape
from genui.field_notes import Notes
from genui.reading import Profile, auto_components, describe_things, profile_rows

Node = dict[str, Any]

_MAX_FILTERS = 2
_FEW_ROWS = 3


def lay_out_rows(rows: Rows, source: Node, title: str | None, notes: Notes) -> list[Node]:
    """`source` holds the rows' "from". Rows under a title of their own are one table of several, and get no metrics."""
    example, place = example_of(rows), source | {"title": title}
    if describe_things(example, notes).may_be_things:
        # A total over one page of issues or payments says little, and `auto` lists things better than a table would.
        return [{"type": "auto"} | place]
    profile = profile_rows(example, notes)
    metrics = [] if title else grid_of([metric | source for metric in metrics_of_rows(rows, profile)])
    match auto_components([example], notes):
        case [figure, table] if _holds_for_other_results(figure, rows, profile):
            return [*metrics, _axes(figure, profile) | figure | place, _table(rows, profile) | table | source]
        case [*_, {"type": "table"} as table] if _is_plain_table(rows, profile):
            return [*metrics, _table(rows, profile) | table | {"pageSize": None} | place]
    return [*metrics, {"type": "auto"} | place]


def example_of(rows: Rows) -> list[dict[str, Any]]:
    """The longest sample. With none, made-up rows of the declared types, whose columns can be judged by name."""
    columns = rows.row.members
    stand_ins = [{key: _stand_in(shape, step) for key, shape in columns.items()} for step in range(_FEW_ROWS)]
    return max(rows.samples, key=len, default=stand_ins)


def _is_plain_table(rows: Rows, profile: Profile) -> bool:
    """False if too little is known to fix on a table, so that `auto` should choose anew for each result."""
    columns = rows.row.members
    if len(columns) < 2 or "children" in columns:
        return False
    if rows.samples:
        return any(len(sample) > _FEW_ROWS for sample in rows.samples)
    may_hold_position = any(not isinstance(shape, Scalar) and _is_place(key) for key, shape in columns.items())
    return not may_hold_position and not profile.measures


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


def _holds_for_other_results(figure: Node, rows: Rows, profile: Profile) -> bool:
    """Made-up rows are evenly spaced and all different, so only dates with nothing but numbers are surely a series."""
    is_series = profile.series and all(column["kind"] == "date" or column["combines"] for column in profile.columns)
    return bool(rows.samples or figure["type"] == "map" or is_series)


def _axes(figure: Node, profile: Profile) -> Node:
    """Names the fields that the figure would otherwise choose anew for each result."""
    axes = profile.series or profile.comparison
    if figure["type"] == "map" or "x" in figure or not axes:
        return profile.points or {}
    return {"kind": "line" if profile.series else "bar", **axes, "y": axes["y"][:1]}


def _table(rows: Rows, profile: Profile) -> Node:
    kinds = {column["key"]: column["kind"] for column in profile.columns}
    sure = {key: shape for key, shape in rows.row.members.items() if not shape.is_optional}
    statuses = [key for key, shape in sure.items() if _is_status(shape, kinds.get(key))]
    table: Node = {"filters": statuses[:_MAX_FILTERS] or None}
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
