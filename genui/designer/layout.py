"""Arranges components so that every member of the data is shown once."""

from typing import Any

from genui.designer.metrics import grid_of, metrics_of_record, metrics_of_rows
from genui.designer.names import label_of
from genui.designer.shapes import Record, Rows, Scalar, Shape
from genui.designer.tables import column_of, lay_out_rows, profile_of
from genui.reading import profile_rows

Node = dict[str, Any]

_MAX_SECTIONS = 6


def lay_out(shape: Shape) -> Node | None:
    """The root component, or None if it would be no more than the standard view."""
    children = []
    if isinstance(shape, Rows) and not shape.is_optional:
        children = lay_out_rows(shape, {}, None)
    elif isinstance(shape, Record) and not shape.is_optional:
        children = _lay_out_members(shape) if _is_fixed(shape) else _lay_out_whole(shape)
    return None if all(child["type"] == "auto" for child in children) else {"type": "stack", "children": children}


def _is_fixed(record: Record) -> bool:
    """Whether binding to each member is sure to show all of every result, and to miss none."""
    shapes = record.members.values()
    is_small = sum(not isinstance(shape, Scalar) for shape in shapes) <= _MAX_SECTIONS
    return record.is_declared and is_small and not any(shape.is_optional for shape in shapes)


def _lay_out_whole(record: Record) -> list[Node]:
    """Key metrics, above whatever the view makes of the whole."""
    tables = {key: rows for key, rows in record.members.items() if isinstance(rows, Rows)}
    metrics = list(metrics_of_record(record).values())
    if len(tables) == 1 and not metrics:
        [(key, rows)] = tables.items()
        metrics = [] if rows.is_optional else [each | _source(key) for each in metrics_of_rows(rows, profile_of(rows))]
    return [*grid_of(metrics), {"type": "auto"}]


def _lay_out_members(record: Record) -> list[Node]:
    scalars = {key: shape for key, shape in record.members.items() if isinstance(shape, Scalar)}
    sections = {key: shape for key, shape in record.members.items() if key not in scalars}
    metrics = metrics_of_record(record)
    points = profile_rows([{key: shape.example for key, shape in scalars.items()}]).points
    has_tables = any(isinstance(shape, Rows) for shape in sections.values())
    if not (metrics or points or has_tables or any(shape.label or shape.format for shape in scalars.values())):
        return []

    children = grid_of(list(metrics.values()))
    if points:
        children.append({"type": "map", **points})
    if fields := [column_of(key, shape) for key, shape in scalars.items() if key not in metrics]:
        children.append({"type": "record", "fields": fields})
    for key, shape in sections.items():
        title = shape.label or label_of(key)
        if isinstance(shape, Rows):
            children += lay_out_rows(shape, _source(key), title if len(sections) > 1 or metrics else None)
        else:
            children.append({"type": "auto", "title": title} | _source(key))
    return children


def _source(key: str) -> Node:
    return {"from": "/" + key.replace("~", "~0").replace("/", "~1")}
