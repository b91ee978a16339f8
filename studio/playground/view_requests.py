"""Answers a view's MCP requests. Each arrives as a run of its own, as @ag-ui/mcp-apps-middleware sends them."""

from typing import Any

from mcp.shared.exceptions import MCPError
from pydantic import BaseModel, Field

from genui.spec import tools_queried
from studio.actions.errors import RefusedError
from studio.gateway import resources
from studio.gateway.database import in_thread
from studio.gateway.mcp_request import McpRequest
from studio.gateway.revisions import STUDIO_KEY
from studio.gateway.snapshot import OurView
from studio.models import Version
from studio.playground.endpoint_client import EndpointClient, ListedTool
from studio.queries.endpoints import live_version
from studio.upstream.listing import Json


class ViewRequest(BaseModel):
    method: str
    params: dict[str, Any] | None = None
    owner: str | None = Field(None, alias="serverId")
    """The tool whose view sends the request. Clients copy the name from the activity message."""


async def answer(client: EndpointClient, view_request: ViewRequest, *, is_for_page: bool) -> Json:
    request = McpRequest(client.caller, view_request.params or {})
    try:
        match view_request.method, request.params:
            case "tools/call", {"name": str(name)} if isinstance(request.params.get("arguments") or {}, dict):
                if client.snapshot.renamed.get(name, name) not in await _callable_by(client, view_request.owner):
                    raise RefusedError(f"This view may not call {name}.")
                return await client.call_tool(name, request.params.get("arguments") or {})
            case "tools/list", _ if is_for_page and view_request.owner is None:
                return {"tools": [_described(client, tool) for tool in (await client.list_tools()).values()]}
            case "tools/list", _:
                tools = await _callable_by(client, view_request.owner)
                return {"tools": [tool.definition for tool in tools.values()]}
            case "resources/read", {"uri": str(uri)}:
                result = await resources.read_resource(client.snapshot, request)
                return result | ({"_meta": {STUDIO_KEY: await _review_status(client, uri)}} if is_for_page else {})
            case "resources/list", _:
                return await resources.list_resources(client.snapshot, request)
            case "resources/templates/list", _:
                return await resources.list_templates(client.snapshot, request)
            case "ping" | "notifications/message", _:
                return {}
        raise RefusedError(f"A view cannot ask for {view_request.method}, or not with these parameters.")
    except (MCPError, RefusedError) as error:
        return {"error": error.message if isinstance(error, MCPError) else str(error)}


async def _callable_by(client: EndpointClient, owner: str | None) -> dict[str, ListedTool]:
    """The tools that a view may call: those visible to apps that are on its server or named in its spec."""
    offered = {name: tool for name, tool in (await client.list_tools()).items() if tool.is_visible_to("app")}
    if owner is None:
        return offered
    if (own := client.snapshot.tool_named(owner)) is None:
        return {}
    allowed = {name for name, each in client.snapshot.tools.items() if each.tool.server_id == own.tool.server_id}
    allowed |= {link.name for link in own.view.tools.values()} if own.view else set()
    return {name: tool for name, tool in offered.items() if name in allowed}


def _described(client: EndpointClient, tool: ListedTool) -> Json:
    own = tool.served
    return {
        "id": tool.id,
        "definition": tool.definition,
        "formerNames": [former for former, name in client.snapshot.renamed.items() if name == tool.name],
        "fixedArguments": list(own.entry.fixed_arguments) if own else [],
        "withheldArguments": tool.withheld_arguments,
        "isReadOnly": tool.is_read_only,
        "isTrusted": tool.is_trusted,
        "isForModel": tool.is_visible_to("model"),
        "isBuilder": tool.is_builder,
        "isApp": bool(own and own.tool.is_app),
        "viewUri": tool.view_uri,
        "server": own.tool.server.name if own else "GenUI Studio",
        "url": own.tool.get_absolute_url() if own else None,
    }


async def _review_status(client: EndpointClient, uri: str) -> Json:
    """The view's version, approval and queries. They go with the view, so that the page cannot mix up versions."""
    view = client.snapshot.view_at(uri)
    if not isinstance(view, OurView):
        return {"isApproved": True, "isUpstreams": True}  # Only trusted servers' views are served.
    own = next((each for each in client.snapshot.tools.values() if each.tool == view.tool), None)
    version: Version | None = None
    if own:
        version = await in_thread(live_version, client.snapshot.endpoint, own.tool, own.entry.pinned)
    if version is None:
        return {"isApproved": True}  # The view is the standard view, or can call no tool.
    links = own.view.tools if own and own.view else {}
    queried = sorted(links[name].name for name in tools_queried(version.spec) if name in links)
    return {"isApproved": version.standing.is_approved, "version": version.number, "queried": queried}
