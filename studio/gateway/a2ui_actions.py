"""What the endpoint does about a press on an A2UI surface."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from django.db import DatabaseError

from genui.dialects import ToolView
from genui.dialects.a2ui import A2ui
from genui.dialects.a2ui.actions import CONFIRMED, FROM_FORM, Action, ActionError, read_action, show_named
from genui.dialects.a2ui.fields import arguments_from
from genui.dialects.aliases import audience_of
from studio.gateway import confirmations
from studio.gateway.snapshot import ServedTool, Snapshot
from studio.upstream.listing import Json


@dataclass(frozen=True)
class Call:
    served: ServedTool
    arguments: Json
    view: ToolView | None


async def next_step(snapshot: Snapshot, dialect: A2ui, given: Json, find: Callable[[str], ServedTool]) -> Call | Json:
    """A tool to call, or else the result. Raises ActionError."""
    action = read_action(given)
    if report := action.report:
        return {"content": [{"type": "text", "text": report}]}
    served = find(action.name)
    if "app" not in audience_of(served.definition):
        raise ActionError(f"Only the model may call {action.name}.")
    arguments = arguments_from(action.context, served.definition["inputSchema"], is_form=FROM_FORM in action.marks)
    if not served.is_read_only:
        try:
            if CONFIRMED not in action.marks:
                surface_id, prompt = dialect.confirmation(served.definition, action.origin, arguments, action.show)
                await _confirmation(snapshot, surface_id, action).store()
                return prompt
            await _claim_confirmation(snapshot, action)
        except DatabaseError as error:
            advice = f"{action.name} has not run: the studio's database does not answer. Try again."
            raise ActionError(advice) from error
    return Call(served, arguments, _answer_view(snapshot, action, served) or served.view)


def _confirmation(snapshot: Snapshot, surface_id: str, action: Action) -> confirmations.PendingConfirmation:
    return confirmations.PendingConfirmation(snapshot.endpoint, "confirmation", [surface_id, action.name])


async def _claim_confirmation(snapshot: Snapshot, action: Action) -> None:
    """A surface stays on the screen, so its Confirm can be pressed again."""
    if not action.surface:
        raise ActionError('A confirmation needs its "surfaceId".')
    if not await _confirmation(snapshot, action.surface, action).claim():
        raise ActionError(
            f"This was confirmed already, or was not asked in the last {confirmations.LIFETIME.days} days, "
            f"so {action.name} has not run now."
        )


def _answer_view(snapshot: Snapshot, action: Action, served: ServedTool) -> ToolView | None:
    """The `show` of the action, in the view that it was pressed in."""
    origin = snapshot.tools.get(action.origin)
    if not (origin and origin.view and (show := show_named(origin.view.spec, action.show))):
        return None
    return replace(origin.view, spec={"root": show}, shows=served.definition)
