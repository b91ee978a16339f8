"""Edits that add or change a chart, a metric or a map."""

from collections.abc import Sequence
from typing import Annotated, Literal

from pydantic import Field

from genui.designer.names import label_of
from genui.edits.base import OR_JUST_ONE, AnyField, Edit, RowField, Which, one_of
from genui.edits.context import Json
from genui.edits.errors import EditError
from genui.edits.sources import MEASURES, Source
from genui.edits.view import View
from genui.spec.base import Aggregate, Currency, FieldName, Format, Label, Pointer

_Kind = Literal["line", "area", "bar", "scatter", "donut"]
_Bucket = Annotated[Literal["minute", "hour", "day", "week", "month", "quarter", "year"], one_of("bucket")]
_Measure = Annotated[FieldName, one_of("measure")]
_Measures = Annotated[list[_Measure], Field(min_length=1, max_length=8), OR_JUST_ONE]
_Group = Annotated[FieldName, one_of("group")]
_From = Annotated[Pointer, one_of("source")]

_CHART = ("kind", "x", "y", "bucket", "group", "aggregate", "stacked", "sort", "title")
_NO_NUMBERS = ("text", "status", "date", "link", "boolean", "nested")
_AGGREGATE_WORDS = {"sum": "Total", "average": "Average", "min": "Lowest", "max": "Highest"}


class AddChart(Edit):
    """Adds a chart of y by x. "bucket" gathers dates, "group" splits it into series, and a count needs no y."""

    op: Literal["add_chart"]
    kind: _Kind
    y: _Measures | None = None
    x: RowField
    bucket: _Bucket | None = None
    group: _Group | None = None
    aggregate: Aggregate | None = None
    stacked: bool | None = None
    sort: Literal["asc", "desc"] | None = None
    title: Label | None = None
    source: _From | None = Field(None, alias="from")

    def apply(self, view: View) -> None:
        source = _source_with(view, self.source, [self.x, *(self.y or ())], rows_only=True)
        counted = {} if self.y else {"aggregate": "count"}
        chart = _fit_chart(view, source, {"type": "chart"} | counted | self.given(*_CHART))
        _add_figure(view, chart | _from(source, self.source))


class ChangeChart(Edit):
    """Changes the chart that is there. Give only what changes."""

    works_on = ("chart",)
    op: Literal["change_chart"]
    kind: _Kind | None = None
    y: _Measures | None = None
    x: RowField | None = None
    bucket: _Bucket | None = None
    group: _Group | None = None
    aggregate: Aggregate | None = None
    stacked: bool | None = None
    sort: Literal["asc", "desc"] | None = None
    title: Label | None = None
    without: Literal["group", "bucket", "title"] | None = None
    target: Which | None = None

    def apply(self, view: View) -> None:
        if not view.places("chart"):
            raise EditError("The view has no chart to change. Add one.")
        place = view.showing(self.target, self.works_on, [name for name in (self.x, *(self.y or ())) if name])
        kept = {key: value for key, value in place.node.items() if key != self.without}
        if self.y and kept.get("aggregate") == "count":
            del kept["aggregate"]
        place.become(_fit_chart(view, view.source_of(place), kept | self.given(*_CHART)))


