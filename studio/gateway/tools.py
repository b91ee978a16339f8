"""Answers about tools, for every kind of caller."""

from collections.abc import Callable

from mcp.shared.exceptions import MCPError
from mcp_types import INVALID_PARAMS

from studio.gateway import activity, chat_tools, curation, relay, revisions
from studio.gateway.exchange import Exchange
from studio.gateway.noticing import notice_result
from studio.gateway.own_views import without_widgets
from studio.gateway.snapshot import ServedTool, Snapshot
from studio.models import CallRecord
from studio.queries.access import Actor
from studio.upstream.errors import UpstreamError
from studio.upstream.listing import Json

Outcome = CallRecord.Outcome


async def list_tools(snapshot: Snapshot, exchange: Exchange) -> Json:
    definitions = {name: tool.definition for name, tool in snapshot.tools.items() if _may_use(exchange, tool)}
    if _editor(snapshot, exchange):
        # They take the place of an upstream's tools of the same names, as when one studio wraps another.
        definitions |= chat_tools.DEFINITIONS
    return {"tools": list(definitions.values())}


async def call_tool(snapshot: Snapshot, exchange: Exchange, on_edit: Callable[[int], None] | None = None) -> Json:
    """`on_edit` is given the team's id after a call that may have changed a view."""
    name = exchange.params["name"]
    if name in chat_tools.DEFINITIONS and (editor := _editor(snapshot, exchange)):
        result = await chat_tools.call(snapshot, editor, name, exchange.params.get("arguments") or {})
        if on_edit:  # The caller's next listing must show the change, which its event may not have announced yet.
            on_edit(snapshot.endpoint.team_id)
        return result
    served = snapshot.tools.get(name)
    if served is None or not _may_use(exchange, served):
        raise MCPError(INVALID_PARAMS, f"This endpoint has no tool {name}. It may be paused or removed.")
    if lost := served.entry.lost_arguments:
        return relay.tool_error(f"{name} no longer takes {lost[0]}, which this endpoint fixes. A reviewer must look.")
    params = curation.call_of(served.entry, revisions.upstream_params(exchange.params))
    with activity.recording(snapshot.endpoint.pk, name, exchange.caller.label) as note:
        try:
            result = await relay.call_tool(served.tool, params, exchange)
        except UpstreamError as error:
            note.outcome = Outcome.FAILED
            return relay.no_answer(served.tool, error)
        note.outcome = Outcome.ERROR if result.get("isError") else Outcome.OK
    notice_result(snapshot, served.tool, exchange.params.get("arguments") or {}, result)
    return result if served.tool.server.trusted else without_widgets(result)


def _editor(snapshot: Snapshot, exchange: Exchange) -> Actor | None:
    """Who uses the `_ui_*` tools, if this caller gets them."""
    return exchange.caller.editor if snapshot.endpoint.offers_ui_tools else None


def _may_use(exchange: Exchange, served: ServedTool) -> bool:
    return not exchange.caller.is_read_only or served.is_read_only
