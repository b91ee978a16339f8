"""An endpoint as an MCP server."""

from collections import Counter
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

from django.conf import settings
from mcp.server.apps import EXTENSION_ID
from mcp.server.context import CallNext, HandlerResult
from mcp.server.lowlevel import Server
from mcp.shared.exceptions import MCPError
from mcp_types import INVALID_PARAMS, ServerCapabilities, SubscriptionsListenRequestParams, SubscriptionsListenResult
from mcp_types.methods import validate_client_request
from mcp_types.version import MODERN_PROTOCOL_VERSIONS

from studio.gateway import activity, chat_tools, curation, relay, resources, revisions, subscriptions
from studio.gateway.exchange import Context, Exchange
from studio.gateway.noticing import notice_result
from studio.gateway.own_views import without_widgets
from studio.gateway.sessions import open_session
from studio.gateway.snapshot import OurView, ServedTool, Snapshot
from studio.gateway.snapshots import Snapshots
from studio.models import CallRecord
from studio.queries.access import Actor
from studio.upstream.errors import UpstreamError
from studio.upstream.listing import Json

Outcome = CallRecord.Outcome


class EndpointServer(Server[Any]):
    """Answers from middleware, because the SDK drops whatever it does not know from the result of a handler."""

    def __init__(self, snapshot: Snapshot, snapshots: Snapshots) -> None:
        super().__init__(
            "genui-studio",
            version=settings.VERSION,
            title=snapshot.endpoint.team.name,
            get_tool_input_schema=self._input_schema,
            on_subscriptions_listen=self._listen,
        )
        self.snapshot: Snapshot = snapshot
        self.sessions: Counter[str] = Counter()
        """How many each caller has open."""
        self._snapshots = snapshots
        self.middleware[:] = [self._answer]
        self._answers: dict[str, Callable[[Snapshot, Exchange], Awaitable[Json]]] = {
            "tools/list": _list_tools,
            "tools/call": self._call_tool,
            "resources/list": resources.list_resources,
            "resources/templates/list": resources.list_templates,
            "resources/read": resources.read_resource,
            "resources/subscribe": _subscribe,
            "resources/unsubscribe": _unsubscribe,
            "prompts/list": resources.list_prompts,
            "prompts/get": resources.get_prompt,
            "completion/complete": resources.complete,
            "logging/setLevel": _set_log_level,
        }

    def get_capabilities(self, *_: Any, protocol_version: str | None = None, **__: Any) -> ServerCapabilities:
        """All of them, since a server that joins later may bring any."""
        tells = protocol_version in MODERN_PROTOCOL_VERSIONS or not settings.STATELESS
        lists = {"listChanged": tells}
        offered = {"tools": lists, "prompts": lists, "resources": lists | {"subscribe": tells}}
        return ServerCapabilities.model_validate(
            offered | {"completions": {}, "logging": {}, "extensions": {EXTENSION_ID: {}}}
        )

    def _input_schema(self, name: str) -> Json | None:
        tool = self.snapshot.tools.get(name)
        return tool.definition["inputSchema"] if tool else None

    async def _answer(self, ctx: Context, call_next: CallNext) -> HandlerResult:
        answer = self._answers.get(ctx.method)
        if answer is None or ctx.request_id is None or not _is_valid(ctx):
            result = await call_next(ctx)
            if ctx.method == "initialize":
                self._begin_session(Exchange(ctx))
            return result
        exchange = Exchange(ctx)
        answered = await answer(self.snapshot, exchange)
        if exchange.is_modern:
            return revisions.modern_result(ctx.method, answered, self.server_info_stamp)
        return revisions.handshake_result(ctx.method, answered)

    def _begin_session(self, exchange: Exchange) -> None:
        def count(change: int) -> None:
            self.sessions += Counter({exchange.caller.key: change})  # This drops a count that has reached 0.

        if session := open_session(exchange.ctx.session, exchange.params["capabilities"], partial(count, -1)):
            count(1)
            subscriptions.tell_session(session, subscriptions.Changes(self._snapshots, self.snapshot))

    async def _listen(self, ctx: Context, params: SubscriptionsListenRequestParams) -> SubscriptionsListenResult:
        return await subscriptions.listen(subscriptions.Changes(self._snapshots, self.snapshot), Exchange(ctx), params)

    async def _call_tool(self, snapshot: Snapshot, exchange: Exchange) -> Json:
        name = exchange.params["name"]
        if name in chat_tools.DEFINITIONS and (editor := _editor(snapshot, exchange)):
            result = await chat_tools.call(snapshot, editor, name, exchange.params.get("arguments") or {})
            # The caller's next listing must show the change, which its event may not have announced yet.
            self._snapshots.mark_changed(snapshot.endpoint.team_id)
            return result
        served = snapshot.tools.get(name)
        if served is None or not _may_use(exchange, served):
            raise MCPError(INVALID_PARAMS, f"This endpoint has no tool {name}. It may be paused or removed.")
        if lost := served.entry.lost_arguments:
            return relay.tool_error(
                f"{name} no longer takes {lost[0]}, which this endpoint fixes. A reviewer must look."
            )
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


def _is_valid(ctx: Context) -> bool:
    """False if the caller's revision has no such method. Wrong parameters raise."""
    try:
        validate_client_request(ctx.method, ctx.protocol_version, ctx.params)
    except KeyError:
        return False
    return True


def _editor(snapshot: Snapshot, exchange: Exchange) -> Actor | None:
    """Who uses the `_ui_*` tools, if this caller gets them."""
    return exchange.caller.editor if snapshot.endpoint.offers_ui_tools else None


def _may_use(exchange: Exchange, served: ServedTool) -> bool:
    return not exchange.caller.is_read_only or served.is_read_only


async def _list_tools(snapshot: Snapshot, exchange: Exchange) -> Json:
    definitions = {name: tool.definition for name, tool in snapshot.tools.items() if _may_use(exchange, tool)}
    if _editor(snapshot, exchange):
        # They take the place of an upstream's tools of the same names, as when one studio wraps another.
        definitions |= chat_tools.DEFINITIONS
    return {"tools": list(definitions.values())}


async def _subscribe(snapshot: Snapshot, exchange: Exchange) -> Json:
    if not isinstance(snapshot.view_at(exchange.params["uri"]), OurView):  # Those change by their URI.
        await subscriptions.subscribe(exchange)
    return {}


async def _unsubscribe(snapshot: Snapshot, exchange: Exchange) -> Json:
    subscriptions.unsubscribe(exchange)
    return {}


async def _set_log_level(snapshot: Snapshot, exchange: Exchange) -> Json:
    if exchange.session:
        exchange.session.log_level = exchange.params["level"]
    return {}
