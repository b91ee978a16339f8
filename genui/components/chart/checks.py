from functools import partial

from genui.checks.places import Place
from genui.checks.static import expect
from genui.checks.static.bindings import BindingCheck
from genui.checks.static.values import (
    InconclusiveError,
    PossibleValue,
    Scope,
    rows_in,
)
from genui.checks.wording import quoted
from genui.reading import profile_rows

_MEASURES = ("money", "number", "percent")
_MAX_PROFILED = 200


def check_bindings(check: BindingCheck, place: Place, scope: Scope) -> Scope:
    tables = check.require(place, scope, lambda each: [expect.rows(each)])
    is_count = place.get("aggregate") == "count"
    check.fields(place, rows_in(tables), "x", "group", *([] if is_count else ["y"]))
    for field in filter(None, (place.get("x"), place.get("group"))):
        check.require(place, tables, partial(_expect_plain_values, field=field))
    if place.get("bucket") and place.get("x"):
        check.require(place, tables, partial(_expect_dates, field=place.get("x")))
    for field in [] if is_count else place.get("y", []):
        check.require(place, tables, partial(expect.numbers, field=field, throughout=False))
    if not is_count and not place.get("y"):
        check.require(place, tables, _expect_some_measure)
    return scope


def _expect_plain_values(table: PossibleValue, field: str) -> None:
    values = expect.column_values(table, field)
    if all(isinstance(value, dict | list) for value in values):
        advice = f' Name one of its members with a pointer, such as "/{field}/…".' if field[0] != "/" else ""
        found = expect.describe(values[0])
        raise expect.MisfitError(f"It needs plain values in {quoted(field)}, which holds {found}.{advice}")


def _expect_dates(table: PossibleValue, field: str) -> None:
    values = expect.column_values(table, field)[:_MAX_PROFILED]
    if profile_rows([{field: value} for value in values]).columns[0]["kind"] != "date":
        raise expect.MisfitError(f'"bucket" needs dates in {quoted(field)}, which holds {quoted(values[0])}.')


def _expect_some_measure(table: PossibleValue) -> None:
    if table.sample is None or not table.data:
        raise InconclusiveError
    if not any(column["kind"] in _MEASURES for column in profile_rows(table.data[:_MAX_PROFILED]).columns):
        misfit = expect.misfit("numbers to draw", table.data)
        raise expect.MisfitError(f'{misfit} Give "y", or use "aggregate": "count".')
