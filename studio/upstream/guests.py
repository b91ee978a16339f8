"""What an upstream says or asks unprompted reaches the one caller that it is for, or nobody."""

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

Question = ElicitRequest | CreateMessageRequest
Remark = LoggingMessageNotification | ElicitCompleteNotification

NOBODY_TO_ASK = (
    "GenUI Studio cannot tell which client this question is for. "
    "Connect with a handshake revision, such as 2025-11-25, and a client that can answer it."
)


class Guest(Protocol):
    """A caller, as its upstream may know it."""

    @property
    def capabilities(self) -> Json: ...

    async def ask(self, question: Question) -> Any:
        """The caller's answer. Raises MCPError."""

    async def tell(self, remark: Remark) -> None: ...


# The SDK handles what comes on a request's own stream in the context of the task that sent it.
_current: ContextVar[Guest | None] = ContextVar("guest", default=None)


class Guests:
    """Those of one connection. A private one has a single caller, so all that comes on it is theirs."""

    def __init__(self, *, is_private: bool, resident: Guest | None) -> None:
        self._is_private = is_private
        self._resident = resident
        self._present: list[Guest] = []
        self._prefers_handshake = resident is not None

    @contextmanager
    def serving(self, guest: Guest | None) -> Iterator[None]:
        previous = _current.set(guest)
        self._present += [guest] if guest else []
        try:
            yield
        finally:
            _current.reset(previous)
            if guest:
                self._present.remove(guest)

    async def introduce(self, message: Any, call_next: Callable[[Any], Awaitable[Json]]) -> Json:
        """Client middleware that declares the caller's capabilities in the place of the SDK's."""
        if message.method == "server/discover" and self._prefers_handshake:
            # Only then can a server ask in the middle of a call. If it knows no handshake, the SDK comes back here.
            self._prefers_handshake = False
            raise MCPError(METHOD_NOT_FOUND, "A handshake is preferred.")
        if message.method == "initialize":
            capabilities = declared(message.params["capabilities"], self._resident)
            message = replace(message, params={**message.params, "capabilities": capabilities})
        elif (ours := message.meta.get(CLIENT_CAPABILITIES_META_KEY)) is not None:
            message = message.with_meta({CLIENT_CAPABILITIES_META_KEY: declared(ours, _current.get())})
        return await call_next(message)

    async def elicit(self, context: object, params: Any) -> Any:
        return await self._ask(ElicitRequest(params=params))

    async def sample(self, context: object, params: Any) -> Any:
        return await self._ask(CreateMessageRequest(params=params))

    async def hear(self, message: object) -> None:
        if isinstance(message, Remark) and (guest := self._addressee()):
            await guest.tell(message)

    async def _ask(self, question: Question) -> Any:
        if (guest := self._addressee()) is None:
            raise MCPError(INVALID_REQUEST, NOBODY_TO_ASK)
        return await guest.ask(question)

    def _addressee(self) -> Guest | None:
        if guest := _current.get():
            return guest
        return (self._present[-1] if self._present else self._resident) if self._is_private else None


def declared(ours: Json, guest: Guest | None) -> Json:
    return {"extensions": ours.get("extensions", {})} | (guest.capabilities if guest else {})
