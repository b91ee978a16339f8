"""What samples and output schemas say of the data that a component will be given."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from genui.checks.subject import Json, Sample
from genui.designer.schemas import shape_of_schema
from genui.designer.shapes import Record, Rows, Scalar, Shape
from genui.reading import read_result
from genui.spec import fields

_MAX_POINTER_DEPTH = 3


class AnyText(str):
    """Text that a schema promises. It may spell a number or a date."""


ANYTHING = AnyText("anything")
"""Stands where a schema promises nothing."""


class InconclusiveError(Exception):
    """This data speaks neither for a binding nor against it."""


@dataclass(frozen=True)
class Witness:
    """A value that a component may be given."""

    sample: str | None
    """The sample that it is from, or None for the output schema."""
    data: Any
    parts: Sequence[Json] = ()
    """The whole result, while `data` is the whole of its data."""

    def within(self, data: Any) -> "Witness":
        return Witness(self.sample, data)


def witnesses_of(definition: Json, samples: Iterable[Sample] = ()) -> list[Witness]:
    """Errors and empty results are left out, since the shell shows those without the spec."""
    readings = [(sample.name, read_result(sample.result)) for sample in samples]
    witnesses = [Witness(name, reading.data, reading.parts) for name, reading in readings if reading.status == "ok"]
    promised = shape_of_schema(definition.get("outputSchema"))
    return [*witnesses, Witness(None, _stand_in(promised))] if isinstance(promised, Record | Rows) else witnesses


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
    if value is ANYTHING:
        raise InconclusiveError
    return value


def resolve(value: Any, pointer: str) -> Any:
    return fields.resolve(value, pointer, known)


def field_of(row: Any, field: str) -> Any:
    return fields.field_of(known(row), field, known)


def pointers_in(value: Any, depth: int = 1) -> Iterator[str]:
    """Those of a record's members, each before its own."""
    if isinstance(value, dict) and depth <= _MAX_POINTER_DEPTH:
        for key, member in value.items():
            step = "/" + key.replace("~", "~0").replace("/", "~1")
            yield step
            yield from (step + deeper for deeper in pointers_in(member, depth + 1))
