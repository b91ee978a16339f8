"""Sets a field's label and format once, so that every table, card, chart and metric of a view agrees."""

from collections.abc import Iterator, Mapping
from typing import Any, Literal

from genui.components.properties import (
    DURATION_UNITS,
    SCALE_WORDS,
    SCALES,
    Currency,
    FieldName,
    Format,
    Formatted,
    Label,
    Scale,
    Tone,
    Unit,
)
from genui.edits.base import AnyField, Edit, Target
from genui.edits.columns import COLUMN_COMPONENTS, ColumnEditor, columns_of, compact
from genui.edits.context import Json
from genui.edits.errors import EditError
from genui.edits.places import Place, places_in
from genui.edits.sources import Source
from genui.edits.view import View
from genui.spec.catalog import declaration_of

FORMAT_KEYS = tuple(Formatted.model_fields)
FORMATS_WITH_UNITS = ("number", "duration")


def fields_shown(view: View, place: Place) -> list[str]:
    """The fields that a component shows as columns, draws or calculates with."""
    if place.declaration.columns_property:
        return [column["field"] for column in columns_of(view, place) or ()]
    source = view.source_of(place)
    return place.declaration.fields_drawn(place.node, view.measures(source) if source else [])


def settings_of(view: View, place: Place, field: str) -> Json:
    """The label and format that the spec gives a field in a component, in the order that a view looks for them."""
    neighbours = [each for each in view.places() if each.scope.top is place.scope.top and each.pointer == place.pointer]
    shared = [own for each in neighbours for own in _own_settings(each.node, field)]
    nearest_first = [*_own_settings(place.node, field), view.fields.get(field, {}), *shared]
    shown_as = next(filter(None, map(format_of, nearest_first)), None)
    agreeing = [each for each in nearest_first if format_of(each) in (None, shown_as)]
    settings = {key: each[key] for each in reversed(agreeing) for key in FORMAT_KEYS if key in each}
    labels = [each["label"] for each in nearest_first if "label" in each and not _is_aggregate(each)]
    return settings | ({"label": labels[0]} if labels else {})


def format_of(settings: Mapping[str, Any]) -> str | None:
    """The format that the settings name, or that their currency or scale implies."""
    scaled = next((name for name, scales in SCALES.items() if settings.get("scale") in scales), None)
    return settings.get("format") or ("money" if settings.get("currency") else scaled)


def require_scale(field: str, source: Source | None, settings: Mapping[str, Any]) -> None:
    """Raises EditError if the format needs a scale or a unit that neither the settings nor the data give."""
    shown_as, known = format_of(settings), source.fields.get(field) if source else None
    if known and shown_as and shown_as in known.needs_scale and not settings.get("scale"):
        choices = " or ".join(f'"{scale}" for {SCALE_WORDS[scale]}' for scale in SCALES[shown_as])
        raise EditError(f'The data does not show which scale "{field}" is in. Choose the scale {choices}.')
    if known and shown_as == "duration" and known.kind == "number" and not settings.get("unit"):
        raise EditError(f'The data does not show what "{field}" counts. Give a unit: {", ".join(DURATION_UNITS)}.')


def change_settings(view: View, place: Place, field: str, changes: Json) -> None:
    """Changes the settings of a field of a component's data. A value of None clears that setting.

    They go into the spec's "fields", which works by name. If another field of the data has the same name, they go
    into the columns and metrics that show this one instead.
    """
    if "format" in changes:
        require_scale(field, view.source_of(place), changes)
    has_namesake = _has_namesake(view, field)
    places = [each for each in view.places() if each.pointer == place.pointer or not has_namesake]
    holders = [each for each in places if _can_hold_settings(each) and field in fields_shown(view, each)]
    if has_namesake and holders and field not in view.fields:
        for holder in holders:
            if key := holder.declaration.columns_property:
                holder.node[key] = columns_of(view, holder)
            _change_own(holder.node, field, changes)
        return
    view.fields[field] = {key: value for key, value in (view.fields.get(field, {}) | changes).items() if value}
    if not view.fields[field]:
        del view.fields[field]
    for node in (part.node for each in places for part in _with_row_parts(each)):
        # A metric cannot do without a label of its own.
        label = {"label": changes.get("label")} if "label" in changes and _is_formatted(node) else {}
        _change_own(node, field, dict.fromkeys(changes) | label)


def _has_namesake(view: View, field: str) -> bool:
    names = [name.rpartition("/")[2] for source in view.context.sources or () for name in source.fields]
    return field[0] != "/" and names.count(field) > 1


def _is_formatted(node: Json) -> bool:
    return issubclass(declaration_of(node.get("type", "")), Formatted)


