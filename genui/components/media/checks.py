from genui.checks.places import Place
from genui.checks.static import expect
from genui.checks.static.bindings import BindingCheck
from genui.checks.static.values import InconclusiveError, PossibleValue, Scope


def check_bindings(check: BindingCheck, place: Place, scope: Scope) -> Scope:
    check.require(place, scope, _expect_media)
    return scope


def _expect_media(value: PossibleValue) -> None:
    if value.sample is None:
        raise InconclusiveError  # A schema does not describe content blocks.
    if not value.has_part("media"):
        raise expect.MisfitError("It needs image, audio or video blocks, and gets none.")
