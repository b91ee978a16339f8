"""Edits to the buttons on rows."""

from typing import Annotated, Any, Literal

from pydantic import WithJsonSchema

from genui.components.properties import Label, Text, Url
from genui.edits.base import Edit, Target, one_of
from genui.edits.columns import COLUMN_COMPONENTS
from genui.edits.context import Json
from genui.edits.errors import EditError, unknown_name_error
from genui.edits.general import AnyComponent
from genui.edits.sources import Source
from genui.edits.view import View
from genui.lookup import PLACEHOLDER, as_binding
from genui.spec.catalog import COMPONENTS

# The components with columns come first, since an edit prefers the first type.
_ACTION_COMPONENTS = tuple(
    name for name in {**dict.fromkeys(COLUMN_COMPONENTS), **COMPONENTS} if "actions" in COMPONENTS[name].model_fields
)


class ButtonEdit(Edit):
    works_on = _ACTION_COMPONENTS
    can_stand_alone = True


class AddToolButton(ButtonEdit):
    """Gives each row a button that calls a tool. An argument is a constant or "{{field}}"."""

    op: Literal["add_tool_button"]
    label: Label
    tool: Annotated[Label, one_of("tool")]
    arguments: Annotated[dict[str, Any], WithJsonSchema({"type": "object"})] | None = None
    show: AnyComponent | None = None
    target: Target | None = None

    def apply(self, view: View) -> None:
        if self.tool not in view.context.tools:
            raise unknown_name_error("tool", self.tool, view.context.tools)
        arguments = {name: as_binding(value) for name, value in (self.arguments or {}).items() if value is not None}
        action = self.given("label", "tool", "show") | ({"arguments": arguments} if arguments else {})
        _add(view, self.target, action)


class AddLinkButton(ButtonEdit):
    """One that opens a link."""

    op: Literal["add_link_button"]
    label: Label
    url: Url
    target: Target | None = None

    def apply(self, view: View) -> None:
        _add(view, self.target, self.given("label", "url"))


class AddChatButton(ButtonEdit):
    """One that sends a message to the chat."""

    op: Literal["add_chat_button"]
    label: Label
    message: Text
    target: Target | None = None

    def apply(self, view: View) -> None:
        _add(view, self.target, self.given("label", "message"))


class RenameButton(Edit):
    """Changes what one says."""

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


def _add(view: View, target: str | None, action: Json) -> None:
    """Adds the action to rows or a record, replacing any with its label. With neither, it adds a lone button."""
    bound = [value for value in action.get("arguments", {}).values() if isinstance(value, dict)]
    fields = [value["field"] for value in bound if value.keys() == {"field"} and isinstance(value["field"], str)]
    texts = [*action.values(), *action.get("arguments", {}).values()]
    fields += [name.strip() for text in texts if isinstance(text, str) for name in PLACEHOLDER.findall(text)]
    if not (view.places(*_ACTION_COMPONENTS) or (fields and view.context.sources is None)):
        _require_fields(view, fields, view.context.source_at(""))
        view.top.append({"type": "button"} | action)
        return
    place = view.choose(target, _ACTION_COMPONENTS, fields)
    if (source := view.source_of(place)) or place.type != "list":
        _require_fields(view, fields, source)
    actions = {each["label"]: each for each in [*place.node.get("actions", []), action]}
    place.node["actions"] = list(actions.values())


def _require_fields(view: View, fields: list[str], source: Source | None) -> None:
    for field in fields:
        if (spelt := view.context.field(field, source)) != field:
            raise EditError(f'There is no field "{field}". Did you mean "{spelt}"?')
