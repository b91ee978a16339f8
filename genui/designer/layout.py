"""Arranges components so that every member of the data is shown once."""

from typing import Any

from genui.designer.metrics import grid_of, metrics_of_record
from genui.designer.names import label_of
from genui.designer.shapes import Record, Rows, Scalar, Shape
from genui.designer.tables import column_of, lay_out_rows
from genui.reading import profile_rows

Node = dict[str, Any]

_MAX_SECTIONS = 6


def lay_out(shape: Shape) -> Node | None:
    """The root component, or None if it would be no more than the standard view."""
    children = _lay_out(shape, {}) if not shape.is_optional else []
    if all(child["type"] == "auto" for child in children):
        return None
    return {"type": "stack", "children": children}


def _lay_out(shape: Shape, place: Node) -> list[Node]:
    if isinstance(shape, Rows):
        return lay_out_rows(shape, place, with_metrics="title" not in place)
    if isinstance(shape, Record) and not place:
        return _lay_out_record(shape)
    return [{"type": "auto", **place}]


def _lay_out_record(record: Record) -> list[Node]:
    scalars = {key: shape for key, shape in record.members.items() if isinstance(shape, Scalar)}
    sections = {key: shape for key, shape in record.members.items() if key not in scalars}
    metrics = metrics_of_record(record)
    top = grid_of(list(metrics.values()))
    # A binding to a member that is missing would be a misfit, so such a record is left for the view to arrange.
    if len(sections) > _MAX_SECTIONS or any(shape.is_optional for shape in record.members.values()):
        return [*top, {"type": "auto"}]
    if not sections and not metrics and not any(shape.label or shape.format for shape in scalars.values()):
        return [{"type": "auto"}]

    if points := profile_rows([{key: shape.example for key, shape in scalars.items()}]).points:
        top.append({"type": "map", **points})
    if fields := [column_of(key, shape) for key, shape in scalars.items() if key not in metrics]:
        top.append({"type": "record", "fields": fields})
    for key, shape in sections.items():
        place = {"from": "/" + key.replace("~", "~0").replace("/", "~1")}
        is_sole_table = len(sections) == 1 and isinstance(shape, Rows) and not metrics
        top += _lay_out(shape, place if is_sole_table else place | {"title": shape.label or label_of(key)})
    return top
