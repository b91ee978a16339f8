from genui.checks.places import Place
from genui.checks.static import expect
from genui.checks.static.bindings import BindingCheck
from genui.checks.static.values import Scope


def check_bindings(check: BindingCheck, place: Place, scope: Scope) -> Scope:
    record = check.require(place, scope, expect.record)
    check.fields(place, record, "fields", "field")
    return record
