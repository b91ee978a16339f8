"""Checks for the components that draw one measure: a field of rows, or plain numbers. See `fields/series.js`."""

from functools import partial
from typing import Any

from genui.checks.places import Place
from genui.checks.static import expect
from genui.checks.static.bindings import BindingCheck
from genui.checks.static.values import InconclusiveError, PossibleValue, Scope, known, rows_in
from genui.checks.wording import quoted
from genui.reading import profile_rows


def field_in(place: Place) -> str:
    """The measure's field. Plain numbers go by the name that the result has them under."""
    return str(place.get("field") or place.get("from", "").rpartition("/")[2] or "value")


def check_measure(check: BindingCheck, place: Place, scope: Scope, *others: str) -> Scope:
    """Checks the measure, and the fields of numbers that the properties `others` name. Returns the lists of rows."""
    tables = check.require(place, scope, lambda each: [_expect_rows(each, place)])
    check.fields(place, rows_in(tables), "field", *others)
    for field in (field_in(place), *map(place.get, others)):
        check.require(place, tables, partial(expect.numbers, field=field, throughout=False))
    check.require_quantity(place, tables, field_in(place))
    return tables


def check_series(check: BindingCheck, place: Place, tables: Scope) -> None:
    """Checks that the rows have each time only once."""
    check.fields(place, rows_in(tables), "over")
    check.require(place, tables, partial(_expect_one_series, over=place.get("over")))


def _expect_rows(value: PossibleValue, place: Place) -> list[Any]:
    if place.get("field"):
        return expect.rows(value)
    items = value.data if isinstance(known(value.data), list) else [value.data]
    if any(isinstance(item, dict | list) for item in items):
        raise expect.MisfitError(f'{expect.misfit("plain numbers", value.data)} Give a "field".')
    return [{field_in(place): item} for item in items]


def _expect_one_series(table: PossibleValue, over: str | None) -> None:
    if table.sample is None or not table.data:
        raise InconclusiveError
    if over is None:
        columns = profile_rows(table.data[: expect.MAX_PROFILED], table.notes).columns
        over = next((column["key"] for column in columns if column["kind"] in ("date", "year")), None)
    if over and len(times := expect.column_values(table, over)) > len(set(map(str, times))):
        raise expect.MisfitError(
            f'It needs one row for each {quoted(over)}, and gets several. Use a "chart", which can group or sum them.'
        )
