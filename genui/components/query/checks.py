from genui.checks.places import Place
from genui.checks.static.bindings import BindingCheck
from genui.checks.static.values import Scope


def check_bindings(check: BindingCheck, place: Place, scope: Scope) -> Scope:
    check.query(place, scope)
    return scope
