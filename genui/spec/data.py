"""Components that show a result's data."""

from typing import TYPE_CHECKING, Annotated, Literal

from pydantic import Field

from genui.spec.base import Actions, Aggregate, Bound, Columns, Currency, FieldName, Format, Label, Node, Pointer, Sort

if TYPE_CHECKING:
    from genui.spec.catalog import Component


class Auto(Bound):
    """Chooses from the data: a table, with a chart or map where one fits, a record, a tree, text and so on."""

    type: Literal["auto"]


class Table(Bound):
    """Rows. Sorting, search, filters, paging, column choice, row detail, copy and export are built in."""

    type: Literal["table"]
    columns: Columns | None = None
    """The columns shown at first. All if left out."""
    sort: Sort | None = None
    """The order at first."""
    filters: Annotated[list[FieldName], Field(max_length=6)] | None = None
    """Fields whose filters are in sight from the start."""
    page_size: Annotated[int, Field(ge=1, le=200)] | None = None
    """Rows on a page."""
    detail: "Component | None" = None
    """Shown for an opened row, bound to that row. All its fields if left out."""
    actions: Actions | None = None
    """Buttons on each row."""


class Metric(Node):
    """One prominent value: a field of a record, or an aggregate of rows."""

    type: Literal["metric"]
    label: Label
    """What the value is."""
    source: Pointer | None = Field(None, alias="from")
    """Where its data is."""
    field: FieldName | None = None
    """The field that holds the value."""
    aggregate: Aggregate | None = None
    """How to make one value of many rows. A count needs no field."""
    format: Format | None = None
    """Chosen from the data if left out."""
    currency: Currency | None = None
    """For money, a code such as EUR."""


class Record(Bound):
    """One record's fields, as names and values."""

    type: Literal["record"]
    fields: Columns | None = None
    """The fields to show. All if left out."""
    actions: Actions | None = None
    """Buttons below it."""


class List(Bound):
    """Short items, one on each line."""

    type: Literal["list"]
    field: FieldName | None = None
    """For rows, the field to show."""
    actions: Actions | None = None
    """Buttons on each item. A plain item is the field "value"."""


class Tree(Bound):
    """Nested data, in branches that fold."""

    type: Literal["tree"]


class Markdown(Bound):
    """Text from the result, formatted as Markdown."""

    type: Literal["markdown"]


class Code(Bound):
    """Text or JSON from the result, in a fixed-width font, with a button to copy it."""

    type: Literal["code"]
    language: Label | None = None
    """Named above the code."""


class Diff(Bound):
    """A unified diff, with added and removed lines marked."""

    type: Literal["diff"]


class Log(Bound):
    """Log lines, or rows with a time, level and message, with a search and a filter by level."""

    type: Literal["log"]


class Media(Node):
    """The result's images, audio and video."""

    type: Literal["media"]
    title: Label | None = None
    """Its heading."""


class Links(Bound):
    """The result's resource links, or a list of URLs or of rows that have one."""

    type: Literal["links"]
