from typing import Annotated, Literal

from pydantic import Field

from genui.components.properties import SCALES, Aggregate, Currency, FieldName, Format, Label, Scale
from genui.designer.names import label_of
from genui.edits.adding import From, bound_to, require_measure, source_with
from genui.edits.base import Edit, Target, one_of
from genui.edits.context import Json
from genui.edits.errors import EditError
from genui.edits.settings import FORMAT_KEYS, format_of, require_scale
from genui.edits.sources import Source
from genui.edits.view import View

_AGGREGATE_WORDS = {"sum": "Total", "average": "Average", "min": "Lowest", "max": "Highest"}


class AddMetric(Edit):
    """Adds one big number."""

    rank = 40
    op: Literal["add_metric"]
    aggregate: Annotated[Aggregate, one_of("aggregate")] | None = None
    field: Annotated[FieldName, one_of("value")] | None = None
    label: Label | None = None
    format: Format | None = None
    currency: Currency | None = None
    scale: Scale | None = None
    source: From | None = Field(None, alias="from")

    @classmethod
    def is_offered(cls, view: View) -> bool:
        return view.context.sources is None or bool(view.context.sources)

    def apply(self, view: View) -> None:
        source = source_with(view, self.source, [self.field] if self.field else [], rows_only=not self.field)
        metric = _metric(view, source, self.field, self.aggregate) | bound_to(source, self.source)
        given = self.given("label", "format", "currency")
        if format_of(given) in SCALES:  # A small model fills in options that have no effect.
            given |= self.given("scale")
        if "field" in metric and metric.get("aggregate") != "count":
            in_view = view.fields.get(metric["field"], {})
            require_scale(metric["field"], source, (in_view if format_of(in_view) == format_of(given) else {}) | given)
        metric |= given
        metrics = [place for place in view.places("metric") if not place.base]
        for place in metrics:
            if all(place.node.get(key) == metric.get(key) for key in ("from", "field", "aggregate")):
                if format_of(given) not in (None, format_of(place.node)):
                    place.replace_with({key: value for key, value in place.node.items() if key not in FORMAT_KEYS})
                place.node.update(given)
                return
        if metrics:
            metrics[-1].siblings.insert(metrics[-1].index + 1, metric)
        else:
            view.top.insert(_after_introduction(view), {"type": "grid", "children": [metric]})


class SetMetric(Edit):
    """Changes what one that is there works out."""

    rank = 40
    works_on = ("metric",)
    op: Literal["set_metric"]
    aggregate: Annotated[Aggregate, one_of("aggregate")]
    field: Annotated[FieldName, one_of("measure")] | None = None
    target: Target | None = None

    def apply(self, view: View) -> None:
        place = view.choose(self.target, self.works_on)
        field = None if self.aggregate == "count" else self.field or place.node.get("field")
        kept = {"from", *FORMAT_KEYS} if field == place.node.get("field") else {"from"}
        metric = _metric(view, view.source_of(place), field, self.aggregate)
        place.replace_with(metric | {key: place.node[key] for key in kept & place.node.keys()})


def _metric(view: View, source: Source | None, name: str | None, aggregate: str | None) -> Json:
    if name is None:
        if aggregate not in (None, "count"):
            raise EditError(f"Say which field to take the {aggregate} of.")
        return {"type": "metric", "label": "Count", "aggregate": "count"}
    field = view.context.field(name, source)
    if source:
        aggregate = aggregate or view.meaning_of(field, source).combines or "sum" if source.is_rows else None
    label = view.fields.get(field, {}).get("label") or label_of(field)
    if aggregate in _AGGREGATE_WORDS:
        require_measure(view, field, source, any_number=aggregate in ("min", "max"))
        word = _AGGREGATE_WORDS[aggregate]
        label = label if label.startswith(word) else f"{word} {label.lower()}"
    return {"type": "metric", "label": label, "field": field} | ({"aggregate": aggregate} if aggregate else {})


def _after_introduction(view: View) -> int:
    return next((index for index, node in enumerate(view.top) if node["type"] not in ("heading", "text")), 0)
