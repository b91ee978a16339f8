"""The "Adjust" form: the controls that it shows for a spec, and the edits that a submission amounts to."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, get_args

from django.http import QueryDict

from genui.components.chart import Bucket
from genui.components.properties import SCALE_WORDS, SCALES, Aggregate, Format
from genui.edits import Edit, EditError, Place, View, columns_of, context_of, hidden_fields
from genui.edits.buttons import button_labels
from genui.edits.columns import COLUMN_COMPONENTS, SORTABLE_COMPONENTS, compact
from genui.edits.settings import FORMAT_KEYS, FORMATS_WITH_UNITS, ChangeSettings, fields_shown, format_of, settings_of
from genui.edits.sources import Source
from genui.edits.view import WHOLE_VIEW
from genui.lookup import as_binding
from genui.spec import is_widget
from genui.spec.pack import is_pack_component
from studio.models import Tool
from studio.queries.authoring import TeamContext
from studio.upstream.listing import Json
from studio.web.figure_controls import FigureControls

_ROW_KEYS = ("field", "label", "format", "currency", "unit")
_FORMAT_NAMES = {"id": "Identifier", "datetime": "Date and time", "relative": "Time from now"}
_CHART_KEYS = ("kind", "x", "y", "aggregate", "bucket", "group")
_BUTTON_EDITS = {"tool": "add_tool_button", "message": "add_chat_button", "url": "add_link_button"}
_ROW_LAYOUTS = {"table": "Table", "items": "List of things", "thread": "Thread", "agenda": "Agenda", "cards": "Cards"}
_RECORD_LAYOUTS = {"record": "Fields", "items": "Page", "cards": "Card"}
NEW_CHART = "new chart"


@dataclass(frozen=True)
class FieldRow:
    """The controls for one field's label and format. Each value is as the form shows it."""

    target: str
    """The name of the component whose field it is."""
    field: str
    label: str
    format: str
    """A format, and then its scale if it has one, as in "money minor"."""
    currency: str
    unit: str
    is_shown: bool = True

    @classmethod
    def of(cls, view: View, target: str, field: str, *, is_shown: bool = True) -> "FieldRow":
        settings = settings_of(view, view.find(target), field)
        label, currency, unit = (settings.get(key, "") for key in ("label", "currency", "unit"))
        shown_as = f"{format_of(settings)} {settings['scale']}" if "scale" in settings else settings.get("format", "")
        return cls(target, field, label, shown_as, currency, unit, is_shown)


@dataclass(frozen=True)
class Holder:
    """A component that shows fields, such as a table, a record or a list of things."""

    name: str
    place: Place
    shown: list[Json]
    rows: list[FieldRow]

    @property
    def fields(self) -> list[str]:
        sorted_by = [self.place.node["sort"]["field"]] if "sort" in self.place.node else []
        return list(dict.fromkeys([*(row.field for row in self.rows), *sorted_by]))

    @property
    def layouts(self) -> list[tuple[str, str]]:
        """The ways to show its data, by the kind that `show_as` takes. The present one comes first."""
        is_record = self.place.type in ("record", "card", "item")
        layouts = _RECORD_LAYOUTS if is_record else _ROW_LAYOUTS
        own = {"card": "cards", "item": "items"}.get(self.place.type, self.place.type)
        # Pairs, because in a template a dictionary's key "items" would hide the method of that name.
        return list(({own: layouts.get(own, own.capitalize())} | layouts).items())

    @property
    def has_roles(self) -> bool:
        return self.place.declaration.chooses_fields

    @property
    def is_sortable(self) -> bool:
        return self.place.type in SORTABLE_COMPONENTS


@dataclass(frozen=True)
class Chart:
    name: str
    node: Json
    source: Source | None
    measures: list[str]

    @classmethod
    def of(cls, view: View, name: str, node: Json, source: Source | None) -> "Chart":
        measures = [*node.get("y", ()), *(view.measures(source) if source else ())]
        return cls(name, node, source, list(dict.fromkeys(measures)))

    @property
    def fields(self) -> list[str]:
        own = filter(None, map(self.node.get, ("x", "group")))
        return list(dict.fromkeys([*(self.source.fields if self.source else ()), *own]))


