"""The values that a component may be given, according to the tool's samples and its output schema."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from genui import lookup
from genui.checks.subject import Json, Sample
from genui.designer.schemas import shape_of_schema
from genui.designer.shapes import Record, Rows, Scalar, Shape
from genui.field_notes import Notes, field_notes
from genui.reading import read_result

_MAX_POINTER_DEPTH = 3


class AnyText(str):
    """A placeholder for text that the output schema declares. The real text may be a number or a date."""


ANYTHING = AnyText("anything")
"""A placeholder for a value that the output schema does not describe."""


class InconclusiveError(Exception):
    """The data neither confirms nor refutes a binding."""


@dataclass(frozen=True)
class PossibleValue:
    """A value that a component may be given at run time."""

    sample: str | None
    """The name of the sample that the value is from, or None if it was made up from the output schema."""
    data: Any
    notes: Notes = field(default_factory=Notes)
    parts: Sequence[Json] = ()
    """The parts of the result. Empty once the value is only a piece of the result's data."""

    def within(self, data: Any) -> "PossibleValue":
        """A piece of this value, with the same origin."""
        return PossibleValue(self.sample, data, self.notes)

    def has_part(self, kind: str) -> bool:
        return any(part["kind"] == kind for part in self.parts)


Scope = list[PossibleValue]
"""Every value that one place in a spec may be given."""


def possible_values(definition: Json, samples: Iterable[Sample] = ()) -> Scope:
    """The scope of a spec's root. Errors and empty results are left out, since a view shows them without the spec."""
    readings = [(sample.name, each) for sample in samples for each in read_result(sample.result).variants]
    notes = field_notes(definition)
    values = [PossibleValue(name, each.data, notes, each.parts) for name, each in readings if each.status == "ok"]
    promised = shape_of_schema(definition.get("outputSchema"))
    return [*values, PossibleValue(None, _stand_in(promised), notes)] if isinstance(promised, Record | Rows) else values


def _stand_in(shape: Shape) -> Any:
    match shape:
        case Record(members=members):
            return {key: _stand_in(member) for key, member in members.items()}
        case Rows(row=row):
            return [_stand_in(row)] * 2  # A list of one would pass for a record.
        case Scalar(example=example, format=None) if isinstance(example, str):
            return AnyText(example)
        case Scalar(example=example):
            return example
    return ANYTHING


def known(value: Any) -> Any:
    """The value itself. Raises InconclusiveError if the output schema does not describe it."""
    if value is ANYTHING:
        raise InconclusiveError
    return value


def resolve(value: Any, pointer: str) -> Any:
    return lookup.resolve(value, pointer, known)


def field_of(row: Any, field: str) -> Any:
    return lookup.field_of(known(row), field, known)


def pointers_in(value: Any, depth: int = 1) -> Iterator[str]:
    """The JSON pointers to a record's members and to their members, depth first."""
    if isinstance(value, dict) and depth <= _MAX_POINTER_DEPTH:
        for key, member in value.items():
            step = lookup.step_to(key)
            yield step
            yield from (step + deeper for deeper in pointers_in(member, depth + 1))


def records_in(value: Any) -> Iterator[dict[str, Any]]:
    """Every object in the value, at any depth."""
    if isinstance(value, dict):
        yield value
    if isinstance(value, dict | list):
        for member in value.values() if isinstance(value, dict) else value:
            yield from records_in(member)


def sole_item(data: Any) -> Any:
    """The item of a list of one, as the runtime unwraps it. Any other data is returned as it is."""
    return data[0] if isinstance(data, list) and len(data) == 1 else data


def rows_in(tables: Scope) -> Scope:
    return [table.within(row) for table in tables for row in table.data]
