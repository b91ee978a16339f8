"""Edits that add or change a chart. Each has few options, because a small model fills in every option it is offered."""

from abc import abstractmethod
from typing import Annotated, Literal

from pydantic import Field

from genui.components.chart import Bucket
from genui.components.properties import Aggregate, FieldName, Label
from genui.edits.adding import From, bound_to, insert_beside_rows, require_measure, source_with
from genui.edits.base import ACCEPTS_ONE_ITEM, Edit, Inside, RowField, Target, one_of
from genui.edits.context import Json
from genui.edits.errors import EditError
from genui.edits.sources import Source
from genui.edits.view import View

_Kind = Literal["line", "area", "bar", "donut"]
_Order = Literal["asc", "desc"]
_Bucket = Annotated[Bucket, one_of("bucket")]
_Measure = Annotated[FieldName, one_of("measure")]
_Measures = Annotated[list[_Measure], Field(min_length=1, max_length=8), ACCEPTS_ONE_ITEM]
_Axis = Annotated[FieldName, one_of("axis")]
_Group = Annotated[FieldName, one_of("group")]


class AddChart(Edit):
    """Adds a chart of y by x. "bucket" gathers dates, and "group" splits it into series."""

    rank = 30
    op: Literal["add_chart"]
    kind: _Kind
    y: _Measures
    x: _Axis
    bucket: _Bucket | None = None
    group: _Group | None = None
    aggregate: Literal["sum", "average", "min", "max"] | None = None
    stacked: bool | None = None
    sort: _Order | None = None
    title: Label | None = None
    below: bool | None = None
    source: From | None = Field(None, alias="from")
    inside: Inside | None = None

    def apply(self, view: View) -> None:
        _add(view, self, self.given("kind", "x", "y", "bucket", "group", "aggregate", "stacked", "sort", "title"))


class AddCountChart(Edit):
    """Adds a chart of how many rows there are for each x."""

    rank = 30
    op: Literal["add_count_chart"]
    kind: _Kind
    x: _Axis
    bucket: _Bucket | None = None
    group: _Group | None = None
    stacked: bool | None = None
    sort: _Order | None = None
    title: Label | None = None
    below: bool | None = None
    source: From | None = Field(None, alias="from")
    inside: Inside | None = None

    def apply(self, view: View) -> None:
        given = self.given("kind", "x", "bucket", "group", "stacked", "sort", "title")
        _add(view, self, given | {"aggregate": "count"})


class AddScatterChart(Edit):
    """Adds a chart of one number against another."""

    rank = 30
    op: Literal["add_scatter_chart"]
    y: _Measure
    x: _Measure
    title: Label | None = None
    below: bool | None = None
    source: From | None = Field(None, alias="from")
    inside: Inside | None = None

    def apply(self, view: View) -> None:
        _add(view, self, {"kind": "scatter", "y": [self.y]} | self.given("x", "title"))


class ChartEdit(Edit):
    rank = 60
    works_on = ("chart",)

    @abstractmethod
    def changes(self, chart: Json) -> Json:
        """The chart's new properties. None clears one."""

    def apply(self, view: View) -> None:
        if not view.places("chart"):
            raise EditError("The view has no chart to change. Add one.")
        place = view.choose(self.given("target").get("target"), self.works_on, _fields_of(self.given("x", "y")))
        chart = {key: value for key, value in (place.node | self.changes(place.node)).items() if value is not None}
        place.replace_with(_fitted(view, view.source_of(place), chart))


class SetChartKind(ChartEdit):
    """Draws the chart that is there another way."""

    op: Literal["set_chart_kind"]
    kind: Literal[_Kind, "scatter"]
    stacked: bool | None = None
    target: Target | None = None

    def changes(self, chart: Json) -> Json:
        return self.given("kind", "stacked")


class SetChartValues(ChartEdit):
    """Changes which numbers it plots."""

    op: Literal["set_chart_values"]
    y: _Measures
    target: Target | None = None

    def changes(self, chart: Json) -> Json:
        return {"y": self.y} | ({"aggregate": None} if chart.get("aggregate") == "count" else {})


class AddChartValues(ChartEdit):
    """Plots more numbers in it."""

    op: Literal["add_chart_values"]
    y: _Measures
    target: Target | None = None

    def changes(self, chart: Json) -> Json:
        if chart.get("aggregate") == "count":
            raise EditError("A chart of counts can plot nothing besides.")
        return {"y": [*chart.get("y", ()), *self.y]}


class SetChartAggregate(ChartEdit):
    """Changes how it combines rows with the same x."""

    op: Literal["set_chart_aggregate"]
    aggregate: Aggregate
    target: Target | None = None

    def changes(self, chart: Json) -> Json:
        return {"aggregate": self.aggregate}


class SetChartAxis(ChartEdit):
    """Changes what it plots them by."""

    op: Literal["set_chart_axis"]
    x: RowField
    bucket: _Bucket | None = None
    kind: _Kind | None = None
    target: Target | None = None

    def changes(self, chart: Json) -> Json:
        return self.given("x", "bucket", "kind")


class SetChartPeriod(ChartEdit):
    """Gathers its dates by day, week and so on."""

    op: Literal["set_chart_period"]
    bucket: _Bucket
    target: Target | None = None

    def changes(self, chart: Json) -> Json:
        return {"bucket": self.bucket}


class SetChartSeries(ChartEdit):
    """Splits it into a series for each value of "group". With none, it joins them."""

    op: Literal["set_chart_series"]
    group: _Group | None = None
    target: Target | None = None

    def changes(self, chart: Json) -> Json:
        return {"group": self.group}


class SortChart(ChartEdit):
    """Orders its bars by size."""

    op: Literal["sort_chart"]
    order: _Order
    target: Target | None = None

    def changes(self, chart: Json) -> Json:
        return {"sort": self.order}


def _add(view: View, edit: AddChart | AddCountChart | AddScatterChart, properties: Json) -> None:
    source = source_with(view, edit.source, _fields_of(properties), rows_only=True)
    chart = _fitted(view, source, {"type": "chart"} | properties) | bound_to(source, edit.source)
    insert_beside_rows(view, chart, below=bool(edit.below))


def _fields_of(chart: Json) -> list[str]:
    return [name for name in (chart.get("x"), *chart.get("y", ())) if name]


def _fitted(view: View, source: Source | None, chart: Json) -> Json:
    """The chart with its fields as the data spells them, and without the properties that would have no effect."""
    if chart.get("aggregate") == "count":
        chart.pop("y", None)
    if source is None and view.context.sources is not None:
        return chart
    for key in chart.keys() & {"x", "group"}:
        chart[key] = view.context.field(chart[key], source)
    if "y" in chart:
        chart["y"] = list(dict.fromkeys(view.context.field(name, source) for name in chart["y"]))
        for name in chart["y"]:
            require_measure(view, name, source)
        if chart.get("x") in chart["y"]:
            raise EditError(f'"{chart["x"]}" cannot be both x and y.')
    if chart.get("kind") == "scatter" and source and "x" in chart and source.fields[chart["x"]].kind == "id":
        require_measure(view, chart["x"], source)
    if chart.get("group") == chart.get("x"):
        chart.pop("group", None)
    if source and "x" in chart and source.fields[chart["x"]].kind != "date":
        chart.pop("bucket", None)
    return chart
