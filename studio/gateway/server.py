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

from studio.gateway import chat_tools, list_changes, relay, revisions
from studio.gateway.access import SCOPE_KEY, Caller
from studio.gateway.noticing import notice_read, notice_result
from studio.gateway.own_views import without_widgets
from studio.gateway.snapshot import Snapshot, UpstreamView
from studio.gateway.snapshots import Snapshots
from studio.queries.access import Actor
from studio.upstream.listing import Json

Context = ServerRequestContext[Any, Any]


class EndpointServer(Server[Any]):
    """Answers from middleware, because the SDK drops whatever it does not know from the result of a handler."""

    def __init__(self, snapshot: Snapshot, snapshots: Snapshots) -> None:
        super().__init__(
            "genui-studio",
            version=settings.VERSION,
            title=snapshot.endpoint.team.name,
            get_tool_input_schema=self._input_schema,
            on_subscriptions_listen=lambda ctx, params: list_changes.listen(snapshots, self.snapshot, ctx, params),
        )
        self.snapshot: Snapshot = snapshot
        self._snapshots = snapshots
        self.middleware[:] = [self._answer]
        self._answers: dict[str, Callable[[Context, Mapping[str, Any]], Awaitable[Json]]] = {
            "tools/list": self._list_tools,
            "tools/call": self._call_tool,
            "resources/list": self._list_resources,
            "resources/templates/list": self._list_templates,
            "resources/read": self._read_resource,
        }

    def get_capabilities(self, *_: Any, protocol_version: str | None = None, **__: Any) -> ServerCapabilities:
        # A handshake-era client would need a session to be told on.
        tells = protocol_version in MODERN_PROTOCOL_VERSIONS or None
        return ServerCapabilities(
            tools=ToolsCapability(list_changed=tells),
            resources=ResourcesCapability(list_changed=tells),
            extensions={EXTENSION_ID: {}},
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

    def _editor(self, ctx: Context) -> Actor | None:
        """Who uses the `_ui_*` tools, if this caller gets them."""
        caller: Caller | None = ctx.request.scope[SCOPE_KEY] if ctx.request else None
        return caller.editor if caller and self.snapshot.endpoint.offers_ui_tools else None

    async def _list_tools(self, ctx: Context, _: object) -> Json:
        definitions = {name: tool.definition for name, tool in self.snapshot.tools.items()}
        # They take the place of an upstream's tools of the same names, as when one studio wraps another.
        return {"tools": list((definitions | chat_tools.DEFINITIONS if self._editor(ctx) else definitions).values())}

    async def _list_resources(self, *_: object) -> Json:
        return {"resources": self.snapshot.resources}

    async def _list_templates(self, *_: object) -> Json:
        return {"resourceTemplates": []}

    async def _call_tool(self, ctx: Context, params: Mapping[str, Any]) -> Json:
        if params["name"] in chat_tools.DEFINITIONS and (editor := self._editor(ctx)):
            result = await chat_tools.call(self.snapshot, editor, params["name"], params.get("arguments") or {})
            # The caller's next listing must show the change, which its event may not have announced yet.
            self._snapshots.mark_changed(self.snapshot.endpoint.team_id)
            return result
        served = self.snapshot.tools.get(params["name"])
        if served is None:
            raise MCPError(INVALID_PARAMS, f"This endpoint has no tool {params['name']}. It may be paused or removed.")
        on_progress = ctx.session.report_progress if "progressToken" in (params.get("_meta") or {}) else None
        result = await relay.call_tool(served.tool, revisions.upstream_params(params), on_progress)
        notice_result(self.snapshot, served.tool, params.get("arguments") or {}, result)
        return result if served.tool.server.trusted else without_widgets(result)

    async def _read_resource(self, _: Context, params: Mapping[str, Any]) -> Json:
        uri = params["uri"]
        view = self.snapshot.view_at(uri)
        if isinstance(view, UpstreamView):
            return await relay.read_resource(view.server, view.uri)
        if view:
            if view.tool:
                notice_read(self.snapshot, view.tool)
            page = view.page
            return {"contents": [{"uri": uri, "mimeType": page.mime_type, "text": page.html, "_meta": page.meta}]}
        raise MCPError(INVALID_PARAMS, f"This endpoint has no resource {uri}.", {"uri": uri})
