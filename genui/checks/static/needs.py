"""What components need of their data. Each need returns what the component goes on with, or raises MisfitError."""

import re
from typing import Any

from genui.checks.static.evidence import AnyText, InconclusiveError, Witness, field_of, known, pointers_in
from genui.checks.subject import Json
from genui.checks.wording import listed, quoted
from genui.packs.values import UnfitError, bound_properties
from genui.reading import count_places, profile_rows
from genui.spec.fields import MISSING

_NUMERAL = re.compile(r"-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][-+]\d+)?")
_MEASURES = ("money", "number", "percent")
_MAX_PROFILED = 200


class MisfitError(Exception):
    """The message says what the data is instead."""


def describe(value: Any) -> str:
    if isinstance(value, dict):
        return f"a record with {listed(value)}" if value else "an empty record"
    if isinstance(value, list):
        return f"a list of rows with {listed(value[0])}" if _is_rows(value) else "a list of plain values"
    return "text" if isinstance(value, str) else "null" if value is None else "a single value"


def _is_rows(value: Any) -> bool:
    return isinstance(value, list) and bool(value) and all(isinstance(item, dict) for item in value)


def _misfit(wanted: str, data: Any) -> MisfitError:
    return MisfitError(f"It needs {wanted}, and gets {describe(data)}.")


def lists_within(data: Any) -> str:
    """Advice for a component that was given the record around its rows."""
    pointers = [pointer for pointer in pointers_in(data) if isinstance(field_of(data, pointer), list)]
    return f' There is a list at {listed(pointers, 5)}: point "from" to it.' if pointers else ""


def items(data: Any) -> list[Any]:
    if not isinstance(known(data), list):
        raise MisfitError(f"{_misfit('a list', data)}{lists_within(data)}")
    return list(data)


def rows(data: Any) -> list[Any]:
    """One record makes one row."""
    if isinstance(known(data), dict):
        return [data]
    if data != [] and not _is_rows(data):
        raise _misfit("rows", data)
    return list(data)


def record(data: Any) -> list[Any]:
    if len(found := rows(data)) != 1:
        raise MisfitError(f'{_misfit("a single record", data)} Use "cards" or a "table" for rows.')
    return found


def text(witness: Witness, kind: str) -> list[Any]:
    """The result's parts of this kind will do as well."""
    if not (has_part(witness, kind) or isinstance(known(witness.data), str)):
        raise _misfit("text", witness.data)
    return []


def log(witness: Witness) -> list[Any]:
    if not (has_part(witness, "log") or isinstance(known(witness.data), str | list)):
        raise MisfitError(f"{_misfit('lines or rows', witness.data)}{lists_within(witness.data)}")
    return []


def media(witness: Witness) -> list[Any]:
    if witness.sample is None:
        raise InconclusiveError  # A schema does not describe content blocks.
    if not has_part(witness, "media"):
        raise MisfitError("It needs image, audio or video blocks, and gets none.")
    return []


def has_part(witness: Witness, kind: str) -> bool:
    return any(part["kind"] == kind for part in witness.parts)


def places(witness: Witness, node: Json) -> list[Any]:
    if count_places(witness.data, node):
        return []
    if witness.sample is None or witness.data == []:
        raise InconclusiveError
    raise _misfit("coordinates", witness.data)


def properties(witness: Witness, native: Json) -> list[Any]:
    if witness.sample is None or witness.data == []:
        raise InconclusiveError
    try:
        bound_properties(native["mapping"], native["schema"], witness.data)
    except UnfitError as error:
        raise MisfitError(f'{error} The data is {describe(witness.data)}. Map it in "properties".') from None
    return []


def _values(found: list[Any], field: str) -> list[Any]:
    """Those that can be judged, of which there is at least one."""
    values = [value for row in found if (value := field_of(row, field)) not in (MISSING, None, "")]
    if not values or any(isinstance(value, AnyText) for value in values):
        raise InconclusiveError
    return values


def _is_number(value: Any) -> bool:
    return bool(_NUMERAL.fullmatch(value)) if isinstance(value, str) else type(value) in (int, float)


def numbers(found: list[Any], field: str, *, throughout: bool) -> list[Any]:
    """A total needs numbers throughout, while a chart leaves gaps."""
    values = _values(found, field)
    others = [value for value in values if not _is_number(value)]
    if others and (throughout or len(others) == len(values)):
        fields = [key for key, value in found[0].items() if _is_number(value)]
        advice = (
            f"The fields with numbers are {listed(fields)}." if fields else 'Only "count" can aggregate these rows.'
        )
        raise MisfitError(f"It needs numbers in {quoted(field)}, which holds {quoted(others[0])}. {advice}")
    return []


def plain_values(found: list[Any], field: str) -> list[Any]:
    values = _values(found, field)
    if all(isinstance(value, dict | list) for value in values):
        advice = f' Name one of its members with a pointer, such as "/{field}/…".' if field[0] != "/" else ""
        raise MisfitError(f"It needs plain values in {quoted(field)}, which holds {describe(values[0])}.{advice}")
    return []


def dates(found: list[Any], field: str) -> list[Any]:
    values = _values(found, field)[:_MAX_PROFILED]
    if profile_rows([{field: value} for value in values]).columns[0]["kind"] != "date":
        raise MisfitError(f'"bucket" needs dates in {quoted(field)}, which holds {quoted(values[0])}.')
    return []


def some_measure(witness: Witness) -> list[Any]:
    if witness.sample is None or not witness.data:
        raise InconclusiveError
    if not any(column["kind"] in _MEASURES for column in profile_rows(witness.data[:_MAX_PROFILED]).columns):
        raise MisfitError(f'{_misfit("numbers to draw", witness.data)} Give "y", or use "aggregate": "count".')
    return []


def metric_rows(data: Any, node: Json) -> list[Any]:
    """The rows that a metric takes its field from."""
    if node.get("aggregate") == "count":
        return items(data)
    values = data if isinstance(known(data), list) else [data]
    is_plain = not any(isinstance(value, dict | list) for value in values)
    found = [{"value": value} for value in values] if is_plain and "field" not in node else rows(data)
    if len(found) > 1 and "aggregate" not in node:
        raise MisfitError(f'{_misfit("one value", data)} Give an "aggregate".')
    if found and "field" not in node and len(found[0]) != 1:
        raise MisfitError(f'{_misfit("one value", data)} Give a "field".')
    return found
