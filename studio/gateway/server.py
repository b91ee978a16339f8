"""An endpoint as an MCP server."""

from collections import Counter
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

from django.conf import settings
from mcp.server.apps import EXTENSION_ID
from mcp.server.context import CallNext, HandlerResult
from mcp.server.lowlevel import Server
from mcp_types import ServerCapabilities, SubscriptionsListenRequestParams, SubscriptionsListenResult
from mcp_types.methods import validate_client_request
from mcp_types.version import MODERN_PROTOCOL_VERSIONS

from studio.gateway import resources, revisions, subscriptions, tools
from studio.gateway.mcp_request import Context, McpRequest, SdkRequest
from studio.gateway.sessions import Session, open_session
from studio.gateway.snapshot import Snapshot
from studio.gateway.snapshot_cache import SnapshotCache
from studio.upstream.listing import Json


class EndpointServer(Server[Any]):
    """Handles requests in middleware, because the SDK removes unknown fields from an ordinary handler's result."""

    def __init__(self, snapshot: Snapshot, snapshots: SnapshotCache) -> None:
        super().__init__(
            "genui-studio",
            version=settings.VERSION,
            title=snapshot.endpoint.team.name,
            get_tool_input_schema=self.input_schema,
            on_subscriptions_listen=self._listen,
        )
        self.snapshot: Snapshot = snapshot
        self.sessions: dict[str, Session] = {}
        self.session_counts: Counter[str] = Counter()
        """The number of open sessions of each caller."""
        self._server_info = self.server_info_stamp
        self._snapshots = snapshots
        self.middleware[:] = [self._answer]
        self.handlers: dict[str, Callable[[Snapshot, McpRequest], Awaitable[Json]]] = {
            "tools/list": tools.list_tools,
            "tools/call": partial(tools.call_tool, on_edit=snapshots.mark_changed),
            "resources/list": resources.list_resources,
            "resources/templates/list": resources.list_templates,
            "resources/read": resources.read_resource,
            "resources/subscribe": subscriptions.subscribe,
            "resources/unsubscribe": subscriptions.unsubscribe,
            "prompts/list": resources.list_prompts,
            "prompts/get": resources.get_prompt,
            "completion/complete": resources.complete,
            "logging/setLevel": _set_log_level,
        }

    def get_capabilities(self, *_: Any, protocol_version: str | None = None, **__: Any) -> ServerCapabilities:
        """Declares every capability, because a server that is added to the endpoint later may have any of them."""
        sends_changes = protocol_version in MODERN_PROTOCOL_VERSIONS or not settings.STATELESS
        lists = {"listChanged": sends_changes}
        offered = {"tools": lists, "prompts": lists, "resources": lists | {"subscribe": sends_changes}}
        return ServerCapabilities.model_validate(
            offered | {"completions": {}, "logging": {}, "extensions": {EXTENSION_ID: {}}}
        )

    def input_schema(self, name: str) -> Json | None:
        tool = self.snapshot.tool_named(name)
        return tool.definition["inputSchema"] if tool else None

    def shape_result(self, method: str, answer: Json, request: McpRequest) -> Json:
        if request.is_modern:
            return revisions.modern_result(method, answer, self._server_info)
        return revisions.handshake_result(method, answer)

    async def _answer(self, ctx: Context, call_next: CallNext) -> HandlerResult:
        answer = self.handlers.get(ctx.method)
        if answer is None or ctx.request_id is None or not _is_valid(ctx):
            result = await call_next(ctx)
            if ctx.method == "initialize":
                self._begin_session(SdkRequest(ctx))
            return result
        request = SdkRequest(ctx)
        return self.shape_result(ctx.method, await answer(self.snapshot, request), request)

    def _begin_session(self, request: SdkRequest) -> None:
        def end(session: Session) -> None:
            del self.sessions[session.key]
            self.session_counts -= Counter([caller.key])  # This drops a count that has reached 0.

        caller = request.caller
        if session := open_session(request.ctx.session, caller.session_owner, request.params["capabilities"], end):
            self.sessions[session.key] = session
            self.session_counts[caller.key] += 1
            subscriptions.start_notifying(session, subscriptions.ChangeFeed(self._snapshots, self.snapshot))

    async def _listen(self, ctx: Context, params: SubscriptionsListenRequestParams) -> SubscriptionsListenResult:
        changes = subscriptions.ChangeFeed(self._snapshots, self.snapshot)
        return await subscriptions.listen(changes, SdkRequest(ctx), params)


def _is_valid(ctx: Context) -> bool:
    """Whether the caller's revision of MCP has this method. Raises if the parameters are invalid."""
    try:
        validate_client_request(ctx.method, ctx.protocol_version, ctx.params)
    except KeyError:
        return False
    return True


async def _set_log_level(snapshot: Snapshot, request: McpRequest) -> Json:
    if request.session:
        request.session.log_level = request.params["level"]
    return {}
