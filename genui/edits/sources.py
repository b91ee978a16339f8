"""The places in a tool's data that hold rows or a record, and the fields of each."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from genui.designer.shapes import Record, Rows, Scalar, Shape
from genui.field_notes import Notes
from genui.lookup import MISSING, field_of, step_to
from genui.reading import Holder, auto_components, describe_things, profile_rows
from genui.spec import SpecError, validate_spec

_MAX_DEPTH = 3
_MAX_ROWS = 100
_MAX_FIELDS = 100


@dataclass(frozen=True)
class DataField:
    name: str
    """A key of the row, or a JSON pointer into it."""
    kind: str
    """As `runtime/fields/profile.js` judges it."""
    combines: str | None
    """How a measure combines, which is "sum" or "average". None for any other field."""
    needs_scale: Sequence[str]
    """The formats that would be a guess for this field without a scale."""
    is_inner: bool = False
    """The field is a member of another field, and gets no column unless a spec asks for it."""

    @classmethod
    def from_column(cls, name: str, column: Mapping[str, Any], *, is_inner: bool = False) -> "DataField":
        return cls(name, column["kind"], column["combines"], column["needsScale"], is_inner)


@dataclass(frozen=True)
class Source:
    """Rows or a record at one pointer in a tool's data."""

    pointer: str
    is_rows: bool
    fields: Mapping[str, DataField]
    records: Sequence[Mapping[str, Any]]
    """The rows, or the record in each sample, that the fields were judged by."""
    notes: Notes
    """What the definition of the tool that gave them says."""
    auto: tuple[dict[str, Any], ...] = ()
    """The components that `auto` shows it with, if a spec can hold them."""

    def fields_of_kind(self, *kinds: str) -> list[str]:
        return [field.name for kind in kinds for field in self.fields.values() if field.kind == kind]

    def values_of(self, field: str) -> list[Any]:
        """The values of a field at any depth, in the records that have it."""
        return [value for record in self.records if (value := field_of(record, field)) is not MISSING]

    @property
    def columns(self) -> list[str]:
        """The fields that are shown where a spec names none."""
        return [field.name for field in self.fields.values() if not field.is_inner]


def find_sources(
    values: Sequence[Any], notes: Notes, pointer: str = "", holder: Holder | None = None
) -> Iterator[Source]:
    """The sources at and below a pointer. `values` has each sample's value at the pointer. Raises ReadingError."""
    tables = [value[:_MAX_ROWS] for value in values if _is_rows(value)]
    records = [value for value in values if isinstance(value, dict) and value]
    if tables:
        rows = [row for table in tables for row in table]
        fields = _with_things(_fields_of(rows, notes, holder), rows, notes)
        yield Source(pointer, True, fields, rows, notes, _auto_for(tables, notes))
    elif records:
        fields = _fields_of(records, notes, holder)
        members = {key: [record.get(key) for record in records] for key in fields if not fields[key].is_inner}
        nested = {key: found for key, found in members.items() if any(map(_is_nested, found))}
        auto = _auto_for(records, notes)
        listed = [field for node in auto if node["type"] == "record" for field in node.get("fields", members)]
        plain = {key: fields[key] for key in members if key not in nested or key in listed}
        if any(node["type"] == "item" for node in auto):
            plain = _with_things(fields, records, notes)
        yield Source(pointer, False, plain, records, notes, auto)
        if pointer.count("/") < _MAX_DEPTH:
            for key, found in nested.items():
                yield from find_sources(found, notes, pointer + step_to(key), (records[0], key))


def stand_in(shape: Shape, *, with_optional: bool) -> Any:
    """Data of the shape that an output schema promises."""
    if isinstance(shape, Scalar):
        return shape.example
    if isinstance(shape, Rows):
        return [stand_in(shape.row, with_optional=True)]
    if isinstance(shape, Record):
        kept = {key: member for key, member in shape.members.items() if with_optional or not member.is_optional}
        return {key: stand_in(member, with_optional=with_optional) for key, member in kept.items()}
    return []


def _auto_for(samples: Sequence[Any], notes: Notes) -> tuple[dict[str, Any], ...]:
    root = {"type": "stack", "children": auto_components(samples, notes)}
    try:
        return tuple(validate_spec({"root": root})["root"]["children"])
    except SpecError:  # There are no components, or the data has names that no spec can hold.
        return ()


def _is_rows(value: object) -> bool:
    return isinstance(value, list) and bool(value) and all(isinstance(item, dict) for item in value)


def _is_nested(value: object) -> bool:
    return isinstance(value, dict | list) or (isinstance(value, str) and "\n" in value.strip())


def _with_things(fields: dict[str, DataField], rows: list[dict[str, Any]], notes: Notes) -> dict[str, DataField]:
    """Adds the fields that lie deeper in things, such as a mail's subject or an order's total."""
    if notes.get("isQuery") or not any(isinstance(value, dict | list) for row in rows for value in row.values()):
        return fields
    columns = describe_things(rows, notes).inner_columns[:_MAX_FIELDS]
    deeper = [DataField.from_column(column["key"], column, is_inner=True) for column in columns]
    return fields | {field.name: field for field in deeper if field.name not in fields}


def _fields_of(rows: list[dict[str, Any]], notes: Notes, holder: Holder | None) -> dict[str, DataField]:
    """The rows' own fields, and then the plain members of the records in them."""
    outer = [column for column in profile_rows(rows, notes, holder=holder).columns if column["key"]][:_MAX_FIELDS]
    fields = [DataField.from_column(column["key"], column) for column in outer]
    for key in (column["key"] for column in outer):
        if len(fields) < _MAX_FIELDS and (inner := [row[key] for row in rows if isinstance(row.get(key), dict)]):
            plain = {name for each in inner for name, value in each.items() if not isinstance(value, dict | list)}
            fields += [
                DataField.from_column(step_to(key) + step_to(column["key"]), column, is_inner=True)
                for column in profile_rows(inner, notes, holder=(rows[0], key)).columns
                if column["key"] in plain
            ]
    return {field.name: field for field in fields[:_MAX_FIELDS]}