def _format_choices() -> Iterator[tuple[str, str]]:
    for shown_as in get_args(Format):
        name = _FORMAT_NAMES.get(shown_as, shown_as.capitalize())
        yield shown_as, name
        yield from ((f"{shown_as} {scale}", f"{name} in {SCALE_WORDS[scale]}") for scale in SCALES.get(shown_as, ()))


class Controls:
    formats = tuple(_format_choices())
    aggregates = get_args(Aggregate)
    chart_kinds = ("bar", "line", "area", "donut", "scatter")
    periods = get_args(Bucket)

    def __init__(self, tool: Tool, spec: Json) -> None:
        subject = TeamContext(tool.server.team).subject(tool, spec)
        tools = {
            name: dict(each) for name, each in subject.tools.items() if not name.startswith(f"{tool.server.slug}/")
        }
        results = [sample.result for sample in subject.samples]
        self.context = context_of(tool.definition, results, tools=tools, packs=subject.packs)
        view = View(spec, self.context)
        self.title = view.title or ""
        self.holders = [
            Holder(name, place, shown, list(_rows_of(view, name, place)))
            for name, place in view.components(*COLUMN_COMPONENTS).items()
            if (shown := columns_of(view, place)) is not None
        ]
        self.other_fields = list(_other_fields(view, self.holders))
        self.charts = [
            Chart.of(view, name, place.node, view.source_of(place)) for name, place in view.components("chart").items()
        ]
        rows = next((source for source in self.context.sources or () if source.is_rows), None)
        self.new_chart = rows and Chart.of(view, NEW_CHART, {}, rows)
        self.figures = FigureControls(view)
        self.pack_components = sorted(subject.packs)
        self.placed = [name for name, place in view.components().items() if is_pack_component(place.node)]
        self.sources = [source.pointer for source in self.context.sources or () if source.pointer]
        self.is_widget = is_widget(spec)
        self.buttons = list(dict.fromkeys(button_labels(view)))
        self.tools = sorted(tools, key=lambda name: ("/" in name, name))

    def edits_for(self, posted: QueryDict) -> list[Edit | Json]:
        """Turns a submission into edits. A control is named "component:property". Raises EditError."""
        title = posted.get("title", self.title).strip()
        edits: list[Edit | Json] = [*_setting(WHOLE_VIEW, "title", self.title or None, title or None)]
        for holder in self.holders:
            edits += _holder_edits(holder, posted)
        for row in [*(row for holder in self.holders for row in holder.rows), *self.other_fields]:
            edits += _field_edits(row, posted)
        for holder in self.holders:
            edits += _layout_edits(holder, posted)
        for chart in self.charts:
            edits += _chart_edits(chart, posted)
        if self.new_chart and self.new_chart.source and posted.get(f"{NEW_CHART}:kind"):
            chart_node = {"type": "chart", "from": self.new_chart.source.pointer or None} | _chart_of(NEW_CHART, posted)
            edits.append({"op": "insert", "component": chart_node, "to": "top"})
        edits += self.figures.edits_for(posted)
        edits += _new_pack_component(posted)
        edits += [{"op": "remove", "target": name} for name in self.placed if f"{name}:remove" in posted]
        edits += [{"op": "remove_button", "label": label} for label in posted.getlist("remove_button")]
        edits += _new_button(posted)
        if not edits:
            raise EditError("Nothing has changed yet.")
        return edits


def _rows_of(view: View, name: str, place: Place) -> Iterator[FieldRow]:
    yield from (FieldRow.of(view, name, field) for field in fields_shown(view, place))
    yield from (FieldRow.of(view, name, field, is_shown=False) for field in hidden_fields(view, place))


def _other_fields(view: View, holders: list[Holder]) -> Iterator[FieldRow]:
    """The fields of charts and metrics that no table, record or card has a row for."""
    listed = {(holder.place.pointer, row.field) for holder in holders for row in holder.rows}
    for name, place in view.components().items():
        for field in fields_shown(view, place):
            if (place.pointer, field) not in listed:
                listed.add((place.pointer, field))
                yield FieldRow.of(view, name, field)


def _setting(target: str, name: str, before: Any, after: Any) -> Iterator[Json]:
    if before != after:
        yield {"op": "set_property", "target": target, "property": name, "value": after}


