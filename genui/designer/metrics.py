"""The few numbers that deserve to stand above the rest."""

from typing import Any

from genui.designer.names import label_of, words_of
from genui.designer.shapes import Record, Rows, Scalar
from genui.field_notes import Notes
from genui.reading import Profile, profile_rows

Node = dict[str, Any]

_MAX_METRICS = 4
_PAGING = frozenset({"page", "pages", "limit", "offset", "cursor", "size", "number", "ttl", "timeout", "status", "ms"})


def grid_of(metrics: list[Node]) -> list[Node]:
    return [{"type": "grid", "children": metrics}] if metrics else []


def metrics_of_record(record: Record, notes: Notes) -> dict[str, Node]:
    """By key. A record with many numbers has no key ones."""
    scalars = {
        key: shape for key, shape in record.members.items() if isinstance(shape, Scalar) and not shape.is_optional
    }
    measures = profile_rows([{key: shape.example for key, shape in scalars.items()}], notes).measures
    keys = [column["key"] for column in measures if _PAGING.isdisjoint(words_of(column["key"]))]
    if len(keys) > _MAX_METRICS:
        return {}
    return {key: {"type": "metric", "label": scalars[key].label or label_of(key), "field": key} for key in keys}


def metrics_of_rows(rows: Rows, profile: Profile) -> list[Node]:
    """Totals of what adds up, and averages of the other readings of a time series."""
    columns = rows.row.members
    is_series = profile.series is not None and "group" not in profile.series and bool(rows.samples)
    metrics = []
    for column in profile.measures:
        key = column["key"]
        is_total = column["combines"] == "sum" and column["isKnownToAdd"]
        # A state is recorded when it changes, so the mean of its records is not its average over time.
        is_averaged = is_series and "state" not in words_of(key)
        if not columns[key].is_optional and (is_total or is_averaged):
            aggregate, word = ("sum", "Total") if is_total else ("average", "Average")
            name = columns[key].label or label_of(key)
            noun = name if name[1:2].isupper() else name[0].lower() + name[1:]
            label = name if word.lower() in words_of(name) else f"{word} {noun}"
            metrics.append({"type": "metric", "label": label, "field": key, "aggregate": aggregate})
    return metrics[:_MAX_METRICS]
