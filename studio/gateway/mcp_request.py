"""A caller's MCP request, and the means to send that caller questions and notifications while it runs."""

from typing import Any

from mcp.server.context import ServerRequestContext
from mcp.shared.dispatcher import ProgressFnT
from mcp.shared.exceptions import MCPError
from mcp_types import (
    CLIENT_CAPABILITIES_META_KEY,
    CLIENT_INFO_META_KEY,
    INVALID_REQUEST,
    LOG_LEVEL_META_KEY,
    ElicitRequest,
)
from mcp_types.version import MODERN_PROTOCOL_VERSIONS

from studio.gateway import sessions
from studio.gateway.caller import SCOPE_KEY, Caller
from studio.gateway.routing import Requester
from studio.upstream.downstream import InputRequest, RelayedNotification
from studio.upstream.listing import Json
from studio.upstream.route import ANONYMOUS

Context = ServerRequestContext[Any, Any]


class McpRequest:
    """A request whose caller gets only the final result. Subclasses can also reach the caller before then."""

    def __init__(self, caller: Caller, params: Json, *, is_modern: bool = False) -> None:
        self.caller = caller
        self.params = params
        self.is_modern = is_modern
        self.session: sessions.Session | None = None
        self.unanswered_reason = ""
        """Why an upstream's elicitation or sampling request could not be passed to the caller."""
        self.notices: list[str] = []
        """What the endpoint has to tell the caller, after the content of a tool's result."""
        self._meta: Json = self.params.get("_meta") or {}

    @property
    def requester(self) -> Requester:
        caller = self.caller
        session = (self.session.key, self.session.capabilities_json) if self.session else ()
        if caller.user_id:
            return Requester.for_user(caller.user_id, *session)
        return Requester(None, ANONYMOUS if caller.is_anonymous else caller.key, *session)

    @property
    def capabilities(self) -> Json:
        if not self.is_modern:
            return self.session.capabilities if self.session else {}
        declared = self._meta.get(CLIENT_CAPABILITIES_META_KEY) or {}
        return {name: declared[name] for name in sessions.RELAYED_CAPABILITIES if name in declared}

    @property
    def client_label(self) -> str:
        """The program that sent the request. A program can claim any name, so its token is named too."""
        info = self.session.client_info if self.session else self._meta.get(CLIENT_INFO_META_KEY)
        name = (info.get("title") or info.get("name")) if isinstance(info, dict) else None
        if not (name := "".join(filter(str.isprintable, str(name or "")[:80])).strip()):
            return self.caller.label[:200]
        return name if self.caller.user_id else f"{name} ({self.caller.label})"

    @property
    def log_level(self) -> str | None:
        return self.session.log_level if self.session else self._meta.get(LOG_LEVEL_META_KEY)

    @property
    def asks_for_progress(self) -> bool:
        return type(self._meta.get("progressToken")) in (int, str)

    @property
    def on_progress(self) -> ProgressFnT | None:
        return None

    def can_answer(self, question: InputRequest) -> bool:
        return _kind_of(question) in self.capabilities

    async def ask(self, question: InputRequest) -> Any:
        if self.is_modern:
            why = "which in MCP 2026-07-28 cannot reach a client. Connect with a handshake revision, such as 2025-11-25"
        elif self.session:
            why = "which this client does not support"
        else:
            why = "which needs a session, and this request has none"
        self.unanswered_reason = f"The server asked for {_kind_of(question)} in the middle of the request, {why}."
        raise MCPError(INVALID_REQUEST, self.unanswered_reason)

    async def notify(self, notification: RelayedNotification) -> None:
        return None

    def wants(self, notification: RelayedNotification) -> bool:
        # Before 2026-07-28, a client that set no level gets whatever the server sends.
        return sessions.is_wanted(notification, self.log_level or (None if self.is_modern else "debug"))


class SdkRequest(McpRequest):
    """A request that came through the SDK's transport, which can carry questions and notifications back."""

    def __init__(self, ctx: Context) -> None:
        caller: Caller = ctx.request.scope[SCOPE_KEY]  # type: ignore[union-attr]
        super().__init__(caller, dict(ctx.params or {}), is_modern=ctx.protocol_version in MODERN_PROTOCOL_VERSIONS)
        self.ctx = ctx
        self.session = sessions.session_of(ctx.session)

    @property
    def on_progress(self) -> ProgressFnT | None:
        return self.ctx.session.report_progress if self.asks_for_progress else None

    async def ask(self, question: InputRequest) -> Any:
        if self.session and self.can_answer(question):
            return await sessions.ask(self.ctx.session, question, self.ctx.request_id)
        return await super().ask(question)

    async def notify(self, notification: RelayedNotification) -> None:
        if self.wants(notification):
            await self.ctx.session.send_notification(notification, self.ctx.request_id)


def _kind_of(question: InputRequest) -> str:
    return "elicitation" if isinstance(question, ElicitRequest) else "sampling"