class AddMetric(Edit):
    """Adds one big number."""

    op: Literal["add_metric"]
    aggregate: Annotated[Aggregate, one_of("aggregate")] | None = None
    field: Annotated[FieldName, one_of("value")] | None = None
    label: Label | None = None
    format: Format | None = None
    currency: Currency | None = None
    source: _From | None = Field(None, alias="from")

    def apply(self, view: View) -> None:
        source = _source_with(view, self.source, [self.field] if self.field else [], rows_only=not self.field)
        metric = self._metric(view, source) | self.given("label", "format", "currency") | _from(source, self.source)
        metrics = [place for place in view.places("metric") if not place.base]
        for place in metrics:
            if all(place.node.get(key) == metric.get(key) for key in ("from", "field", "aggregate")):
                place.node.update(self.given("label", "format", "currency"))
                return
        if metrics:
            metrics[-1].siblings.insert(metrics[-1].index + 1, metric)
        else:
            view.top.insert(_after_introduction(view), {"type": "grid", "children": [metric]})

    def _metric(self, view: View, source: Source | None) -> Json:
        if self.field is None:
            if self.aggregate not in (None, "count"):
                raise EditError(f"Say which field to take the {self.aggregate} of.")
            return {"type": "metric", "label": "Count", "aggregate": "count"}
        field = view.context.field(self.field, source)
        aggregate = (self.aggregate or "sum" if source.is_rows else None) if source else self.aggregate
        label = label_of(field)
        if aggregate in _AGGREGATE_WORDS:
            _require_numbers(field, source)
            word = _AGGREGATE_WORDS[aggregate]
            label = label if label.startswith(word) else f"{word} {label.lower()}"
        return {"type": "metric", "label": label, "field": field} | ({"aggregate": aggregate} if aggregate else {})


class AddMap(Edit):
    """Adds a map. "label" is the field that names a marker."""

    op: Literal["add_map"]
    label: AnyField | None = None
    latitude: Annotated[FieldName, one_of("latitude")] | None = None
    longitude: Annotated[FieldName, one_of("longitude")] | None = None
    source: _From | None = Field(None, alias="from")

    def apply(self, view: View) -> None:
        given = self.given("latitude", "longitude", "label")
        placed = [each.pointer for each in view.context.sources or () if each.named("latitude")]
        source = _source_with(view, self.source or next(iter(placed), None), list(given.values()), rows_only=False)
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
            _add_figure(view, {"type": "map"} | _from(source, self.source) | found | fields)


def _source_with(view: View, pointer: str | None, fields: Sequence[str], *, rows_only: bool) -> Source | None:
    """The one at the pointer, or else the first that has the fields. None where the data is not known."""
    context = view.context
    if context.sources is None:
        return None
    sources = [each for each in context.sources if pointer in (None, each.pointer) and (each.is_rows or not rows_only)]
    if not sources:
        raise EditError(f"The data has no {'rows' if rows_only else 'fields'}{f' at {pointer}' if pointer else ''}.")
    return max(sources, key=lambda each: sum(context.find_field(field, each) is not None for field in fields))


def _from(source: Source | None, pointer: str | None) -> Json:
    pointer = source.pointer if source else pointer
    return {"from": pointer} if pointer else {}


def _require_numbers(field: str, source: Source | None) -> None:
    if source and source.fields[field].kind in _NO_NUMBERS:
        others = ", ".join(source.named(*MEASURES))
        raise EditError(f'"{field}" does not hold numbers.' + (f" These do: {others}." if others else ""))


def _fit_chart(view: View, source: Source | None, chart: Json) -> Json:
    """With its fields as the data spells them, and without what would have no effect."""
    if chart.get("aggregate") == "count":
        chart.pop("y", None)
    if source is None and view.context.sources is not None:
        return chart
    for key in chart.keys() & {"x", "group"}:
        chart[key] = view.context.field(chart[key], source)
    if "y" in chart:
        chart["y"] = list(dict.fromkeys(view.context.field(name, source) for name in chart["y"]))
        for name in chart["y"]:
            _require_numbers(name, source)
        if chart.get("x") in chart["y"]:
            raise EditError(f'"{chart["x"]}" cannot be both x and y.')
    if chart.get("group") == chart.get("x"):
        chart.pop("group", None)
    if source and "x" in chart and source.fields[chart["x"]].kind != "date":
        chart.pop("bucket", None)
    return chart


def _after_introduction(view: View) -> int:
    return next((index for index, node in enumerate(view.top) if node["type"] not in ("heading", "text")), 0)


def _add_figure(view: View, figure: Json) -> None:
    """Above the rows that it draws, unless the view has it already."""
    if any(place.node == figure for place in view.places()):
        return
    below = view.places("table", "cards", "list", "record", "auto")
    anchor = next((place for place in below if place.pointer == figure.get("from", "")), next(iter(below), None))
    view.top.insert(anchor.lineage[0].index if anchor else len(view.top), figure)
