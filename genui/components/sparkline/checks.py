from genui.checks.places import Place
from genui.checks.static.bindings import BindingCheck
from genui.checks.static.measures import check_measure, check_series
from genui.checks.static.values import Scope


def check_bindings(check: BindingCheck, place: Place, scope: Scope) -> Scope:
    check_series(check, place, check_measure(check, place, scope))
    return scope
