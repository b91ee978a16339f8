"""Over HTTP, MCP 2026-07-28 repeats the arguments that a tool's schema marks as Mcp-Param-* headers."""

import math
import time
from collections.abc import Awaitable, Callable

import anyio
from mcp import Client
from mcp.shared.exceptions import MCPError, RequestTimeoutError
from mcp_types import HEADER_MISMATCH, REQUEST_TIMEOUT

from studio.upstream import lists
from studio.upstream.listing import Json


class ParamHeaders:
    """The client learns of them only by listing every tool, so it does that only once a call needs it."""

    def __init__(self) -> None:
        self._listing = anyio.Lock()
        self._listed_at = -math.inf

    async def call(
        self, client: Client, send: Callable[[], Awaitable[Json]], *, expects_any: bool, seconds: float
    ) -> Json:
        if expects_any and self._listed_at == -math.inf:
            await self._list(client, seconds)
        sent_at = time.monotonic()
        try:
            return await send()
        except MCPError as error:
            if error.code != HEADER_MISMATCH:
                raise
        # The tool has changed, and the server refused before it ran anything.
        await self._list(client, seconds, since=sent_at)
        return await send()

    async def _list(self, client: Client, seconds: float, since: float = -math.inf) -> None:
        """Callers that wait together share one listing."""
        with anyio.move_on_after(seconds):
            async with self._listing:
                if self._listed_at <= since:
                    await lists.learn_headers(client)
                    self._listed_at = time.monotonic()
            return
        raise RequestTimeoutError(REQUEST_TIMEOUT, "Request 'tools/list' timed out")
