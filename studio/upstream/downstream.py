"""Routes an upstream's questions and log messages to the one client that they are for, or else to nobody."""

from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import replace
from typing import Any, Protocol

from mcp.shared.exceptions import MCPError
from mcp_types import (
    CLIENT_CAPABILITIES_META_KEY,
    INVALID_REQUEST,
    METHOD_NOT_FOUND,
    CreateMessageRequest,
    ElicitCompleteNotification,
    ElicitRequest,
    LoggingMessageNotification,
)

from studio.upstream.listing import Json

InputRequest = ElicitRequest | CreateMessageRequest
RelayedNotification = LoggingMessageNotification | ElicitCompleteNotification

NOBODY_TO_ASK = (
    "GenUI Studio cannot tell which client this question is for. "
    "Connect with a handshake revision, such as 2025-11-25, and a client that can answer it."
)


class DownstreamClient(Protocol):
    """A client of the gateway, as far as an upstream can reach it."""

    @property
    def capabilities(self) -> Json: ...

    async def ask(self, question: InputRequest) -> Any:
        """Sends the client an elicitation or sampling request, and returns its answer. Raises MCPError."""

    async def notify(self, notification: RelayedNotification) -> None: ...


# The SDK handles what comes on a request's own stream in the context of the task that sent it.
_current: ContextVar[DownstreamClient | None] = ContextVar("downstream_client", default=None)


class DownstreamRouter:
    """Tracks the clients that use one connection. A dedicated connection has one client, which gets all messages."""

    def __init__(self, *, is_dedicated: bool, owner_session: DownstreamClient | None) -> None:
        self._is_dedicated = is_dedicated
        self._owner_session = owner_session
        self._active: list[DownstreamClient] = []
        self._prefers_handshake = owner_session is not None

    @contextmanager
    def serving(self, downstream: DownstreamClient | None) -> Iterator[None]:
        previous = _current.set(downstream)
        self._active += [downstream] if downstream else []
        try:
            yield
        finally:
            _current.reset(previous)
            if downstream:
                self._active.remove(downstream)

    async def declare_capabilities(self, message: Any, call_next: Callable[[Any], Awaitable[Json]]) -> Json:
        """SDK client middleware that declares the downstream client's capabilities instead of the SDK's."""
        if message.method == "server/discover" and self._prefers_handshake:
            # Only after a handshake can a server ask during a call. If the handshake fails, the SDK retries this.
            self._prefers_handshake = False
            raise MCPError(METHOD_NOT_FOUND, "A handshake is preferred.")
        if message.method == "initialize":
            capabilities = capabilities_to_declare(message.params["capabilities"], self._owner_session)
            message = replace(message, params={**message.params, "capabilities": capabilities})
        elif (ours := message.meta.get(CLIENT_CAPABILITIES_META_KEY)) is not None:
            message = message.with_meta({CLIENT_CAPABILITIES_META_KEY: capabilities_to_declare(ours, _current.get())})
        return await call_next(message)

    async def elicit(self, context: object, params: Any) -> Any:
        return await self._ask(ElicitRequest(params=params))

    async def sample(self, context: object, params: Any) -> Any:
        return await self._ask(CreateMessageRequest(params=params))

    async def on_message(self, message: object) -> None:
        if isinstance(message, RelayedNotification) and (downstream := self._recipient()):
            await downstream.notify(message)

    async def _ask(self, question: InputRequest) -> Any:
        if (downstream := self._recipient()) is None:
            raise MCPError(INVALID_REQUEST, NOBODY_TO_ASK)
        return await downstream.ask(question)

    def _recipient(self) -> DownstreamClient | None:
        if downstream := _current.get():
            return downstream
        return (self._active[-1] if self._active else self._owner_session) if self._is_dedicated else None


def capabilities_to_declare(ours: Json, downstream: DownstreamClient | None) -> Json:
    return {"extensions": ours.get("extensions", {})} | (downstream.capabilities if downstream else {})
