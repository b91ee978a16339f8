"""The pool of upstream connections that this process keeps open."""

import asyncio
import time
from collections import OrderedDict
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

import anyio
from mcp.shared.subscriptions import ServerEvent

from studio.upstream.connection import Connection, SessionLostError
from studio.upstream.errors import UnreachableError, UpstreamError
from studio.upstream.route import Route

MAX_CONNECTIONS = 200
MAX_DEDICATED_PER_SERVER = 32
LONGEST_BACK_OFF_SECONDS = 30
# How long a request waits to reconnect to a server that was down. The attempt continues for later requests.
PROBE_SECONDS = 2
QUEUE_SECONDS = 10

T = TypeVar("T")


@dataclass(frozen=True)
class _Outage:
    cause: str
    failures: int
    retry_at: float
    connection: Connection
    """The last connection that failed. All of its callers together count as one failure."""


class Pool:
    def __init__(self, capacity: int = MAX_CONNECTIONS) -> None:
        self._capacity = capacity
        self._connections: OrderedDict[tuple[int, str, str], Connection] = OrderedDict()
        self._outages: dict[tuple[int, str], _Outage] = {}
        self._slots: dict[int, anyio.CapacityLimiter] = {}
        self.listeners: set[Callable[[int, ServerEvent], None]] = set()
        """Called with the server's ID when a server reports that one of its lists has changed."""

    async def use(self, route: Route, work: Callable[[Connection], Awaitable[T]]) -> T:
        try:
            return await self._attempt(route, work)
        except SessionLostError:
            # A lost session proves that nothing ran. After any other error, a retry could run a tool twice.
            return await self._attempt(route, work)

    @asynccontextmanager
    async def slot(self, route: Route) -> AsyncIterator[None]:
        """Holds one slot of the server's concurrency limit. Raises UpstreamError if no slot becomes free in time."""
        if (slots := self._slots.get(route.server_id)) is None:
            slots = self._slots[route.server_id] = anyio.CapacityLimiter(route.concurrency)
        if slots.total_tokens != route.concurrency:
            slots.total_tokens = route.concurrency
        try:
            slots.acquire_nowait()
        except anyio.WouldBlock:
            with anyio.move_on_after(QUEUE_SECONDS) as wait:
                await slots.acquire()
            if wait.cancelled_caught:
                message = f"It is at its limit of {route.concurrency} at once, so nothing was sent. Try again."
                raise UpstreamError(message) from None
        try:
            yield
        finally:
            slots.release()

    def forget(self, server_id: int, account: str | None = None) -> None:
        """Retires a server's connections, so that the next request reconnects at once and restarts a stdio server."""
        self._drop(lambda route: route.server_id == server_id and account in (None, route.account))
        self._outages = {key: outage for key, outage in self._outages.items() if key[0] != server_id}

    def release(self, owner: str) -> None:
        self._drop(lambda route: route.owner == owner)

    async def aclose(self) -> None:
        connections, self._connections = self._connections, OrderedDict()
        self._slots.clear()
        self._outages.clear()
        await asyncio.gather(*(connection.close() for connection in connections.values()))

    async def _attempt(self, route: Route, work: Callable[[Connection], Awaitable[T]]) -> T:
        outage = self._outages.get(place := (route.server_id, route.account))
        is_open = route.key in self._connections and self._connections[route.key].is_open
        if outage and (is_open or outage.connection.route.target != route.target):
            outage = None
        if outage and time.monotonic() < outage.retry_at:
            raise UnreachableError(outage.cause)
        connection = self._connection(route)
        if outage and not await connection.wait_for_open(PROBE_SECONDS):
            raise UnreachableError(outage.cause)
        try:
            result = await work(connection)
        except UnreachableError as error:
            if not ((last := self._outages.get(place)) and last.connection is connection):
                failures = outage.failures + 1 if outage else 1
                delay = min(2 ** min(failures - 1, 8) - 1, LONGEST_BACK_OFF_SECONDS)
                self._outages[place] = _Outage(str(error), failures, time.monotonic() + delay, connection)
            raise
        except Exception:
            self._outages.pop(place, None)
            raise
        self._outages.pop(place, None)
        return result

    def _connection(self, route: Route) -> Connection:
        connection = self._connections.pop(route.key, None)
        if connection and connection.route.target != route.target:
            connection.retire()
        if not (connection and connection.is_usable):
            self._make_room(route)
            connection = Connection(route, None if route.owner else partial(self._announce, route.server_id))
        self._connections[route.key] = connection
        return connection

    def _make_room(self, route: Route) -> None:
        self._connections = OrderedDict((key, each) for key, each in self._connections.items() if each.is_usable)
        dedicated = [each for key, each in self._connections.items() if key[0] == route.server_id and key[2]]
        if route.owner and len(dedicated) >= MAX_DEDICATED_PER_SERVER:
            if (spare := next((each for each in dedicated if each.is_expendable), None)) is None:
                raise UpstreamError(f"It has its limit of {len(dedicated)} sessions. Try again once one has ended.")
            self._connections.pop(spare.route.key).retire()
        if len(self._connections) >= self._capacity:
            oldest = min(self._connections.values(), key=lambda each: not each.is_expendable)
            self._connections.pop(oldest.route.key).retire()

    def _drop(self, matches: Callable[[Route], bool]) -> None:
        for key in [key for key, connection in self._connections.items() if matches(connection.route)]:
            self._connections.pop(key).retire()

    def _announce(self, server_id: int, change: ServerEvent) -> None:
        for listener in list(self.listeners):
            listener(server_id, change)


pool = Pool()
