"""Edits to the buttons on rows."""

from typing import Annotated, Any, Literal

from pydantic import WithJsonSchema

from genui.components.properties import Label, Name, Text, Url
from genui.edits.base import AnyTool, Edit, Target, one_of
from genui.edits.calls import require_own_call
from genui.edits.columns import COLUMN_COMPONENTS
from genui.edits.context import Json
from genui.edits.errors import unknown_name_error
from genui.edits.general import AnyComponent
from genui.edits.places import Place
from genui.edits.values import Binder, Value, argument_names, fields_in
from genui.edits.view import View
from genui.edits.writes import refresh_for, when_for
from genui.spec.catalog import COMPONENTS

# The components with columns come first, since an edit prefers the first type.
ACTION_COMPONENTS = tuple(
    name for name in {**dict.fromkeys(COLUMN_COMPONENTS), **COMPONENTS} if "actions" in COMPONENTS[name].model_fields
)


class ButtonEdit(Edit):
    works_on = ACTION_COMPONENTS
    can_stand_alone = True


class AddToolButton(ButtonEdit):
    """Gives each row a button that calls a tool. An argument is a constant or "{{field}}"."""

    op: Literal["add_tool_button"]
    label: Label
    tool: AnyTool
    arguments: Annotated[dict[str, Any], WithJsonSchema({"type": "object"})] | None = None
    show: AnyComponent | None = None
    target: Target | None = None

    def apply(self, view: View) -> None:
        given = {name: value for name, value in (self.arguments or {}).items() if value is not None}
        place, binder = _holder_for(view, self.target, given | self.given("label"))
        binder.value(self.label)
        arguments = binder.arguments(self.tool, given)
        action = self.given("label", "tool", "show") | ({"arguments": arguments} if arguments else {})
        if place and (when := when_for(place, self.tool, given)):
            action["when"] = when
        _add(view, place, action | refresh_for(view, view.scope, self.tool, place))


class AddLinkButton(ButtonEdit):
    """One that opens a link."""

    op: Literal["add_link_button"]
    label: Label
    url: Url
    target: Target | None = None

    def apply(self, view: View) -> None:
        _add_with_texts(view, self.target, self.given("label", "url"))


class AddChatButton(ButtonEdit):
    """One that sends a message to the chat."""

    op: Literal["add_chat_button"]
    label: Label
    message: Text
    target: Target | None = None

    def apply(self, view: View) -> None:
        _add_with_texts(view, self.target, self.given("label", "message"))


class AddPickButton(ButtonEdit):
    """One that gives a state a value, such as "{{field}}", for a query or a test to use."""

    is_common = False
    op: Literal["add_pick_button"]
    label: Label
    state: Name
    value: Value
    target: Target | None = None

    def apply(self, view: View) -> None:
        place, binder = _holder_for(view, self.target, self.given("label", "value"))
        binder.value(self.label)
        if self.state in argument_names(view.whole.context.definition):
            require_own_call(view)
        else:
            view.state.setdefault(self.state, None)
        _add(view, place, {"label": self.label, "set": {self.state: binder.value(self.value)}})


class RenameButton(Edit):
    """Changes what one says."""

    is_about_data = False
    op: Literal["rename_button"]
    label: Annotated[str, one_of("button")]
    to: Label

    def apply(self, view: View) -> None:
        if self.label not in button_labels(view):
            raise unknown_name_error("button", self.label, button_labels(view))
        for button in _buttons(view):
            if button["label"] == self.label:
                button["label"] = self.to


class RemoveButton(Edit):
    """Takes one away."""

    is_about_data = False
    op: Literal["remove_button"]
    label: Annotated[str, one_of("button")]

    def apply(self, view: View) -> None:
        if self.label not in button_labels(view):
            raise unknown_name_error("button", self.label, button_labels(view))
        for place in view.places():
            if kept := [action for action in place.node.pop("actions", []) if action["label"] != self.label]:
                place.node["actions"] = kept
            if place.type == "button" and place.node["label"] == self.label:
                view.detach(place)


def button_labels(view: View) -> list[str]:
    return [button["label"] for button in _buttons(view)]


def _buttons(view: View) -> list[Json]:
    actions = [action for place in view.places() for action in place.node.get("actions", [])]
    return [*actions, *(place.node for place in view.places("button"))]


def _holder_for(view: View, target: str | None, action: Json) -> tuple[Place | None, Binder]:
    """The rows or the record that get the action, and their fields. None means a lone button."""
    fields = fields_in(action)
    if not (view.places(*ACTION_COMPONENTS) or (fields and view.context.sources is None)):
        return None, Binder(view, view.context, view.context.source_at(""))
    place = view.choose(target, ACTION_COMPONENTS, fields)
    is_unknown = place.type == "list" and not place.source
    return place, Binder(view, view.context.of_row(None) if is_unknown else view.context, place.source)


def _add(view: View, place: Place | None, action: Json) -> None:
    """Adds the action, replacing any with its label."""
    if place is None:
        view.top.append({"type": "button"} | action)
    else:
        actions = {each["label"]: each for each in [*place.node.get("actions", []), action]}
        place.node["actions"] = list(actions.values())


def _add_with_texts(view: View, target: str | None, action: Json) -> None:
    place, binder = _holder_for(view, target, action)
    for text in action.values():
        binder.value(text)
    _add(view, place, action)
