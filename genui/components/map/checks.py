from functools import partial
from typing import Any

from genui.checks.places import Place
from genui.checks.static import expect
from genui.checks.static.bindings import BindingCheck
from genui.checks.static.values import (
    ANYTHING,
    InconclusiveError,
    PossibleValue,
    Scope,
    records_in,
)
from genui.reading import count_places


def check_bindings(check: BindingCheck, place: Place, scope: Scope) -> Scope:
    check.require(place, scope, partial(_expect_coordinates, place=place))
    # The places may be in a part that the output schema leaves open, so only a complete schema can refute a field.
    complete = [each for each in scope if not _has_open_part(each.data)]
    records = [each.within(record) for each in complete for record in records_in(each.data)]
    check.fields(place, records, "latitude", "longitude", "label")
    return scope


def _expect_coordinates(value: PossibleValue, place: Place) -> None:
    if count_places(value.data, place.node):
        return
    if value.sample is None or value.data == []:
        raise InconclusiveError
    raise expect.misfit("coordinates", value.data)


def _has_open_part(data: Any) -> bool:
    return any(value is ANYTHING for record in records_in(data) for value in record.values())
