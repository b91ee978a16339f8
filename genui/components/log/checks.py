from genui.checks.places import Place
from genui.checks.static import expect
from genui.checks.static.bindings import BindingCheck
from genui.checks.static.values import PossibleValue, Scope, known


def check_bindings(check: BindingCheck, place: Place, scope: Scope) -> Scope:
    check.require(place, scope, _expect_lines)
    return scope


def _expect_lines(value: PossibleValue) -> None:
    if not (value.has_part("log") or isinstance(known(value.data), str | list)):
        raise expect.MisfitError(f"{expect.misfit('lines or rows', value.data)}{expect.advice_on_lists(value.data)}")
