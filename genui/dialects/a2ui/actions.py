"""The actions that a client sends when the user presses a button on a surface.

An event is named after its tool and has the arguments as its context, so a client may also call that tool itself. The
rest is in ids: a surface's id names the tool that made it, and a button's id ends in marks, such as `_confirmed`.
"""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from genui.dialects.a2ui.answers import SHOW, STATE, state_in
from genui.dialects.a2ui.fields import arguments_from, without_marks
from genui.dialects.view import Json
from genui.spec import spec_digest

MESSAGE_EVENT = "genui:message"
SUBMIT_EVENT = "genui:submit"
FORM_TITLE = "genui:title"
CONFIRMED, FROM_FORM, NUMBERS = "confirmed", "form", "numbers-"

ACTION_TOOL: Json = {
    "name": "a2ui_action",
    "title": "Act on a surface",
    "description": "Carries out what the user pressed on an A2UI surface. Only the client calls it.",
    "inputSchema": {
        "type": "object",
        "properties": {
            "name": {"type": "string"},
            "surfaceId": {"type": "string"},
            "sourceComponentId": {"type": "string"},
            "timestamp": {"type": "string"},
            "context": {"type": "object"},
        },
        "required": ["name"],
    },
    "_meta": {"ui": {"visibility": ["app"]}},
}


class ActionError(ValueError):
    """An action that cannot be carried out. The message is written for the caller."""


@dataclass(frozen=True)
class Action:
    name: str
    context: Json
    surface: str
    marks: tuple[str, ...]

    @property
    def origin(self) -> str:
        """The name of the tool that made the surface."""
        return self.surface.rpartition(":")[0]

    @property
    def show(self) -> str | None:
        return self._mark(SHOW) or None

    def state_for(self, arguments: Json) -> Json:
        """The state with which the answer is shown."""
        return state_in(self._mark(STATE), arguments)

    def _mark(self, prefix: str) -> str:
        return next((mark.removeprefix(prefix) for mark in self.marks if mark.startswith(prefix)), "")

    @property
    def report(self) -> str | None:
        """The text that the action adds to the chat, or None if the action calls a tool."""
        if self.name == MESSAGE_EVENT:
            return f"The user says: {without_marks(self.context.get('text', ''))}"
        if self.name == SUBMIT_EVENT:
            numeric = [name for name in self.context if number_mark(name) in self._mark(NUMBERS).split("-")]
            schema = {"properties": {name: {"type": "number"} for name in numeric}}
            filled = arguments_from(self.context, schema, is_form=True)
            title = f" “{filled.pop(FORM_TITLE)}”" if FORM_TITLE in filled else ""
            return f"The user submitted the form{title}: {json.dumps(filled, ensure_ascii=False)}"
        return None


def read_action(arguments: Mapping[str, Any]) -> Action:
    """Reads the arguments of `a2ui_action`, bare or in the envelope of either A2UI version. Raises ActionError."""
    fields = arguments.get("action") or arguments.get("userAction") or arguments
    if not (isinstance(fields, Mapping) and isinstance(fields.get("name"), str)):
        raise ActionError('An action needs a "name".')
    if not isinstance(context := fields.get("context") or {}, dict):
        raise ActionError('An action\'s "context" must be an object.')
    marks = tuple(str(fields.get("sourceComponentId")).split("_")[1:])
    return Action(fields["name"], context, str(fields.get("surfaceId") or ""), marks)


def number_mark(field: str) -> str:
    """The mark by which a builder form's button says that a field is a number, since no tool's schema says so."""
    return spec_digest({"field": field})[:6]
