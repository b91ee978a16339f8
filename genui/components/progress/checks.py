from functools import partial

from genui.checks.places import Place
from genui.checks.static import expect
from genui.checks.static.bindings import BindingCheck
from genui.checks.static.measures import check_measure, field_in
from genui.checks.static.values import InconclusiveError, PossibleValue, Scope, rows_in
from genui.checks.subject import Json
from genui.checks.wording import quoted
from genui.reading import profile_field


def check_bindings(check: BindingCheck, place: Place, scope: Scope) -> Scope:
    others = [name for name in ("max", "remaining") if isinstance(place.get(name), str)]
    tables = check_measure(check, place, scope, *others)
    check.placeholders(place, "label", rows_in(tables))
    if not any(map(place.get, ("max", "remaining", "scale"))) and place.get("format") != "percent":
        check.require(place, tables, partial(_expect_share, field=field_in(place), settings=check.settings))
    return scope


def _expect_share(table: PossibleValue, field: str, settings: Json) -> None:
    if table.sample is None or not any(expect.column_values(table, field)):
        raise InconclusiveError
    column = profile_field(table.data[: expect.MAX_PROFILED], field, table.notes, settings)
    if column is None or column["kind"] == "percent":
        return
    if column["kind"] != "number" or "unit" in column or "percent" in column["needsScale"]:
        raise expect.MisfitError(
            f'Nothing says what {quoted(field)} is out of. Give "max", or the "scale" "points" if 25 means 25%.'
        )
