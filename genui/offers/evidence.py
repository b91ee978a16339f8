"""What a tool's samples show about which of a row's fields an argument takes."""

from collections.abc import Iterator, Sequence
from typing import Any

from genui.designer.leaves import Leaf
from genui.designer.operations import Operation
from genui.designer.parameters import Parameter
from genui.edits.context import Call
from genui.lookup import MISSING, field_of, resolve, step_to
from genui.offers.rows import Rows
from genui.reading import read_result

_MAX_SAMPLES = 3
_MAX_DEPTH = 3


def fields_sampled(operation: Operation, parameter: Parameter, samples: Sequence[Call], rows: Rows) -> list[Leaf]:
    """The identifiers of the rows that had the argument's value in every telling sample that succeeded."""
    own = [
        each for each in samples if all(each.arguments.get(key) == value for key, value in operation.constants.items())
    ]
    findings = []
    for sample in own[:_MAX_SAMPLES]:
        value = resolve(dict(sample.arguments), "".join(map(step_to, parameter.path)))
        value = value[0] if isinstance(value, list) and len(value) == 1 else value
        if value is MISSING or (reading := read_result(sample.result)).status != "ok":
            continue
        # An answer about the thing itself shows what it was asked for by, even if no sampled row is that thing.
        records = _records_in(reading.data) if operation.is_about(rows.subject) else ()
        thing = next((each for each in records if _identifiers_in(each, rows)), None)
        seen = _identifiers_in(thing, rows) if thing else [(leaf, leaf.values) for leaf in rows.identifiers]
        if matches := [leaf for leaf, values in seen if str(value) in map(str, values)]:
            findings.append(matches)
    return [leaf for leaf in rows.identifiers if findings and all(leaf in matches for matches in findings)]


def _identifiers_in(record: dict[str, Any], rows: Rows) -> list[tuple[Leaf, list[Any]]]:
    return [(leaf, [value]) for leaf in rows.identifiers if (value := field_of(record, leaf.field)) is not MISSING]


def _records_in(data: object) -> Iterator[dict[str, Any]]:
    """The answer, and the records that it wraps, outermost first."""
    pending = [(data, 0)]
    for value, depth in pending:
        if isinstance(value, list) and len(value) == 1:
            pending.append((value[0], depth))
        elif isinstance(value, dict) and depth <= _MAX_DEPTH:
            yield value
            pending += [(member, depth + 1) for member in value.values()]
