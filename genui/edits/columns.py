"""Edits to the columns of a table, or the fields of a record or of cards."""

from collections.abc import Sequence
from typing import Annotated, Literal

from pydantic import Field

from genui.components.properties import FieldName
from genui.edits.base import ACCEPTS_ONE_ITEM, AnyField, Edit, Fields, Target, one_of
from genui.edits.context import Json
from genui.edits.errors import EditError
from genui.edits.places import Place
from genui.edits.view import View
from genui.reading import describe_things
from genui.spec.catalog import COMPONENTS

COLUMN_COMPONENTS = tuple(
    sorted(
        (name for name, declaration in COMPONENTS.items() if declaration.columns_property),
        key=lambda name: ("sort" not in COMPONENTS[name].model_fields, COMPONENTS[name].category != "data"),
    )
)
"""The components that show columns or fields, in the order that an edit prefers them: rows before a single record."""
SORTABLE_COMPONENTS = tuple(name for name in COLUMN_COMPONENTS if "sort" in COMPONENTS[name].model_fields)
_Hidden = Annotated[FieldName, one_of("hiddenField")]


class ColumnEditor:
    """Edits one component's columns. Each column is an object here, and is stored as a bare name where that will do."""

    def __init__(self, view: View, target: str | None, fields: Sequence[str]) -> None:
        self._view = view
        self.place = view.choose(target, COLUMN_COMPONENTS, fields)
        self._key = self.place.declaration.columns_property
        self._before = columns_of(view, self.place)

    def field(self, name: str) -> str:
        """The field that a name or a column's label stands for."""
        columns = [self._view.fields.get(column["field"], {}) | column for column in self._before or ()]
        for key in ("field", "label"):
            if found := next((column for column in columns if column.get(key) == name), None):
                return str(found["field"])
        return self._view.context.field(name, self._view.source_of(self.place))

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

    def store(self, columns: Sequence[Json]) -> None:
        unique = list({column["field"]: column for column in columns}.values())
        if not unique:
            raise EditError("At least one column must stay.")
        if unique != self._before:
            self.place.node[self._key] = compact(unique)


def columns_of(view: View, place: Place) -> list[Json] | None:
    """The columns that a component shows, as objects. None if it shows every field and the fields are not known."""
    node, source = place.node, view.source_of(place)
    if named := node.get(place.declaration.columns_property):
        return [{"field": column} if isinstance(column, str) else column for column in named]
    if place.declaration.chooses_fields:
        chosen = source and describe_things(source.records, source.notes, view.fields).chosen[place.type]
        return [{"field": name} for name in chosen] if chosen else None
    if not place.declaration.defaults_to_all_fields(node):
        return []
    return [{"field": name} for name in source.columns] if source else None


def hidden_fields(view: View, place: Place) -> list[str]:
    """The fields of a component's data that it does not show."""
    shown, source = {column["field"] for column in columns_of(view, place) or ()}, view.source_of(place)
    return [name for name in (source.fields if source else ()) if name not in shown]


def compact(columns: Sequence[Json]) -> list[Json | str]:
    return [column if len(column) > 1 else column["field"] for column in columns]


def _plain_metrics(view: View, field: str) -> list[Place]:
    """The metrics that show this field as it is, unless a column does too. People think of those as fields."""
    if any(
        column["field"] == field
        for place in view.places(*COLUMN_COMPONENTS)
        for column in columns_of(view, place) or ()
    ):
        return []
    metrics = view.places("metric")
    return [place for place in metrics if place.node.get("field") == field and "aggregate" not in place.node]


class ColumnEdit(Edit):
    works_on = COLUMN_COMPONENTS


class HideColumns(ColumnEdit):
    """Hides columns or fields."""

    op: Literal["hide_columns"]
    fields: Fields
    target: Target | None = None

    def apply(self, view: View) -> None:
        metrics = {field: _plain_metrics(view, field) for field in self.fields if not self.target}
        for place in (place for places in metrics.values() for place in places):
            view.detach(place)
        if fields := [field for field in self.fields if not metrics.get(field)]:
            columns = ColumnEditor(view, self.target, fields)
            columns.store(columns.without(fields))


class ShowOnlyColumns(ColumnEdit):
    """Shows just these, in this order."""

    op: Literal["show_only_columns"]
    fields: Fields
    target: Target | None = None

    def apply(self, view: View) -> None:
        columns = ColumnEditor(view, self.target, self.fields)
        columns.store([columns.column(field) for field in self.fields])


class AddColumns(ColumnEdit):
    """Shows hidden ones too."""

    op: Literal["add_columns"]
    fields: Annotated[list[_Hidden], Field(min_length=1, max_length=100), ACCEPTS_ONE_ITEM]
    target: Target | None = None

    def apply(self, view: View) -> None:
        columns = ColumnEditor(view, self.target, self.fields)
        columns.store([*columns.shown(), *map(columns.column, self.fields)])


class MoveColumn(ColumnEdit):
    """Moves one column."""

    op: Literal["move_column"]
    field: AnyField
    to: Literal["first", "last", "before", "after"]
    other: AnyField | None = None
    target: Target | None = None

    def apply(self, view: View) -> None:
        columns = ColumnEditor(view, self.target, [self.field])
        rest = columns.without([self.field])
        if self.to in ("first", "last"):
            index = 0 if self.to == "first" else len(rest)
        elif self.other and (anchor := columns.column(self.other)) in rest:
            index = rest.index(anchor) + (self.to == "after")
        else:
            raise EditError(f'Say in "other" which of the other shown columns it goes {self.to}.')
        columns.store([*rest[:index], columns.column(self.field), *rest[index:]])
