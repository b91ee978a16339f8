"""One endpoint's transport: the SDK's session managers, held open by a task of their own."""

import asyncio
import json
from contextlib import suppress

from django.conf import settings
from mcp.server.streamable_http_manager import StreamableHTTPSessionManager
from starlette.requests import ClientDisconnect, Request
from starlette.types import Message, Receive, Scope, Send

from studio.endpoint.refusals import refusal
from studio.gateway.access import SCOPE_KEY, Caller
from studio.gateway.server import EndpointServer
from studio.infra.background import spawn

MAX_REQUEST_BYTES = 4 * 1024 * 1024
SESSION_IDLE_SECONDS = 30 * 60
MAX_SESSIONS = 5000
MAX_SESSIONS_OF_CALLER = 500


class RunningEndpoint:
    def __init__(self, server: EndpointServer) -> None:
        self.server = server
        self._with_sessions = StreamableHTTPSessionManager(server, session_idle_timeout=SESSION_IDLE_SECONDS)
        self._without = StreamableHTTPSessionManager(server, stateless=True)
        self._started = asyncio.Event()
        self._holder = spawn(self._hold_open())

    def close(self) -> None:
        self._holder.cancel()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = Request(scope, receive)
        try:
            body = await _read(request)
        except ClientDisconnect:
            return
        if body is None:
            await refusal(413, f"A request takes at most {MAX_REQUEST_BYTES:,} bytes.")(scope, receive, send)
            return
        unread: list[Message] = [{"type": "http.request", "body": body}]

        async def replay() -> Message:
            return unread.pop() if unread else await receive()

        # A client that skips the handshake, or forgets its session, is still answered.
        opens_session = _is_handshake(body) and self._has_room_for(scope[SCOPE_KEY])
        in_session = not settings.STATELESS and ("mcp-session-id" in request.headers or opens_session)
        await self._started.wait()
        await (self._with_sessions if in_session else self._without).handle_request(scope, replay, send)

    def _has_room_for(self, caller: Caller) -> bool:
        """Many clients never end their sessions. Beyond the limits, one is answered without."""
        sessions = self.server.sessions
        return sessions[caller.key] < MAX_SESSIONS_OF_CALLER and sessions.total() < MAX_SESSIONS

    async def _hold_open(self) -> None:
        async with self._with_sessions.run(), self._without.run():
            self._started.set()
            await asyncio.Event().wait()


async def _read(request: Request) -> bytes | None:
    """None if it is too large."""
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > MAX_REQUEST_BYTES:
            return None
    return bytes(body)


def _is_handshake(body: bytes) -> bool:
    with suppress(ValueError, RecursionError, AttributeError):
        return b'"initialize"' in body and json.loads(body).get("method") == "initialize"
    return False
