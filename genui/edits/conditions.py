"""Edits to "when", which shows a component or a button, and to "where", which keeps rows."""

from typing import Annotated, Any, Literal

from pydantic import Field

from genui.components.properties import Name
from genui.edits.base import ACCEPTS_ONE_ITEM, AnyField, Edit, RowField, Target, WiringEdit, one_of
from genui.edits.context import Json
from genui.edits.errors import EditError
from genui.edits.places import Place
from genui.edits.sources import Source
from genui.edits.values import Binder, Value, require_state
from genui.edits.view import View

_Test = Literal["is", "isNot", "above", "below"]
_Values = Annotated[list[Value], Field(min_length=1, max_length=12), ACCEPTS_ONE_ITEM]
_Shown = Annotated[str, one_of("componentOrButton")]
_OPPOSITES = {"is": "isNot", "isNot": "is"}


class ShowWhen(WiringEdit):
    """Shows a button or a component only if a field, or else a state, passes a test."""

    op: Literal["show_when"]
    target: _Shown
    field: AnyField | None = None
    state: Annotated[Name, one_of("state")] | None = None
    test: _Test
    value: _Values

    def apply(self, view: View) -> None:
        if (self.field is None) == (self.state is None):
            raise EditError("Say which field or which state to test, and only one of the two.")
        for shown, place, source in _shown_as(view, self.target):
            binder = Binder(view, place.scope.context, source)
            if self.field and source and source.is_rows and shown is place.node:
                raise EditError(
                    f'"{self.field}" differs from row to row, so it cannot show or hide the whole {place.type}. '
                    "Keep only some rows instead."
                )
            subject = (
                {"field": binder.field(self.field)} if self.field else {"state": require_state(view, str(self.state))}
            )
            _add_condition(shown, "when", subject, self.test, [binder.value(each) for each in self.value])


class ShowAlways(WiringEdit):
    """Takes that test away."""

    op: Literal["show_always"]
    target: Annotated[str, one_of("conditional")]

    def apply(self, view: View) -> None:
        for shown, _, _ in _shown_as(view, self.target):
            shown.pop("when", None)


class KeepRows(Edit):
    """Leaves out the rows whose field fails a test. Without a target, wherever those rows are shown or counted."""

    is_common = False
    op: Literal["keep_rows"]
    field: RowField
    test: _Test
    value: _Values
    target: Target | None = None

    @classmethod
    def is_offered(cls, view: View) -> bool:
        return bool(_showing_rows(view))

    def apply(self, view: View) -> None:
        places = [view.find(self.target)] if self.target else _showing_rows(view)
        if not any(place.node is each.node for place in places for each in _showing_rows(view)):
            raise EditError(f'"{self.target}" shows no rows.' if self.target else "The view shows no rows.")
        having = [place for place in places if view.context.find_field(self.field, place.source)]
        for place in having or places[:1]:
            binder = Binder(view, view.context, place.source)
            subject = {"field": view.context.field(self.field, place.source)}
            _add_condition(place.node, "where", subject, self.test, [binder.value(each) for each in self.value])


class KeepAllRows(WiringEdit):
    """Brings those rows back."""

    op: Literal["keep_all_rows"]
    target: Target | None = None

    @classmethod
    def is_offered(cls, view: View) -> bool:
        return any("where" in place.node for place in view.places())

    def apply(self, view: View) -> None:
        for place in [view.find(self.target)] if self.target else view.places():
            place.node.pop("where", None)


def _showing_rows(view: View) -> list[Place]:
    places = (place for place in view.places() if "where" in place.declaration.model_fields)
    return [each for each in places if (each.source.is_rows if each.source else view.context.sources is None)]


def _shown_as(view: View, name: str) -> list[tuple[Json, Place, Source | None]]:
    """The actions with this label, or else the component of this name, each with the data that its "when" reads."""
    actions = [(each, place) for place in view.places() for each in place.node.get("actions", [])]
    if found := [(action, place, place.source) for action, place in actions if action["label"] == name]:
        return found
    place = view.find(name)
    return [(place.node, place, place.scope.context.source_at(place.base))]


def _add_condition(holder: Json, key: str, subject: Json, test: str, values: list[Any]) -> None:
    """The new condition joins the others, and replaces any that makes the same or the opposite test of its subject."""
    if len(values) > 1 and (test not in _OPPOSITES or any(isinstance(value, dict) for value in values)):
        raise EditError('Give one value. Only "is" and "isNot" can test for several, and those must be constants.')
    before = holder.get(key, [])
    conditions = [
        each
        for each in (before if isinstance(before, list) else [before])
        if not (subject.items() <= each.items() and each.keys() & {test, _OPPOSITES.get(test)})
    ]
    conditions.append(subject | {test: values if len(values) > 1 else values[0]})
    holder[key] = conditions if len(conditions) > 1 else conditions[0]
