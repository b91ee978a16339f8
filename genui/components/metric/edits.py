from typing import Annotated, Literal

from pydantic import Field

from genui.components.properties import SCALES, Aggregate, Currency, FieldName, Format, Label, Scale
from genui.designer.names import label_of
from genui.edits.adding import AddFigure, From, bound_to, insert_among_metrics, require_measure, source_with
from genui.edits.base import Edit, Inside, Target, one_of
from genui.edits.context import Json
from genui.edits.errors import EditError
from genui.edits.settings import FORMAT_KEYS, format_of, require_scale
from genui.edits.sources import Source
from genui.edits.view import View

_AGGREGATE_WORDS = {"sum": "Total", "average": "Average", "min": "Lowest", "max": "Highest"}
_WHAT_IS_SHOWN = ("from", "field", "aggregate", "over")


class AddMetric(AddFigure):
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
    inside: Inside | None = None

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
        for place in view.places("metric"):
            if not place.base and all(place.node.get(key) == metric.get(key) for key in _WHAT_IS_SHOWN):
                if format_of(given) not in (None, format_of(place.node)):
                    place.replace_with({key: value for key, value in place.node.items() if key not in FORMAT_KEYS})
                place.node.update(given)
                return
        insert_among_metrics(view, metric)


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
        if "against" in place.node and field == place.node.get("field"):
            kept |= {"against", "good"}
        metric = _metric(view, view.source_of(place), field, self.aggregate)
        place.replace_with(metric | {key: place.node[key] for key in kept & place.node.keys()})


class ShowChange(Edit):
    """Shows how a metric changed: against an earlier field, or else the latest row against the one before."""

    rank = 45
    is_common = False
    works_on = ("metric",)
    op: Literal["show_change"]
    against: Annotated[FieldName, one_of("value")] | None = None
    over: Annotated[FieldName, one_of("axis")] | None = None
    good: Literal["up", "down"] | None = None
    target: Target | None = None

    def apply(self, view: View) -> None:
        place = view.choose(self.target, self.works_on)
        node, source = place.node, view.source_of(place)
        if "field" not in node or node.get("aggregate") == "count":
            raise EditError("Only a metric of a field can show its change, and a count cannot.")
        wanted = {key: view.context.field(name, source) for key, name in self.given("against", "over").items()}
        if not (wanted or node.keys() & {"against", "over"}):
            wanted["over"] = _time_of(source)
        for field in filter(None, (node["field"], wanted.get("against"))):
            require_measure(view, field, source)
        if "over" in wanted:
            node.pop("against", None)
            if node.pop("aggregate", None):  # Its label, such as "Total revenue", named the aggregate.
                node["label"] = view.fields.get(node["field"], {}).get("label") or label_of(node["field"])
        node.update(wanted | self.given("good"))


class RemoveChange(Edit):
    """Stops showing a metric's change."""

    rank = 45
    is_common = False
    works_on = ("metric",)
    op: Literal["remove_change"]
    target: Target | None = None

    @classmethod
    def is_offered(cls, view: View) -> bool:
        return any(place.node.keys() & {"against", "over"} for place in view.places("metric"))

    def apply(self, view: View) -> None:
        place = view.choose(self.target, self.works_on)
        node = {key: value for key, value in place.node.items() if key not in ("against", "over", "good")}
        if "over" in place.node:  # Without an order no row is the latest, so the rows are combined.
            node |= _metric(view, view.source_of(place), node["field"], None if view.source_of(place) else "sum")
        place.replace_with(node)


def _time_of(source: Source | None) -> str:
    if not (source and source.is_rows and (times := source.fields_of_kind("date", "year"))):
        raise EditError('The data has no dated rows. Say in "against" which field holds the earlier value.')
    return times[0]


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
