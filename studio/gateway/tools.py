"""Handlers for `tools/list` and `tools/call`, which MCP clients and the playground share."""

from collections.abc import Callable
from functools import partial

from mcp.shared.exceptions import MCPError
from mcp_types import INVALID_PARAMS

from genui.builder import build
from genui.dialects import ToolView
from genui.dialects.a2ui import A2ui
from genui.dialects.a2ui.actions import ACTION_TOOL, ActionError
from genui.dialects.a2ui.fields import arguments_from
from studio.gateway import a2ui_actions, activity, curation, relay, revisions
from studio.gateway.delivery import deliver
from studio.gateway.encoding import with_structured_encoded
from studio.gateway.mcp_request import McpRequest
from studio.gateway.snapshot import ServedTool, Snapshot
from studio.gateway.triggers import capture_sample_if_wanted
from studio.gateway.ui_tools.calls import call_ui_tool
from studio.gateway.ui_tools.definitions import UI_TOOLS
from studio.gateway.upstream_views import without_widgets
from studio.models import CallRecord
from studio.upstream.errors import NotConnectedError, RequestRefusedError, UpstreamError
from studio.upstream.listing import Json

Outcome = CallRecord.Outcome


async def list_tools(snapshot: Snapshot, request: McpRequest) -> Json:
    definitions = {name: tool.definition for name, tool in snapshot.tools.items() if request.caller.may_call(tool.tool)}
    definitions |= {name: view.definition for name, view in snapshot.builders.items()}
    # Our own tools replace an upstream's tools of the same names, as when one studio wraps another.
    if isinstance(snapshot.dialect, A2ui):
        definitions[ACTION_TOOL["name"]] = ACTION_TOOL
    if snapshot.editor_behind(request.caller):
        definitions |= UI_TOOLS
    return {"tools": list(definitions.values())}


async def call_tool(snapshot: Snapshot, request: McpRequest, on_edit: Callable[[int], None] | None = None) -> Json:
    """Calls a tool. After a call that may have changed a view, `on_edit` is called with the team's ID."""
    name, arguments = request.params["name"], request.params.get("arguments") or {}
    if name in UI_TOOLS and (editor := snapshot.editor_behind(request.caller)):
        result = await call_ui_tool(snapshot, request, editor, partial(_call, snapshot, view=None))
        if on_edit:  # The caller's next listing must show the change, even if the change event is late.
            on_edit(snapshot.endpoint.team_id)
        return result
    if name in snapshot.builders:
        return await _build(snapshot, request, name, arguments)
    if not isinstance(snapshot.dialect, A2ui):
        served = _tool_named(snapshot, request, name)
        return await _call(snapshot, request, served, request.params, served.view)
    if name == ACTION_TOOL["name"]:
        return await _run_action(snapshot, snapshot.dialect, request, arguments)
    # A client may also send a surface's values straight to the tool that its event names.
    served = _tool_named(snapshot, request, name)
    converted = arguments_from(arguments, served.definition["inputSchema"], is_form=False)
    params = request.params | ({"arguments": converted} if arguments else {})
    return await _call(snapshot, request, served, params, served.view)


async def _call(
    snapshot: Snapshot, request: McpRequest, served: ServedTool, given: Json, view: ToolView | None
) -> Json:
    name, arguments = served.entry.name, given.get("arguments") or {}
    if reason := _why_not_callable(served, given):
        activity.record_refusal(snapshot.endpoint, name, request.caller.label, reason)
        return relay.tool_error(reason)
    params = curation.call_of(served.entry, revisions.upstream_params(given))
    with activity.recording(snapshot.endpoint, name, request.caller.label) as record:
        try:
            result = await relay.call_tool(served.tool, params, request, is_read_only=served.is_read_only)
            record.answer(result := with_structured_encoded(result))
        except UpstreamError as error:
            result = relay.no_answer(served.tool, error, is_read_only=served.is_read_only)
            record.outcome = Outcome.FAILED
            if isinstance(error, RequestRefusedError | NotConnectedError):
                record.refuse(str(error))
    capture_sample_if_wanted(snapshot, served.entry, arguments, result)
    result = relay.with_notices(result, request.notices)
    result = result if served.tool.server.trusted else without_widgets(result)
    return await deliver(snapshot, request, view, arguments, result, served.tool) if view else result


def _why_not_callable(served: ServedTool, given: Json) -> str | None:
    name = served.entry.name
    if lost := served.entry.lost_arguments:
        advice = "A reviewer must update the tool's settings."
        return f"{name} no longer takes {lost[0]}, for which this endpoint sets a value. {advice}"
    # A host may still show a page that was built while the tool was read-only.
    if not served.is_read_only and _is_query(given):
        return f"{name} is no longer read-only, so a view may not run it without a click. It has not run."
    return None


def _is_query(params: Json) -> bool:
    """Whether a view says that it only means to read: it runs a query, or loads the next page."""
    said = (params.get("_meta") or {}).get(revisions.STUDIO_KEY)
    return isinstance(said, dict) and said.get("purpose") in ("query", "page")


async def _build(snapshot: Snapshot, request: McpRequest, name: str, arguments: Json) -> Json:
    with activity.recording(snapshot.endpoint, name, request.caller.label) as record:
        result = build(name, arguments)
        record.answer(result)
    return await deliver(snapshot, request, snapshot.builders[name], result.get("structuredContent", {}), result)


async def _run_action(snapshot: Snapshot, dialect: A2ui, request: McpRequest, given: Json) -> Json:
    try:
        step = await a2ui_actions.next_step(snapshot, dialect, given, lambda name: _tool_named(snapshot, request, name))
    except ActionError as error:
        activity.record_refusal(snapshot.endpoint, ACTION_TOOL["name"], request.caller.label, str(error))
        return relay.tool_error(str(error))
    if not isinstance(step, a2ui_actions.Call):
        return step
    return await _call(snapshot, request, step.served, request.params | {"arguments": step.arguments}, step.view)


def _tool_named(snapshot: Snapshot, request: McpRequest, name: str) -> ServedTool:
    served = snapshot.tool_named(name)
    if served is None or not request.caller.may_call(served.tool):
        reason = "The caller may use only read-only tools." if served else "The endpoint does not serve this tool."
        activity.record_refusal(snapshot.endpoint, name, request.caller.label, reason)
        if request.caller.is_read_only:  # One answer for both causes, so that it reveals none of the other tools.
            raise MCPError(
                INVALID_PARAMS, f"This endpoint has no tool {name} for you. You may use only read-only tools."
            )
        raise MCPError(INVALID_PARAMS, f"This endpoint has no tool {name}. It may be paused or removed.")
    return served
