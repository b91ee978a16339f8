from genui.checks.places import Place
from genui.checks.static import expect
from genui.checks.static.bindings import BindingCheck
from genui.checks.static.values import InconclusiveError, PossibleValue, Scope
from genui.reading import to_markdown


def check_bindings(check: BindingCheck, place: Place, scope: Scope) -> Scope:
    check.require(place, scope, _expect_text)
    return scope


def _expect_text(value: PossibleValue) -> None:
    if isinstance(value.data, dict | list):
        if to_markdown(value.data) is not None:
            return
        # Rich text is known by its values, and an output schema gives only their types.
        if value.sample is None:
            raise InconclusiveError
    expect.text(value, "markdown")
