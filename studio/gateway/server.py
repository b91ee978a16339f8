"""An endpoint as an MCP server."""

from collections.abc import Awaitable, Callable, Mapping
from typing import Any

from django.conf import settings
from mcp.server.apps import EXTENSION_ID
from mcp.server.context import CallNext, HandlerResult, ServerRequestContext
from mcp.server.lowlevel import Server
from mcp.shared.exceptions import MCPError
from mcp_types import INVALID_PARAMS, ResourcesCapability, ServerCapabilities, ToolsCapability
from mcp_types.methods import validate_client_request
from mcp_types.version import MODERN_PROTOCOL_VERSIONS

from studio.gateway import relay, revisions
from studio.gateway.own_views import without_widgets
from studio.gateway.snapshot import Snapshot, UpstreamView
from studio.upstream.listing import Json

Context = ServerRequestContext[Any, Any]


class EndpointServer(Server[Any]):
    """Answers from middleware, because the SDK drops whatever it does not know from the result of a handler."""

    def __init__(self, snapshot: Snapshot) -> None:
        super().__init__(
            "genui-studio",
            version=settings.VERSION,
            title=snapshot.endpoint.team.name,
            get_tool_input_schema=self._input_schema,
        )
        self.snapshot = snapshot
        self.middleware[:] = [self._answer]
        self._answers: dict[str, Callable[[Context, Mapping[str, Any]], Awaitable[Json]]] = {
            "tools/list": self._list_tools,
            "tools/call": self._call_tool,
            "resources/list": self._list_resources,
            "resources/templates/list": self._list_templates,
            "resources/read": self._read_resource,
        }

    def get_capabilities(self, *_: Any, **__: Any) -> ServerCapabilities:
        return ServerCapabilities(
            tools=ToolsCapability(), resources=ResourcesCapability(), extensions={EXTENSION_ID: {}}
        )

    def _input_schema(self, name: str) -> Json | None:
        tool = self.snapshot.tools.get(name)
        return tool.definition["inputSchema"] if tool else None

    async def _answer(self, ctx: Context, call_next: CallNext) -> HandlerResult:
        answer = self._answers.get(ctx.method)
        if answer is None or ctx.request_id is None:
            return await call_next(ctx)
        validate_client_request(ctx.method, ctx.protocol_version, ctx.params)
        result = await answer(ctx, ctx.params or {})
        if ctx.protocol_version in MODERN_PROTOCOL_VERSIONS:
            return revisions.modern_result(ctx.method, result, self.server_info_stamp)
        return revisions.handshake_result(ctx.method, result)

    async def _list_tools(self, *_: object) -> Json:
        return {"tools": [tool.definition for tool in self.snapshot.tools.values()]}

    async def _list_resources(self, *_: object) -> Json:
        return {"resources": self.snapshot.resources}

    async def _list_templates(self, *_: object) -> Json:
        return {"resourceTemplates": []}

    async def _call_tool(self, ctx: Context, params: Mapping[str, Any]) -> Json:
        served = self.snapshot.tools.get(params["name"])
        if served is None:
            raise MCPError(INVALID_PARAMS, f"This endpoint has no tool {params['name']}. It may have been removed.")
        on_progress = ctx.session.report_progress if "progressToken" in (params.get("_meta") or {}) else None
        result = await relay.call_tool(served.tool, revisions.upstream_params(params), on_progress)
        return result if served.tool.server.trusted else without_widgets(result)

    async def _read_resource(self, _: Context, params: Mapping[str, Any]) -> Json:
        uri = params["uri"]
        view = self.snapshot.view_at(uri)
        if isinstance(view, UpstreamView):
            return await relay.read_resource(view.server, view.uri)
        if view:
            return {"contents": [{"uri": uri, "mimeType": view.mime_type, "text": view.html, "_meta": view.meta}]}
        raise MCPError(INVALID_PARAMS, f"This endpoint has no resource {uri}.", {"uri": uri})
