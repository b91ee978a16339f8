"""Arranges components so that every member of the data is shown once."""

from typing import Any

from genui.designer.metrics import grid_of, metrics_of_record, metrics_of_rows
from genui.designer.names import label_of
from genui.designer.shapes import Record, Rows, Scalar, Shape
from genui.designer.tables import column_of, example_of, lay_out_rows
from genui.field_notes import Notes
from genui.lookup import step_to
from genui.reading import describe_things, profile_rows

Node = dict[str, Any]

_MAX_SECTIONS = 6


def lay_out(shape: Shape, notes: Notes) -> Node | None:
    """The root component, or None if it would be no more than the standard view."""
    if shape.is_optional or not isinstance(shape, Record | Rows):
        return None
    if isinstance(shape, Rows):
        children = lay_out_rows(shape, {}, None, notes)
    elif _holds_things(shape, notes):
        return None
    elif _is_fixed(shape):
        children = _lay_out_members(shape, notes)
    else:
        children = [*grid_of(_key_metrics(shape, notes)), {"type": "auto"}]
    return None if all(child["type"] == "auto" for child in children) else {"type": "stack", "children": children}


def _holds_things(record: Record, notes: Notes) -> bool:
    """Whether the record is a thing, or an envelope around things, which `auto` shows without their plumbing."""
    own = [{key: shape.example if isinstance(shape, Scalar) else None for key, shape in record.members.items()}]
    tables = [example_of(shape) for shape in record.members.values() if isinstance(shape, Rows)]
    return any(describe_things(rows, notes).may_be_things for rows in [own, *tables])


def _is_fixed(record: Record) -> bool:
    """Whether binding to each member is sure to show all of every result, and to miss none."""
    shapes = record.members.values()
    is_small = sum(not isinstance(shape, Scalar) for shape in shapes) <= _MAX_SECTIONS
    return record.is_declared and is_small and not any(shape.is_optional for shape in shapes)


def _key_metrics(record: Record, notes: Notes) -> list[Node]:
    """The totals of the record's only table, or else the record's own numbers."""
    tables = {key: rows for key, rows in record.members.items() if isinstance(rows, Rows) and not rows.is_optional}
    if len(tables) == 1:
        [(key, rows)] = tables.items()
        if totals := metrics_of_rows(rows, profile_rows(example_of(rows), notes)):
            return [metric | _source(key) for metric in totals]
    return list(metrics_of_record(record, notes).values())


def _lay_out_members(record: Record, notes: Notes) -> list[Node]:
    scalars = {key: shape for key, shape in record.members.items() if isinstance(shape, Scalar)}
    sections = {key: shape for key, shape in record.members.items() if key not in scalars}
    metrics = metrics_of_record(record, notes)
    points = profile_rows([{key: shape.example for key, shape in scalars.items()}], notes).points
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
            children += lay_out_rows(shape, _source(key), title if len(sections) > 1 or metrics else None, notes)
        else:
            children.append({"type": "auto", "title": title} | _source(key))
    return children


def _source(key: str) -> Node:
    return {"from": step_to(key)}
