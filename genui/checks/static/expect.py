"""Expectations about a component's data, for `BindingCheck.require`.

An expectation takes one possible value. It returns the pieces that the component goes on with, or None if there are
none. It raises MisfitError if the value does not fit, and InconclusiveError if the value cannot tell.
"""

import re
from collections.abc import Mapping
from typing import Any

from genui.checks.static.values import AnyText, InconclusiveError, PossibleValue, field_of, known, pointers_in
from genui.checks.wording import listed, quoted
from genui.lookup import MISSING
from genui.reading import profile_field

MAX_PROFILED = 200

_NUMERAL = re.compile(r"-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][-+]\d+)?")


class MisfitError(Exception):
    """The data does not fit the component. The message says what was needed, and what the data is instead."""


def describe(value: Any) -> str:
    """The shape of a value in words, such as "a list of plain values"."""
    if isinstance(value, dict):
        return f"a record with {listed(value)}" if value else "an empty record"
    if isinstance(value, list):
        return f"a list of rows with {listed(value[0])}" if _is_rows(value) else "a list of plain values"
    return "text" if isinstance(value, str) else "null" if value is None else "a single value"


def _is_rows(value: Any) -> bool:
    return isinstance(value, list) and bool(value) and all(isinstance(item, dict) for item in value)


def misfit(wanted: str, data: Any) -> MisfitError:
    return MisfitError(f"It needs {wanted}, and gets {describe(data)}.")


def advice_on_lists(data: Any) -> str:
    """Advice on where the lists are, for a component that was given the record around its rows."""
    pointers = [pointer for pointer in pointers_in(data) if isinstance(field_of(data, pointer), list)]
    return f' There is a list at {listed(pointers, 5)}: point "from" to it.' if pointers else ""


def is_number(value: Any) -> bool:
    return bool(_NUMERAL.fullmatch(value)) if isinstance(value, str) else type(value) in (int, float)


def items(value: PossibleValue) -> list[Any]:
    """Expects a list, and returns its items."""
    if not isinstance(known(value.data), list):
        raise MisfitError(f"{misfit('a list', value.data)}{advice_on_lists(value.data)}")
    return list(value.data)


def rows(value: PossibleValue) -> list[Any]:
    """Expects a list of records, and returns them. A single record counts as one row."""
    if isinstance(known(value.data), dict):
        return [value.data]
    if value.data != [] and not _is_rows(value.data):
        raise misfit("rows", value.data)
    return list(value.data)


def record(value: PossibleValue) -> list[Any]:
    """Expects exactly one record, and returns it."""
    if len(found := rows(value)) != 1:
        raise MisfitError(f'{misfit("a single record", value.data)} Use "cards" or a "table" for rows.')
    return found


def text(value: PossibleValue, part_kind: str) -> None:
    """Expects text, or a result that has a part of the given kind."""
    if not (value.has_part(part_kind) or isinstance(known(value.data), str)):
        raise misfit("text", value.data)


def numbers(table: PossibleValue, field: str, *, throughout: bool) -> None:
    """Expects numbers in a field of rows: in every row for a total, and in some for a chart, which leaves gaps."""
    values = column_values(table, field)
    others = [value for value in values if not is_number(value)]
    if others and (throughout or len(others) == len(values)):
        fields = [key for key, value in table.data[0].items() if is_number(value)]
        advice = (
            f"The fields with numbers are {listed(fields)}." if fields else 'Only "count" can aggregate these rows.'
        )
        raise MisfitError(f"It needs numbers in {quoted(field)}, which holds {quoted(others[0])}. {advice}")


def quantities(table: PossibleValue, field: str, settings: Mapping[str, Any]) -> None:
    """Expects the numbers in a field of rows to be quantities. `settings` is the spec's top-level "fields"."""
    if not any(map(is_number, column_values(table, field))):
        raise InconclusiveError
    column = profile_field(table.data[:MAX_PROFILED], field, table.notes, settings)
    if column and not column["combines"]:
        what = "an identifier" if column["kind"] == "id" else "no quantity"
        raise MisfitError(
            f"{quoted(field)} is {what}, so it cannot be summed, averaged or charted. Count the rows instead. "
            'If it is a quantity, give it the format "number" in the spec\'s "fields".'
        )
    if table.sample is None:  # Made-up values cannot show that it is a quantity.
        raise InconclusiveError


def argument(row: PossibleValue, field: str, types: set[str]) -> None:
    """Expects a row's field to suit an argument of one of these types. Servers take a number and its digits alike."""
    value = field_of(row.data, field)
    if not types or value in (MISSING, None, "") or isinstance(value, AnyText):
        raise InconclusiveError
    suited = {"object" if isinstance(value, dict) else "array" if isinstance(value, list) else "string"}
    if is_number(value):
        suited |= {"integer", "number"}
    elif isinstance(value, bool):
        suited.add("boolean")
    if not types & suited:
        held = describe(value) if isinstance(value, dict | list) else quoted(value)
        raise MisfitError(
            f"The argument is of the type {' or '.join(sorted(types))}, and {quoted(field)} holds {held}. "
            "Take the argument from another field."
        )


def column_values(table: PossibleValue, field: str) -> list[Any]:
    """The non-empty values of a field of rows. Raises InconclusiveError if there are none, or they are made up."""
    values = [value for row in table.data if (value := field_of(row, field)) not in (MISSING, None, "")]
    if not values or any(isinstance(value, AnyText) for value in values):
        raise InconclusiveError
    return values
