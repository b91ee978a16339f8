"""Edits to the columns of a table, or the fields of a record or of cards."""

from collections.abc import Sequence
from typing import Annotated, Literal

from pydantic import Field

from genui.components.properties import Currency, FieldName, Format, Label
from genui.edits.base import OR_JUST_ONE, AnyField, Edit, Fields, Which, one_of
from genui.edits.context import Json
from genui.edits.errors import EditError
from genui.edits.view import Place, View
from genui.spec.catalog import COMPONENTS

HOLDERS = tuple(
    sorted(
        (name for name, declaration in COMPONENTS.items() if declaration.columns_property),
        key=lambda name: ("sort" not in COMPONENTS[name].model_fields, COMPONENTS[name].category != "data"),
    )
)
"""The components that show columns or fields, in the order that an edit prefers them: rows before a single record."""
SORTABLE = tuple(name for name in HOLDERS if "sort" in COMPONENTS[name].model_fields)
_Hidden = Annotated[FieldName, one_of("hiddenField")]


class Columns:
    """Those that one component shows. Each is an object here, and goes back to a bare name if it says no more."""

    def __init__(self, view: View, target: str | None, fields: Sequence[str]) -> None:
        self._view = view
        self._place = view.showing(target, HOLDERS, fields)
        self._key = self._place.declaration.columns_property
        self._before = columns_of(view, self._place)

    def field(self, name: str) -> str:
        """The field that a name or a column's label stands for."""
        for key in ("field", "label"):
            if found := next((column for column in self._before or () if column.get(key) == name), None):
                return str(found["field"])
        return self._view.context.field(name, self._view.source_of(self._place))

    def column(self, name: str) -> Json:
        field = self.field(name)
        return next((dict(column) for column in self._before or () if column["field"] == field), {"field": field})

    def shown(self) -> list[Json]:
        if self._before is None:
            raise EditError("The columns are not known until the tool has a sample. Name all those to show instead.")
        return list(self._before)

    def without(self, names: Sequence[str]) -> list[Json]:
        fields = [self.field(name) for name in names]
        return [column for column in self.shown() if column["field"] not in fields]

    def change(self, column: Json) -> None:
        columns = [column if each["field"] == column["field"] else each for each in self.shown()]
        self.store([*columns, column])

    def store(self, columns: Sequence[Json]) -> None:
        unique = list({column["field"]: column for column in columns}.values())
        if not unique:
            raise EditError("At least one column must stay.")
        if unique != self._before:
            self._place.node[self._key] = compact(unique)


def columns_of(view: View, place: Place) -> list[Json] | None:
    """None if it shows every field, and those are not known."""
    node, source = place.node, view.source_of(place)
    if named := node.get(place.declaration.columns_property):
        return [{"field": column} if isinstance(column, str) else column for column in named]
    if not place.declaration.defaults_to_all_fields(node):
        return []
    return [{"field": name} for name in source.columns] if source else None


def hidden_in(view: View, place: Place) -> list[str]:
    """The fields that it could show too."""
    shown, source = {column["field"] for column in columns_of(view, place) or ()}, view.source_of(place)
    return [name for name in (source.fields if source else ()) if name not in shown]


def compact(columns: Sequence[Json]) -> list[Json | str]:
    return [column if len(column) > 1 else column["field"] for column in columns]


def _plain_metrics(view: View, field: str) -> list[Place]:
    """A record's key numbers are shown as metrics, and people still think of them as its fields."""
    if any(column["field"] == field for place in view.places(*HOLDERS) for column in columns_of(view, place) or ()):
        return []
    metrics = view.places("metric")
    return [place for place in metrics if place.node.get("field") == field and "aggregate" not in place.node]


class ColumnEdit(Edit):
    works_on = HOLDERS


class HideColumns(ColumnEdit):
    """Hides columns or fields."""

    op: Literal["hide_columns"]
    fields: Fields
    target: Which | None = None

    def apply(self, view: View) -> None:
        metrics = {field: _plain_metrics(view, field) for field in self.fields if not self.target}
        for place in (place for places in metrics.values() for place in places):
            view.take(place)
        if fields := [field for field in self.fields if not metrics.get(field)]:
            columns = Columns(view, self.target, fields)
            columns.store(columns.without(fields))


class ShowOnlyColumns(ColumnEdit):
    """Shows just these, in this order."""

    op: Literal["show_only_columns"]
    fields: Fields
    target: Which | None = None

    def apply(self, view: View) -> None:
        columns = Columns(view, self.target, self.fields)
        columns.store([columns.column(field) for field in self.fields])


class AddColumns(ColumnEdit):
    """Shows hidden ones too."""

    op: Literal["add_columns"]
    fields: Annotated[list[_Hidden], Field(min_length=1, max_length=100), OR_JUST_ONE]
    target: Which | None = None

    def apply(self, view: View) -> None:
        columns = Columns(view, self.target, self.fields)
        columns.store([*columns.shown(), *map(columns.column, self.fields)])


class MoveColumn(ColumnEdit):
    """Moves one column."""

    op: Literal["move_column"]
    field: AnyField
    to: Literal["first", "last", "before", "after"]
    other: AnyField | None = None
    target: Which | None = None

    def apply(self, view: View) -> None:
        columns = Columns(view, self.target, [self.field])
        rest = columns.without([self.field])
        if self.to in ("first", "last"):
            index = 0 if self.to == "first" else len(rest)
        elif self.other and (anchor := columns.column(self.other)) in rest:
            index = rest.index(anchor) + (self.to == "after")
        else:
            raise EditError(f'Say in "other" which of the other shown columns it goes {self.to}.')
        columns.store([*rest[:index], columns.column(self.field), *rest[index:]])


class RenameColumn(ColumnEdit):
    """Changes a column's header."""

    op: Literal["rename_column"]
    field: AnyField
    label: Label
    target: Which | None = None

    def apply(self, view: View) -> None:
        _restyle(view, self.target, self.field, {"label": self.label})


class FormatColumn(ColumnEdit):
    """Changes how values look. "status" is a coloured badge."""

    op: Literal["format_column"]
    field: AnyField
    format: Format
    target: Which | None = None

    def apply(self, view: View) -> None:
        style = {"format": self.format} | ({} if self.format == "money" else {"currency": None})
        _restyle(view, self.target, self.field, style)


class SetCurrency(ColumnEdit):
    """Shows values as money. The currency is a code such as USD."""

    op: Literal["set_currency"]
    field: AnyField
    currency: Currency
    target: Which | None = None

    def apply(self, view: View) -> None:
        _restyle(view, self.target, self.field, {"format": "money", "currency": self.currency})


def _restyle(view: View, target: str | None, field: str, style: Json) -> None:
    def restyled(shown: Json) -> Json:
        return {key: value for key, value in (shown | style).items() if value is not None}

    if not target and (metrics := _plain_metrics(view, field)):
        for place in metrics:
            place.become(restyled(place.node))
    else:
        columns = Columns(view, target, [field])
        columns.change(restyled(columns.column(field)))
