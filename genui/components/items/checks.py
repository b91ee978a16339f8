from genui.checks.places import Place
from genui.checks.static import expect
from genui.checks.static.bindings import BindingCheck
from genui.checks.static.values import Scope


def check_bindings(check: BindingCheck, place: Place, scope: Scope) -> Scope:
    rows = check.require(place, scope, expect.rows)
    check.fields(place, rows, place.declaration.columns_property, "sort", "filters")
    for detail in place.within("detail"):
        check.component(detail, rows)
    return rows
