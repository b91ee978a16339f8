from genui.checks.places import Place
from genui.checks.static import expect
from genui.checks.static.bindings import BindingCheck
from genui.checks.static.values import Scope


def check_bindings(check: BindingCheck, place: Place, scope: Scope) -> Scope:
    items = check.require(place, scope, expect.items)
    check.fields(place, items, "field")
    return [each if isinstance(each.data, dict) else each.within({"value": each.data}) for each in items]
