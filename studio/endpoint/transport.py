"""One endpoint's HTTP transport, which passes each request to the lean path or to the SDK's session managers."""

import asyncio
from functools import partial

from django.conf import settings
from mcp.server.auth.middleware.bearer_auth import AuthenticatedUser
from mcp.server.auth.provider import AccessToken
from mcp.server.streamable_http_manager import StreamableHTTPSessionManager
from pydantic_core import from_json
from starlette.datastructures import Headers
from starlette.requests import Request
from starlette.responses import Response
from starlette.types import Message, Receive, Scope, Send

from studio.background import spawn
from studio.endpoint import lean
from studio.gateway.caller import SCOPE_KEY, Caller
from studio.gateway.server import EndpointServer
from studio.gateway.sessions import Session
from studio.upstream.listing import Json
from studio.upstream.mcp_internals import is_open, postpone_idle_timeout
from studio.webserver.event_streams import escape_line_separators

SESSION_IDLE_SECONDS = 30 * 60
MAX_SESSIONS = 5000
MAX_SESSIONS_PER_CALLER = 500


class EndpointTransport:
    def __init__(self, server: EndpointServer) -> None:
        self.server = server
        self._with_sessions = StreamableHTTPSessionManager(server, session_idle_timeout=SESSION_IDLE_SECONDS)
        self._without = StreamableHTTPSessionManager(server, stateless=True)
        self._started = asyncio.Event()
        self._task = spawn(self._hold_open())

    def close(self) -> None:
        self._task.cancel()

    async def handle(self, body: bytes, scope: Scope, receive: Receive, send: Send) -> None:
        http = Request(scope, receive)
        message = _parsed(body)
        key = None if settings.STATELESS else http.headers.get("mcp-session-id")
        if session := self._session_of(scope[SCOPE_KEY], key):
            lean.handle_cancellation(message, session)
            if http.method == "POST" and session.questions.take_answer(message):
                await Response(status_code=202, headers={"mcp-session-id": session.key})(scope, receive, send)
                return
        if (session or key is None) and (request := lean.accept(self.server, http, message, session, send)):
            await request.serve(http, partial(self._reset_idle_timeout, session))
            return
        # A client that skips the handshake, or forgets its session, is still answered.
        opens_session = message.get("method") == "initialize" and self._has_room_for(scope[SCOPE_KEY])
        in_session = not settings.STATELESS and (key is not None or opens_session)
        await self._pass_to(self._with_sessions if in_session else self._without, http, body, send)

    async def _pass_to(self, sdk: StreamableHTTPSessionManager, http: Request, body: bytes, send: Send) -> None:
        unread: list[Message] = [{"type": "http.request", "body": body}]
        is_event_stream = False

        async def replay() -> Message:
            return unread.pop() if unread else await http.receive()

        async def send_escaped(message: Message) -> None:
            nonlocal is_event_stream
            if message["type"] == "http.response.start":
                is_event_stream = Headers(scope=message).get("content-type", "").startswith("text/event-stream")
            elif is_event_stream:  # The SDK sends whole events.
                message = {**message, "body": escape_line_separators(message.get("body", b""))}
            await send(message)

        # The SDK uses this identity to restrict a session to the caller that opened it.
        owner = AccessToken(token="", client_id=http.scope[SCOPE_KEY].session_owner, scopes=[])
        await self._started.wait()
        await sdk.handle_request({**http.scope, "user": AuthenticatedUser(owner)}, replay, send_escaped)

    def _session_of(self, caller: Caller, key: str | None) -> Session | None:
        session = self.server.sessions.get(key or "")
        if session and session.owner == caller.session_owner and is_open(self._with_sessions, session.key):
            return session
        return None

    def _reset_idle_timeout(self, session: Session | None) -> None:
        """The SDK does not see requests on the lean path, and would close their session as idle."""
        if session:
            postpone_idle_timeout(self._with_sessions, session.key, SESSION_IDLE_SECONDS)

    def _has_room_for(self, caller: Caller) -> bool:
        """Whether the caller may open a session. Many clients never end theirs, so further ones go without."""
        server = self.server
        return server.session_counts[caller.key] < MAX_SESSIONS_PER_CALLER and len(server.sessions) < MAX_SESSIONS

    async def _hold_open(self) -> None:
        async with self._with_sessions.run(), self._without.run():
            self._started.set()
            await asyncio.Event().wait()


def _parsed(body: bytes) -> Json:
    """The message, or an empty dict if the body is not a JSON object. The SDK then reports the error."""
    try:
        message = from_json(body)
    except ValueError:
        return {}
    return message if isinstance(message, dict) else {}
