"""Routes an upstream's questions and log messages to the one client that they are for, or else to nobody."""

import asyncio
import json
import time
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import replace
from typing import Any, Protocol

from mcp.shared.exceptions import MCPError, RequestTimeoutError
from mcp_types import (
    CLIENT_CAPABILITIES_META_KEY,
    INVALID_REQUEST,
    METHOD_NOT_FOUND,
    UNSUPPORTED_PROTOCOL_VERSION,
    CreateMessageRequest,
    ElicitCompleteNotification,
    ElicitRequest,
    LoggingMessageNotification,
)
from mcp_types.version import MODERN_PROTOCOL_VERSIONS

from studio.upstream.listing import Json

InputRequest = ElicitRequest | CreateMessageRequest
RelayedNotification = LoggingMessageNotification | ElicitCompleteNotification

# A server may go on with a request that was cancelled or timed out, and still ask questions for it.
ABANDONED_SECONDS = 60
MAX_AWAITED_ELICITATIONS = 100
LOG_LEVELS = ("debug", "info", "notice", "warning", "error", "critical", "alert", "emergency")

NOBODY_TO_ASK = (
    "GenUI Studio cannot tell which client this question is for. "
    "Connect with a handshake revision, such as 2025-11-25, and a client that can answer it."
)
SEVERAL_TO_ASK = (
    "The server asked a question while it had requests from several sessions on one connection, and did not say "
    "which request it was for, so nobody was asked. Try again when the others have ended, or have an editor mark the "
    "server as stateful, which gives each session its own connection."
)


class DownstreamClient(Protocol):
    """A client of the gateway, as far as an upstream can reach it."""

    async def ask(self, question: InputRequest) -> Any:
        """Sends the client an elicitation or sampling request, and returns its answer. Raises MCPError."""

    async def notify(self, notification: RelayedNotification) -> None: ...


class DownstreamRequest(DownstreamClient, Protocol):
    """A client's request, while it runs."""

    unanswered_reason: str

    @property
    def capabilities(self) -> Json: ...

    @property
    def session(self) -> DownstreamClient | None: ...


# The SDK handles what comes on a request's own stream in the context of the task that sent it.
_current: ContextVar[DownstreamRequest | None] = ContextVar("downstream_request", default=None)


class DownstreamRouter:
    """Tracks the requests on one connection. Over stdio or SSE, a message does not say which request it is for."""

    def __init__(self, capabilities: str) -> None:
        self._capabilities: Json = json.loads(capabilities or "{}")
        self._prefers_handshake = bool(capabilities)
        self._active: list[DownstreamRequest | None] = []
        """None stands for a request that the studio makes itself."""
        self._abandoned: dict[DownstreamClient | None, float] = {}
        """For each session, or None for callers without one, until when an abandoned request may still be running."""
        self._served: set[DownstreamClient | None] = set()
        """The first two sessions that used the connection, which is enough to know whether there was only one."""
        self._awaited: dict[str, DownstreamClient] = {}
        """The session that was sent each URL elicitation, whose completion is announced later."""

    @contextmanager
    def serving(self, request: DownstreamRequest | None) -> Iterator[None]:
        session, previous = _session_of(request), _current.set(request)
        self._active.append(request)
        if len(self._served) < 2:
            self._served.add(session)
        try:
            yield
        except (asyncio.CancelledError, RequestTimeoutError):
            self._abandoned = self._still_abandoned() | {session: time.monotonic() + ABANDONED_SECONDS}
            raise
        finally:
            _current.reset(previous)
            self._active.remove(request)

    async def declare_capabilities(self, message: Any, call_next: Callable[[Any], Awaitable[Json]]) -> Json:
        """SDK client middleware that declares the downstream client's capabilities instead of the SDK's."""
        if message.method == "server/discover" and self._prefers_handshake:
            # Only after a handshake can a server ask during a call. If the handshake fails, the SDK retries this.
            self._prefers_handshake = False
            raise MCPError(METHOD_NOT_FOUND, "A handshake is preferred.")
        if message.method == "initialize":
            capabilities = capabilities_to_declare(message.params["capabilities"], None) | self._capabilities
            message = replace(message, params={**message.params, "capabilities": capabilities})
            try:
                return await call_next(message)
            except MCPError as error:
                if not (self._capabilities and error.code == METHOD_NOT_FOUND):
                    raise
                # The server has no handshake at all, and the SDK retries only after this error.
                versions = {"supported": list(MODERN_PROTOCOL_VERSIONS), "requested": message.params["protocolVersion"]}
                raise MCPError(UNSUPPORTED_PROTOCOL_VERSION, error.message, versions) from None
        if (ours := message.meta.get(CLIENT_CAPABILITIES_META_KEY)) is not None:
            message = message.with_meta({CLIENT_CAPABILITIES_META_KEY: capabilities_to_declare(ours, _current.get())})
        return await call_next(message)

    async def elicit(self, context: object, params: Any) -> Any:
        return await self._ask(ElicitRequest(params=params))

    async def sample(self, context: object, params: Any) -> Any:
        return await self._ask(CreateMessageRequest(params=params))

    async def on_message(self, message: object) -> None:
        if not isinstance(message, RelayedNotification):
            return
        asked = self._awaited.pop(getattr(message.params, "elicitation_id", ""), None)
        if recipient := asked or self._recipient():
            await recipient.notify(message)

    async def _ask(self, question: InputRequest) -> Any:
        if recipient := self._recipient():
            if elicitation_id := getattr(question.params, "elicitation_id", None):
                self._await_completion(elicitation_id, getattr(recipient, "session", recipient))
            return await recipient.ask(question)
        requests = [request for request in self._active if request]
        for request in requests:
            request.unanswered_reason = SEVERAL_TO_ASK
        raise MCPError(INVALID_REQUEST, SEVERAL_TO_ASK if requests else NOBODY_TO_ASK)

    def _await_completion(self, elicitation_id: str, session: DownstreamClient | None) -> None:
        if session:
            self._awaited[elicitation_id] = session
        if len(self._awaited) > MAX_AWAITED_ELICITATIONS:
            del self._awaited[next(iter(self._awaited))]

    def _recipient(self) -> DownstreamClient | None:
        """The only client that the message being handled can be for, if there is just one."""
        if request := _current.get():
            return request
        if not self._active:
            return next(iter(self._served)) if len(self._served) == 1 else None
        clients = {_session_of(request) or request for request in self._active}
        return self._active[-1] if len(clients | self._still_abandoned().keys()) == 1 else None

    def _still_abandoned(self) -> dict[DownstreamClient | None, float]:
        now = time.monotonic()
        return {session: until for session, until in self._abandoned.items() if until > now}


def _session_of(request: DownstreamRequest | None) -> DownstreamClient | None:
    return request.session if request else None


def capabilities_to_declare(ours: Json, request: DownstreamRequest | None) -> Json:
    return {"extensions": ours.get("extensions", {})} | (request.capabilities if request else {})
