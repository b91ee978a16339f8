"""Handles an A2UI action: the press of a button on a surface that the endpoint delivered."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from django.db import DatabaseError

from genui.dialects import ToolLink, ToolView
from genui.dialects.a2ui import A2ui
from genui.dialects.a2ui.actions import CONFIRMED, FROM_FORM, Action, ActionError, read_action
from genui.dialects.a2ui.answers import shown_named
from genui.dialects.a2ui.fields import arguments_from
from genui.dialects.aliases import audience_of
from genui.dialects.view import Answer
from studio.gateway import confirmations
from studio.gateway.snapshot import ServedTool, Snapshot
from studio.upstream.listing import Json


@dataclass(frozen=True)
class Call:
    served: ServedTool
    arguments: Json
    view: ToolView | None


async def next_step(snapshot: Snapshot, dialect: A2ui, given: Json, find: Callable[[str], ServedTool]) -> Call | Json:
    """The tool call that the action asks for, or a result to send without one. Raises ActionError."""
    action = read_action(given)
    if report := action.report:
        return {"content": [{"type": "text", "text": report}]}
    served = find(action.name)
    if "app" not in audience_of(served.definition):
        raise ActionError(f"Only the model may call {action.name}.")
    arguments = arguments_from(action.context, served.definition["inputSchema"], is_form=FROM_FORM in action.marks)
    state = action.state_for(arguments)
    if not served.is_read_only:
        try:
            if CONFIRMED not in action.marks:
                surface_id, prompt = dialect.confirmation(
                    served.definition, action.origin, arguments, action.show, snapshot.endpoint.shown_accent, state
                )
                await _confirmation(snapshot, surface_id, action).store()
                return prompt
            await _claim_confirmation(snapshot, action)
        except DatabaseError as error:
            advice = f"{action.name} has not run: the studio's database does not answer. Try again."
            raise ActionError(advice) from error
    return Call(served, arguments, _answer_view(snapshot, action, served, state) or served.view)


def _confirmation(snapshot: Snapshot, surface_id: str, action: Action) -> confirmations.PendingConfirmation:
    return confirmations.PendingConfirmation(snapshot.endpoint, "confirmation", [surface_id, action.name])


async def _claim_confirmation(snapshot: Snapshot, action: Action) -> None:
    """Accepts a confirmation only once. A surface stays on screen, so its Confirm button can be pressed again."""
    if not action.surface:
        raise ActionError('A confirmation needs its "surfaceId".')
    if not await _confirmation(snapshot, action.surface, action).claim():
        raise ActionError(
            f"This was confirmed already, or was not asked in the last {confirmations.LIFETIME.days} days, "
            f"so {action.name} has not run now."
        )


def _answer_view(snapshot: Snapshot, action: Action, served: ServedTool, state: Json) -> ToolView | None:
    """The view for the tool's result: the action's `show`, from the view in which the button was pressed."""
    origin = snapshot.tool_named(action.origin)
    if not (origin and origin.view and action.show and shown_named(origin.view.spec, action.show)):
        return None
    link = ToolLink(served.definition["name"], served.is_read_only, served.definition)
    return replace(origin.view, answer=Answer(link, action.show, state))
