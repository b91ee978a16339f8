from genui.checks.places import Place
from genui.checks.static.bindings import BindingCheck
from genui.checks.static.values import Scope


def check_bindings(check: BindingCheck, place: Place, scope: Scope) -> Scope:
    for tab in place.within("tabs"):
        check.forbid_placeholders(f"{tab.path}/label", tab.get("label"))
        for child in tab.within("children"):
            check.component(child, scope)
    return scope