def _is_aggregate(settings: Json) -> bool:
    """Such a metric's label names its figure, as "Total amount" does, and not its field."""
    return "aggregate" in settings


def _can_hold_settings(place: Place) -> bool:
    return bool(place.declaration.columns_property) or _is_formatted(place.node)


def _with_row_parts(place: Place) -> Iterator[Place]:
    """The component, and those in its opened rows or cards."""
    yield place
    if (inner := place.inner_scope) and inner.is_row:
        yield from places_in(inner, with_inner_scopes=True)


def _own_settings(node: Json, field: str) -> list[Json]:
    """The component's columns for this field, or the component itself if it is a metric of the field."""
    columns = node.get(declaration_of(node["type"]).columns_property, [])
    holders = [node] if _is_formatted(node) and node.get("aggregate") != "count" else columns
    return [each for each in holders if isinstance(each, dict) and each.get("field") in (field, f"/{field}")]


def _change_own(node: Json, field: str, changes: Json) -> None:
    for own in _own_settings(node, field):
        for key, value in changes.items():
            if key == "label" and own is node and (_is_aggregate(own) or not value):
                continue
            if value:
                own[key] = value
            else:
                own.pop(key, None)
    if (key := declaration_of(node["type"]).columns_property) in node:
        node[key] = compact([each if isinstance(each, dict) else {"field": each} for each in node[key]])


class ChangeSettings(Edit):
    """Sets or clears any settings of a field. The studio's controls use this edit, and models are not offered it."""

    op: Literal["change_settings"] = "change_settings"
    target: str
    field: FieldName
    changes: Json

    def apply(self, view: View) -> None:
        change_settings(view, view.find(self.target), self.field, self.changes)


class FieldEdit(Edit):
    works_on = COLUMN_COMPONENTS
    can_stand_alone = True

    def locate(self, view: View, name: str, target: str | None) -> tuple[Place, str]:
        """A component that shows the field with this name or label, and the field. A hidden column is shown."""
        places = [view.find(target)] if target else view.places()
        places.sort(key=lambda place: (*COLUMN_COMPONENTS, place.type).index(place.type))
        shown = [(place, field) for place in places for field in fields_shown(view, place)]
        matches = [
            *(each for each in shown if each[1] == name),
            *(each for each in shown if settings_of(view, *each).get("label") == name),
            *(each for each in shown if view.context.find_field(name, view.source_of(each[0])) == each[1]),
        ]
        if matches:
            return matches[0]
        if view.context.sources is None and not any(fields_shown(view, place) for place in places):
            return places[0], name
        columns = ColumnEditor(view, target, [name])
        columns.store([*columns.shown(), columns.column(name)])
        return columns.place, columns.field(name)


class RenameColumn(FieldEdit):
    """Changes a field's label."""

    op: Literal["rename_column"]
    field: AnyField
    label: Label
    target: Target | None = None

    def apply(self, view: View) -> None:
        change_settings(view, *self.locate(view, self.field, self.target), {"label": self.label})


class FormatColumn(FieldEdit):
    """Changes how values look. "status" is a coloured badge. 12.5 for 12.5% is "points"."""

    op: Literal["format_column"]
    field: AnyField
    format: Format
    scale: Scale | None = None
    unit: Unit | None = None
    target: Target | None = None

    def apply(self, view: View) -> None:
        # A small model fills in options that have no effect.
        options = ["scale"] if self.format in SCALES else ["unit"] if self.format in FORMATS_WITH_UNITS else []
        _reformat(view, *self.locate(view, self.field, self.target), self.given("format", *options))


class SetCurrency(FieldEdit):
    """Shows values as money, in a currency such as USD. Only cents are "minor"."""

    op: Literal["set_currency"]
    field: AnyField
    currency: Currency
    scale: Literal["major", "minor"] | None = None
    target: Target | None = None

    def apply(self, view: View) -> None:
        given = {"format": "money"} | self.given("currency", "scale")
        _reformat(view, *self.locate(view, self.field, self.target), given)


class ColorState(FieldEdit):
    """Colours one value of a status."""

    is_common = False
    op: Literal["color_state"]
    field: AnyField
    value: Label
    tone: Tone
    target: Target | None = None

    def apply(self, view: View) -> None:
        place, field = self.locate(view, self.field, self.target)
        tones = view.fields.get(field, {}).get("tones", {})
        change_settings(view, place, field, {"tones": tones | {self.value: self.tone}})


def _reformat(view: View, place: Place, field: str, given: Json) -> None:
    """A field that keeps its format also keeps the currency, scale and unit that are not given."""
    before = settings_of(view, place, field)
    kept = before if (format_of(before) or "number") == given["format"] else {}
    change_settings(view, place, field, {key: (kept | given).get(key) for key in FORMAT_KEYS})
