"""Answers about tools, for every kind of caller."""

from collections.abc import Callable

from mcp.shared.exceptions import MCPError
from mcp_types import INVALID_PARAMS

from genui.builder import build
from genui.dialects import ToolView
from genui.dialects.a2ui import A2ui
from genui.dialects.a2ui.actions import ACTION_TOOL, ActionError
from genui.dialects.a2ui.fields import arguments_from
from studio.gateway import activity, chat_tools, curation, relay, revisions, surfaces
from studio.gateway.delivery import deliver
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
    definitions |= {name: view.definition for name, view in snapshot.builders.items()}
    # These take the place of an upstream's tools of the same names, as when one studio wraps another.
    if isinstance(snapshot.dialect, A2ui):
        definitions[ACTION_TOOL["name"]] = ACTION_TOOL
    if _editor(snapshot, exchange):
        definitions |= chat_tools.DEFINITIONS
    return {"tools": list(definitions.values())}


async def call_tool(snapshot: Snapshot, exchange: Exchange, on_edit: Callable[[int], None] | None = None) -> Json:
    """`on_edit` is given the team's id after a call that may have changed a view."""
    name, arguments = exchange.params["name"], exchange.params.get("arguments") or {}
    if name in chat_tools.DEFINITIONS and (editor := _editor(snapshot, exchange)):
        result = await chat_tools.call(snapshot, editor, name, arguments)
        if on_edit:  # The caller's next listing must show the change, which its event may not have announced yet.
            on_edit(snapshot.endpoint.team_id)
        return result
    if name in snapshot.builders:
        return await _build(snapshot, exchange, name, arguments)
    if not isinstance(snapshot.dialect, A2ui):
        served = _tool_named(snapshot, exchange, name)
        return await _call(snapshot, exchange, served, exchange.params, served.view)
    if name == ACTION_TOOL["name"]:
        return await _act(snapshot, snapshot.dialect, exchange, arguments)
    # A client may also send a surface's values straight to the tool that its event names.
    served = _tool_named(snapshot, exchange, name)
    converted = arguments_from(arguments, served.definition["inputSchema"], is_form=False)
    params = exchange.params | ({"arguments": converted} if arguments else {})
    return await _call(snapshot, exchange, served, params, served.view)


async def _call(snapshot: Snapshot, exchange: Exchange, served: ServedTool, given: Json, view: ToolView | None) -> Json:
    name, arguments = served.entry.name, given.get("arguments") or {}
    if lost := served.entry.lost_arguments:
        return relay.tool_error(f"{name} no longer takes {lost[0]}, which this endpoint fixes. A reviewer must look.")
    params = curation.call_of(served.entry, revisions.upstream_params(given))
    with activity.recording(snapshot.endpoint.pk, name, exchange.caller.label, snapshot.endpoint.address) as note:
        try:
            result = await relay.call_tool(served.tool, params, exchange)
            note.outcome = Outcome.ERROR if result.get("isError") else Outcome.OK
        except UpstreamError as error:
            result, note.outcome = relay.no_answer(served.tool, error), Outcome.FAILED
    notice_result(snapshot, served.tool, arguments, result)
    result = result if served.tool.server.trusted else without_widgets(result)
    return await deliver(snapshot, exchange, view, arguments, result, served.tool) if view else result


async def _build(snapshot: Snapshot, exchange: Exchange, name: str, arguments: Json) -> Json:
    with activity.recording(snapshot.endpoint.pk, name, exchange.caller.label, snapshot.endpoint.address) as note:
        result = build(name, arguments)
        note.outcome = Outcome.ERROR if result.get("isError") else Outcome.OK
    return await deliver(snapshot, exchange, snapshot.builders[name], result.get("structuredContent", {}), result)


async def _act(snapshot: Snapshot, dialect: A2ui, exchange: Exchange, given: Json) -> Json:
    try:
        step = await surfaces.next_step(snapshot, dialect, given, lambda name: _tool_named(snapshot, exchange, name))
    except ActionError as error:
        return relay.tool_error(str(error))
    if not isinstance(step, surfaces.Call):
        return step
    return await _call(snapshot, exchange, step.served, exchange.params | {"arguments": step.arguments}, step.view)


def _tool_named(snapshot: Snapshot, exchange: Exchange, name: str) -> ServedTool:
    served = snapshot.tools.get(name)
    if served is None or not _may_use(exchange, served):
        raise MCPError(INVALID_PARAMS, f"This endpoint has no tool {name}. It may be paused or removed.")
    return served


def _editor(snapshot: Snapshot, exchange: Exchange) -> Actor | None:
    """Who uses the `_ui_*` tools, if this caller gets them."""
    return exchange.caller.editor if snapshot.endpoint.offers_ui_tools else None


def _may_use(exchange: Exchange, served: ServedTool) -> bool:
    return not exchange.caller.is_read_only or served.is_read_only
