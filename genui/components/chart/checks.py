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
from genui.checks.subject import Json
from genui.checks.wording import quoted
from genui.reading import profile_field, profile_rows


def check_bindings(check: BindingCheck, place: Place, scope: Scope) -> Scope:
    tables = check.require(place, scope, lambda each: [expect.rows(each)])
    is_count = place.get("aggregate") == "count"
    check.fields(place, rows_in(tables), "x", "group", *([] if is_count else ["y"]))
    for field in filter(None, (place.get("x"), place.get("group"))):
        check.require(place, tables, partial(_expect_plain_values, field=field))
    if place.get("bucket") and place.get("x") and not check.stored_like(place, "x", "bucket"):
        check.require(place, tables, partial(_expect_dates, field=place.get("x"), settings=check.settings))
    for field in [] if is_count else place.get("y", []):
        check.require(place, tables, partial(expect.numbers, field=field, throughout=False))
        if not any(field in stored.get("y", ()) for stored in check.stored_like(place, "aggregate")):
            check.require_quantity(place, tables, field)
    if not is_count and not place.get("y"):
        is_stored = bool(check.stored_like(place, "y", "aggregate"))
        check.require(place, tables, partial(_expect_some_measure, settings=check.settings, is_stored=is_stored))
    return scope


def _expect_plain_values(table: PossibleValue, field: str) -> None:
    values = expect.column_values(table, field)
    if all(isinstance(value, dict | list) for value in values):
        advice = f' Name one of its members with a pointer, such as "/{field}/…".' if field[0] != "/" else ""
        found = expect.describe(values[0])
        raise expect.MisfitError(f"It needs plain values in {quoted(field)}, which holds {found}.{advice}")


def _expect_dates(table: PossibleValue, field: str, settings: Json) -> None:
    values = expect.column_values(table, field)
    column = profile_field(table.data[: expect.MAX_PROFILED], field, table.notes, settings)
    if column and column["kind"] != "date":
        raise expect.MisfitError(f'"bucket" needs dates in {quoted(field)}, which holds {quoted(values[0])}.')


def _expect_some_measure(table: PossibleValue, settings: Json, *, is_stored: bool) -> None:
    if table.sample is None or not table.data:
        raise InconclusiveError
    rows = table.data[: expect.MAX_PROFILED]
    if is_stored and any(expect.is_number(value) for row in rows for value in row.values()):
        return
    if not profile_rows(rows, table.notes, settings).measures:
        misfit = expect.misfit("numbers to draw", table.data)
        raise expect.MisfitError(f'{misfit} Give "y", or use "aggregate": "count".')
