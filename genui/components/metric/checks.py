from functools import partial
from typing import Any

from genui.checks.places import Place
from genui.checks.static import expect
from genui.checks.static.bindings import BindingCheck
from genui.checks.static.measures import check_measure, check_series
from genui.checks.static.values import (
    PossibleValue,
    Scope,
    known,
    rows_in,
)


def check_bindings(check: BindingCheck, place: Place, scope: Scope) -> Scope:
    tables = check.require(place, scope, lambda each: [_expect_rows(each, place)])
    if place.get("against") or place.get("over"):
        tables = check_measure(check, place, tables, *["against"] * bool(place.get("against")))
        if place.get("over"):
            check_series(check, place, tables)
        return scope
    check.fields(place, rows_in(tables), "field")
    if place.get("aggregate") not in (None, "count"):
        check.require(place, tables, partial(_expect_numbers, place=place))
    is_new = not check.stored_like(place, "field", "aggregate")
    if is_new and place.get("field") and place.get("aggregate") in ("sum", "average"):
        check.require_quantity(place, tables, place.get("field"))
    return scope


def _expect_rows(value: PossibleValue, place: Place) -> list[Any]:
    """The rows that the metric takes its field from."""
    if place.get("aggregate") == "count":
        return expect.items(value)
    items = value.data if isinstance(known(value.data), list) else [value.data]
    is_plain = not any(isinstance(item, dict | list) for item in items)
    rows = [{"value": item} for item in items] if is_plain and not place.get("field") else expect.rows(value)
    if len(rows) > 1 and not (place.get("aggregate") or place.get("over")):
        raise expect.MisfitError(f'{expect.misfit("one value", value.data)} Give an "aggregate".')
    if rows and not place.get("field") and len(rows[0]) != 1:
        raise expect.MisfitError(f'{expect.misfit("one value", value.data)} Give a "field".')
    return rows


def _expect_numbers(table: PossibleValue, place: Place) -> None:
    field = place.get("field") or next((key for row in table.data for key in row), "")
    expect.numbers(table, field, throughout=True)
