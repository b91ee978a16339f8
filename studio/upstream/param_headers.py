"""Over HTTP, MCP 2026-07-28 repeats the arguments that a tool's schema marks as Mcp-Param-* headers."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress

import anyio
from mcp import Client
from mcp.shared.exceptions import MCPError, RequestTimeoutError
from mcp_types import HEADER_MISMATCH, REQUEST_TIMEOUT

from studio.background import spawn
from studio.upstream import lists
from studio.upstream.listing import Json
from studio.upstream.mcp_internals import routing_headers

LISTING_SECONDS = 20
COOLDOWN_SECONDS = 5


class ParamHeaders:
    """Has the SDK's client list the tools, which is how it learns of these headers, once a call needs them."""

    def __init__(self) -> None:
        self._listing: asyncio.Task[None] | None = None
        self._cooldown_until = 0.0
        self._has_learnt = False

    async def call(
        self,
        client: Client,
        params: Json,
        send: Callable[[float], Awaitable[Json]],
        *,
        expects_any: bool,
        seconds: float,
    ) -> Json:
        """Calls `send` with the seconds left, and again if a fresh listing shows that its headers were wrong."""
        deadline = time.monotonic() + seconds
        if expects_any and not self._has_learnt and not await self._has_listed_by(deadline, client):
            raise RequestTimeoutError(REQUEST_TIMEOUT, "Request 'tools/list' timed out")
        sent = routing_headers(client, "tools/call", params)
        try:
            return await send(deadline - time.monotonic())
        except MCPError as error:
            if error.code != HEADER_MISMATCH or not await self._has_listed_by(deadline, client):
                raise
            # A tool that has run may raise this code too. Only headers that were wrong show that it has not.
            if routing_headers(client, "tools/call", params) == sent:
                raise
        return await send(deadline - time.monotonic())

    async def _has_listed_by(self, deadline: float, client: Client) -> bool:
        """Waits for a listing of the tools until the deadline. Callers share one listing, which outlives them."""
        if self._listing is None or (self._listing.done() and time.monotonic() >= self._cooldown_until):
            self._listing = spawn(self._list(client))
        done, _ = await asyncio.wait([self._listing], timeout=deadline - time.monotonic())
        return bool(done)

    async def _list(self, client: Client) -> None:
        # If the listing fails, the call is sent without the headers, and its own answer shows what is wrong.
        with suppress(Exception), anyio.move_on_after(LISTING_SECONDS):
            await lists.learn_headers(client)
            self._has_learnt = True
        self._cooldown_until = time.monotonic() + COOLDOWN_SECONDS