def _holder_edits(holder: Holder, posted: QueryDict) -> Iterator[Json]:
    name, node = holder.name, holder.place.node
    if f"{name}:field" not in posted:
        return
    before, shown = {column["field"]: column for column in holder.shown}, posted.getlist(f"{name}:shown")
    columns = [before.get(field, {"field": field}) for field in posted.getlist(f"{name}:field") if field in shown]
    if not columns and holder.place.type not in ("card", "cards"):
        raise EditError("At least one column must stay.")
    key = holder.place.declaration.columns_property
    yield from _setting(name, key, compact(holder.shown) or None, compact(columns) or None)
    if holder.is_sortable:
        field = posted.get(f"{name}:sort")
        sort = {"field": field, "order": posted.get(f"{name}:order")} if field else None
        yield from _setting(name, "sort", {"order": "asc"} | node["sort"] if "sort" in node else None, sort)


def _layout_edits(holder: Holder, posted: QueryDict) -> Iterator[Json]:
    own = holder.layouts[0][0]
    kind = posted.get(f"{holder.name}:layout", own)
    roles = {key: field for key in ("titleField", "badgeField") if (field := posted.get(f"{holder.name}:{key}"))}
    if kind != own or roles:
        yield {"op": "show_as", "target": holder.name, "kind": kind} | roles


def _field_edits(row: FieldRow, posted: QueryDict) -> Iterator[Edit]:
    for field, *values in zip(*(posted.getlist(f"{row.target}:{key}") for key in _ROW_KEYS), strict=False):
        if field != row.field:
            continue
        label, *controls = (value.strip() for value in values)
        changes = {"label": label or None} if label != row.label.strip() else {}
        if (settings := _format_settings(*controls)) != _format_settings(row.format, row.currency, row.unit.strip()):
            changes |= settings
        if changes:
            yield ChangeSettings(target=row.target, field=field, changes=changes)


def _format_settings(choice: str, currency: str, unit: str) -> Json:
    """The form hides a currency or a unit that does not go with the format, but still sends it."""
    shown_as, _, scale = choice.partition(" ")
    given = {
        "format": shown_as,
        "scale": scale,
        "currency": currency.upper() if shown_as in ("", "money") else "",
        "unit": unit if shown_as in ("", *FORMATS_WITH_UNITS) else "",
    }
    return {key: given[key] or None for key in FORMAT_KEYS}


def _chart_edits(chart: Chart, posted: QueryDict) -> Iterator[Json]:
    if f"{chart.name}:remove" in posted:
        yield {"op": "remove", "target": chart.name}
    elif f"{chart.name}:kind" in posted:
        for key, value in _chart_of(chart.name, posted).items():
            yield from _setting(chart.name, key, chart.node.get(key), value)


def _chart_of(name: str, posted: QueryDict) -> Json:
    return {key: (posted.getlist if key == "y" else posted.get)(f"{name}:{key}") or None for key in _CHART_KEYS}


def _new_pack_component(posted: QueryDict) -> Iterator[Json]:
    if name := posted.get("pack:type"):
        properties = _arguments(posted.get("pack:properties", ""), "property")
        mapping = {key: as_binding(value) for key, value in properties.items()}
        component = {"type": name, "from": posted.get("pack:from") or None, "properties": mapping or None}
        yield {"op": "insert", "component": component, "to": "top"}


def _new_button(posted: QueryDict) -> Iterator[Json]:
    if (does := posted.get("button:does")) not in _BUTTON_EDITS:
        return
    given = {key: posted.get(f"button:{key}", "").strip() for key in ("label", does)}
    if missing := [key for key, value in given.items() if not value]:
        raise EditError(f"The new button needs its {missing[0]}.")
    arguments = {"arguments": _arguments(posted.get("button:arguments", ""))} if does == "tool" else {}
    shown = {"show": {"type": name}} if does == "tool" and (name := posted.get("button:show")) else {}
    yield {"op": _BUTTON_EDITS[does]} | given | arguments | shown


def _arguments(text: str, noun: str = "argument") -> Json:
    arguments = {}
    for line in filter(str.strip, text.splitlines()):
        name, equals, value = (part.strip() for part in line.partition("="))
        if not (name and equals):
            raise EditError(f"Write each {noun} on a line of its own, as name = value.")
        try:
            arguments[name] = json.loads(value, parse_constant=str)
        except (ValueError, RecursionError):
            arguments[name] = value
    return arguments
