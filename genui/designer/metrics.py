"""The few numbers that deserve to stand above the rest."""

from typing import Any

from genui.designer.names import label_of, words_of
from genui.designer.shapes import Record, Rows, Scalar
from genui.reading import Profile, profile_rows

Node = dict[str, Any]

MEASURES = ("money", "number", "percent")

_MAX_METRICS = 4
_PAGING = frozenset({"page", "pages", "limit", "offset", "cursor", "size", "number", "ttl", "timeout", "status", "ms"})
# A sum means something for these, and nothing for a price, a temperature or a balance.
_ADDITIVE = frozenset(
    {"amount", "revenue", "sales", "spend", "spent", "cost", "profit", "total", "count", "quantity", "orders"}
    | {"visits", "views", "clicks", "downloads", "requests", "errors", "signups"}
)
_NOT_ADDITIVE = frozenset(
    {"avg", "average", "mean", "median", "min", "max", "per", "rate", "unit", "cumulative", "running"}
)


def grid_of(metrics: list[Node]) -> list[Node]:
    return [{"type": "grid", "children": metrics}] if metrics else []


def metrics_of_record(record: Record) -> dict[str, Node]:
    """By key. A record with many numbers has no key ones."""
    scalars = {
        key: shape for key, shape in record.members.items() if isinstance(shape, Scalar) and not shape.is_optional
    }
    columns = profile_rows([{key: shape.example for key, shape in scalars.items()}]).columns
    keys = [column["key"] for column in columns if column["kind"] in MEASURES]
    keys = [key for key in keys if _PAGING.isdisjoint(words_of(key))]
    if len(keys) > _MAX_METRICS:
        return {}
    return {key: {"type": "metric", "label": scalars[key].label or label_of(key), "field": key} for key in keys}


def metrics_of_rows(rows: Rows, profile: Profile) -> list[Node]:
    """Totals of what adds up, and averages of the other readings of a time series."""
    columns = rows.row.members
    # Amounts in several currencies do not add up, and a row of totals would count twice.
    has_totals = any(str(cell).lower() == "total" for sample in rows.samples for cell in sample[-1].values())
    if has_totals or any("currency" in words_of(key) for key in columns):
        return []
    is_series = profile.series is not None and "group" not in profile.series and bool(rows.samples)
    metrics = []
    for column in profile.columns:
        key, words = column["key"], words_of(column["key"])
        if column["kind"] not in MEASURES or columns[key].is_optional or not _NOT_ADDITIVE.isdisjoint(words):
            continue
        name = columns[key].label or label_of(key)
        noun = name if name[1:2].isupper() else name[0].lower() + name[1:]
        if column["kind"] != "percent" and not _ADDITIVE.isdisjoint(words):
            label = name if "total" in words else f"Total {noun}"
            metrics.append({"type": "metric", "label": label, "field": key, "aggregate": "sum"})
        elif is_series:
            metrics.append({"type": "metric", "label": f"Average {noun}", "field": key, "aggregate": "average"})
    return metrics[:_MAX_METRICS]
