"""Where a request goes: to the upstream, once, with its answer handed back as it came."""

from mcp.shared.dispatcher import ProgressFnT
from mcp.shared.exceptions import MCPError
from mcp_types import INTERNAL_ERROR

from studio.gateway.integers import with_large_integers
from studio.models import Server, Tool
from studio.upstream.errors import UpstreamError
from studio.upstream.listing import Json
from studio.upstream.pool import pool


async def call_tool(tool: Tool, params: Json, on_progress: ProgressFnT | None = None) -> Json:
    """An upstream that gives no answer makes a tool error, which both the model and the view can show."""
    call = {**params, "name": tool.name}
    if params.get("arguments"):
        call["arguments"] = with_large_integers(params["arguments"], tool.definition["inputSchema"])
    try:
        return await _request(tool.server, "tools/call", call, on_progress)
    except UpstreamError as error:
        return tool_error(f"The call to {tool.server.name} failed. {error}")


async def read_resource(server: Server, uri: str) -> Json:
    try:
        return await _request(server, "resources/read", {"uri": uri})
    except UpstreamError as error:
        raise MCPError(INTERNAL_ERROR, f"Reading from {server.name} failed. {error}") from None


def tool_error(message: str) -> Json:
    return {"content": [{"type": "text", "text": message}], "isError": True}


async def _request(server: Server, method: str, params: Json, on_progress: ProgressFnT | None = None) -> Json:
    return await pool.use(
        server.pk, server.read_target(), lambda connection: connection.request(method, params, on_progress)
    )
