"""What the endpoint does about a press on an A2UI surface."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from genui.dialects import ToolView
from genui.dialects.a2ui import A2ui
from genui.dialects.a2ui.actions import CONFIRMED, FROM_FORM, Action, ActionError, read_action, show_named
from genui.dialects.a2ui.fields import arguments_from
from genui.dialects.aliases import audience_of
from studio.gateway.snapshot import ServedTool, Snapshot
from studio.upstream.listing import Json


@dataclass(frozen=True)
class Call:
    served: ServedTool
    arguments: Json
    view: ToolView | None


def next_step(snapshot: Snapshot, dialect: A2ui, given: Json, find: Callable[[str], ServedTool]) -> Call | Json:
    """A tool to call, or else the result. Raises ActionError."""
    action = read_action(given)
    if report := action.report:
        return {"content": [{"type": "text", "text": report}]}
    served = find(action.name)
    if "app" not in audience_of(served.definition):
        raise ActionError(f"Only the model may call {action.name}.")
    arguments = arguments_from(action.context, served.definition["inputSchema"], is_form=FROM_FORM in action.marks)
    if not (served.is_read_only or CONFIRMED in action.marks):
        return dialect.confirmation(action.name, action.origin, arguments, action.show)
    return Call(served, arguments, _answer_view(snapshot, action, served) or served.view)


def _answer_view(snapshot: Snapshot, action: Action, served: ServedTool) -> ToolView | None:
    """The `show` of the action, in the view that it was pressed in."""
    origin = snapshot.tools.get(action.origin)
    if not (origin and origin.view and (show := show_named(origin.view.spec, action.show))):
        return None
    return replace(origin.view, spec={"root": show}, shows=served.definition)
