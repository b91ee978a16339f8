"""Edits that work on any component of the catalog."""

from typing import Annotated, Any, Literal

from pydantic import WithJsonSchema

from genui.edits.base import Edit, Name, one_of
from genui.edits.context import Json
from genui.edits.errors import EditError
from genui.edits.view import WHOLE_VIEW, Position, View
from genui.spec import SpecError, validate_spec

AnyComponent = Annotated[dict[str, Any], one_of("Component")]
NameOrWhole = Annotated[str, one_of("componentOrView")]
_Value = Annotated[
    Any, WithJsonSchema({"anyOf": [{"type": each} for each in ("string", "number", "boolean", "array", "object")]})
]


class Insert(Edit):
    """Adds any component of the catalog."""

    is_about_data = False
    op: Literal["insert"]
    component: AnyComponent
    to: Position
    other: Name | None = None

    def apply(self, view: View) -> None:
        view.insert(_valid(self.component), self.to, self.other)


class Replace(Edit):
    """Swaps a component, or the whole "view", for another."""

    is_about_data = False
    op: Literal["replace"]
    target: NameOrWhole
    component: AnyComponent

    def apply(self, view: View) -> None:
        if self.target == WHOLE_VIEW:
            view.replace_root(_valid(self.component))
        else:
            view.find(self.target).replace_with(_valid(self.component))


class SetProperty(Edit):
    """Sets any property of a component. With no value, it clears it."""

    is_about_data = False
    op: Literal["set_property"]
    target: NameOrWhole
    property: str
    value: _Value = None

    def apply(self, view: View) -> None:
        if self.target != WHOLE_VIEW:
            place = view.find(self.target)
            changed = _valid(place.node | {self.property: self.value})
            # The children stay the same objects, so that they keep their names.
            held = {
                key: place.node[key]
                for key in changed.keys() & {"children", "tabs", "show", "detail"} - {self.property}
            }
            place.replace_with(changed | held)
        elif self.property == "title":
            view.title = self.value
        elif self.property == "more":
            view.more = self.value
        elif self.property == "state" and isinstance(self.value, dict | None):
            view.state = self.value or {}
        else:
            raise EditError('The view itself has only a "title", a "state" with a value for each name, and "more".')


def _valid(component: Json) -> Json:
    try:
        return dict(validate_spec({"root": component})["root"])
    except SpecError as error:
        faults = (str(problem).removeprefix("/root").removeprefix(": ") for problem in error.problems)
        raise EditError(" ".join(faults)) from None
