from genui.checks.places import Place
from genui.checks.static import expect
from genui.checks.static.bindings import BindingCheck
from genui.checks.static.values import Scope


def own_scope(check: BindingCheck, place: Place, scope: Scope) -> Scope:
    return check.require(place, scope, expect.record) if place.get("fields") else scope


def check_bindings(check: BindingCheck, place: Place, scope: Scope) -> Scope:
    check.fields(place, scope, "fields")
    return scope
