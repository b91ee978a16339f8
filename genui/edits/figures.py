"""Edits that add a metric or a map, and what they share with those for charts."""

from collections.abc import Sequence
from typing import Annotated, Literal

from pydantic import Field

from genui.designer.names import label_of
from genui.edits.base import AnyField, Edit, Which, one_of
from genui.edits.context import Json
from genui.edits.errors import EditError
from genui.edits.sources import MEASURES, Source
from genui.edits.view import View
from genui.spec.base import Aggregate, Currency, FieldName, Format, Label, Pointer

From = Annotated[Pointer, one_of("source")]

_NO_NUMBERS = ("text", "status", "date", "link", "boolean", "nested")
_AGGREGATE_WORDS = {"sum": "Total", "average": "Average", "min": "Lowest", "max": "Highest"}


class AddMetric(Edit):
    """Adds one big number."""

    op: Literal["add_metric"]
    aggregate: Annotated[Aggregate, one_of("aggregate")] | None = None
    field: Annotated[FieldName, one_of("value")] | None = None
    label: Label | None = None
    format: Format | None = None
    currency: Currency | None = None
    source: From | None = Field(None, alias="from")

    def apply(self, view: View) -> None:
        source = source_with(view, self.source, [self.field] if self.field else [], rows_only=not self.field)
        metric = _metric(view, source, self.field, self.aggregate) | bound_to(source, self.source)
        metric |= self.given("label", "format", "currency")
        metrics = [place for place in view.places("metric") if not place.base]
        for place in metrics:
            if all(place.node.get(key) == metric.get(key) for key in ("from", "field", "aggregate")):
                place.node.update(self.given("label", "format", "currency"))
                return
        if metrics:
            metrics[-1].siblings.insert(metrics[-1].index + 1, metric)
        else:
            view.top.insert(_after_introduction(view), {"type": "grid", "children": [metric]})


class SetMetric(Edit):
    """Changes what one that is there works out."""

    works_on = ("metric",)
    op: Literal["set_metric"]
    aggregate: Annotated[Aggregate, one_of("aggregate")]
    field: Annotated[FieldName, one_of("measure")] | None = None
    target: Which | None = None

    def apply(self, view: View) -> None:
        place = view.showing(self.target, self.works_on)
        field = None if self.aggregate == "count" else self.field or place.node.get("field")
        kept = {"from", "format", "currency"} if field == place.node.get("field") else {"from"}
        metric = _metric(view, view.source_of(place), field, self.aggregate)
        place.become(metric | {key: place.node[key] for key in kept & place.node.keys()})


class AddMap(Edit):
    """Adds a map. "label" is the field that names a marker."""

    op: Literal["add_map"]
    label: AnyField | None = None
    latitude: Annotated[FieldName, one_of("latitude")] | None = None
    longitude: Annotated[FieldName, one_of("longitude")] | None = None
    below: bool | None = None
    source: From | None = Field(None, alias="from")

    def apply(self, view: View) -> None:
        given = self.given("latitude", "longitude", "label")
        placed = [each.pointer for each in view.context.sources or () if each.named("latitude")]
        source = source_with(view, self.source or next(iter(placed), None), list(given.values()), rows_only=False)
        fields = {key: view.context.field(name, source) for key, name in given.items()}
        if source:
            for axis in ("latitude", "longitude"):
                if axis not in fields and not source.named(axis):
                    raise EditError(f"The data has no {axis}, so it cannot be put on a map.")
        pointer = source.pointer if source else self.source or ""
        if existing := next((place for place in view.places("map") if place.pointer == pointer), None):
            existing.node.update(fields)
        else:
            found = {axis: source.named(axis)[0] for axis in ("latitude", "longitude") if source and source.named(axis)}
            figure = {"type": "map"} | bound_to(source, self.source) | found | fields
            add_figure(view, figure, below=bool(self.below))


def _metric(view: View, source: Source | None, name: str | None, aggregate: str | None) -> Json:
    if name is None:
        if aggregate not in (None, "count"):
            raise EditError(f"Say which field to take the {aggregate} of.")
        return {"type": "metric", "label": "Count", "aggregate": "count"}
    field = view.context.field(name, source)
    if source:
        aggregate = aggregate or "sum" if source.is_rows else None
    label = label_of(field)
    if aggregate in _AGGREGATE_WORDS:
        require_numbers(field, source)
        word = _AGGREGATE_WORDS[aggregate]
        label = label if label.startswith(word) else f"{word} {label.lower()}"
    return {"type": "metric", "label": label, "field": field} | ({"aggregate": aggregate} if aggregate else {})


def source_with(view: View, pointer: str | None, fields: Sequence[str], *, rows_only: bool) -> Source | None:
    """The one at the pointer, or else the first that has the fields. None where the data is not known."""
    context = view.context
    if context.sources is None:
        return None
    sources = [each for each in context.sources if pointer in (None, each.pointer) and (each.is_rows or not rows_only)]
    if not sources:
        raise EditError(f"The data has no {'rows' if rows_only else 'fields'}{f' at {pointer}' if pointer else ''}.")
    return max(sources, key=lambda each: sum(context.find_field(field, each) is not None for field in fields))


def bound_to(source: Source | None, pointer: str | None) -> Json:
    pointer = source.pointer if source else pointer
    return {"from": pointer} if pointer else {}


def require_numbers(field: str, source: Source | None) -> None:
    if source and source.fields[field].kind in _NO_NUMBERS:
        others = ", ".join(source.named(*MEASURES))
        raise EditError(f'"{field}" does not hold numbers.' + (f" These do: {others}." if others else ""))


def _after_introduction(view: View) -> int:
    return next((index for index, node in enumerate(view.top) if node["type"] not in ("heading", "text")), 0)


def add_figure(view: View, figure: Json, *, below: bool = False) -> None:
    """Above or below the rows that it draws, unless the view has it already."""
    if any(place.node == figure for place in view.places()):
        return
    rows = view.places("table", "cards", "list", "record", "auto")
    anchor = next((place for place in rows if place.pointer == figure.get("from", "")), next(iter(rows), None))
    view.top.insert(anchor.lineage[0].index + below if anchor else len(view.top), figure)
