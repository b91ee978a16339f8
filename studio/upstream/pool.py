"""The pool of upstream connections that this process keeps open."""

import asyncio
import itertools
import logging
import math
import time
from collections import Counter, OrderedDict
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass, replace
from functools import partial
from typing import TypeVar

import anyio
from django.conf import settings
from mcp.shared.subscriptions import ServerEvent

from studio.background import spawn
from studio.upstream.connection import Connection, SessionLostError
from studio.upstream.errors import RequestRefusedError, UnreachableError
from studio.upstream.route import ANONYMOUS, Route, RouteKey

logger = logging.getLogger(__name__)

MAX_CONNECTIONS = 400
# Anyone may call an open endpoint, so such calls must leave most of a server's processes to known callers.
MAX_ANONYMOUS_PROCESSES = 8
LONGEST_BACK_OFF_SECONDS = 30
# How long a request waits to reconnect to a server that was down. The attempt continues for later requests.
PROBE_SECONDS = 2
QUEUE_SECONDS = 10
# How often the log and the server's page are told that callers are waiting for a process.
REPORT_SECONDS = 60
# A server tells each of its connections of a change. What they hear within this time is announced once.
MERGE_SECONDS = 0.1

_ONE_REQUEST = "request-"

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
        self._connections: OrderedDict[RouteKey, Connection] = OrderedDict()
        """The least recently used come first."""
        self._running: set[Connection] = set()
        """Every connection that has not finished closing, including those that were retired."""
        self._outages: dict[tuple[int, str], _Outage] = {}
        self._slots: dict[int, anyio.CapacityLimiter] = {}
        self._waiting_for_a_process: list[asyncio.Future[None]] = []
        self._reported_at: dict[int, float] = {}
        self._unannounced: set[tuple[int, ServerEvent]] = set()
        self._request_numbers = itertools.count(1)
        self.listeners: set[Callable[[int, ServerEvent], None]] = set()
        """Called with the server's ID when a server reports that one of its lists has changed."""

    async def use(self, route: Route, work: Callable[[Connection], Awaitable[T]]) -> T:
        attempt = self._attempt_anonymously if route.owner == ANONYMOUS else self._attempt
        try:
            return await attempt(route, work)
        except SessionLostError:
            # A lost session proves that nothing ran. After any other error, a retry could run a tool twice.
            return await attempt(route, work)

    @asynccontextmanager
    async def slot(self, route: Route) -> AsyncIterator[None]:
        """Holds one slot of the server's concurrency limit. Raises RequestRefusedError if none is free in time."""
        await self._wait_for_a_process(route)  # First, or those who wait would keep out the callers who have one.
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
                raise RequestRefusedError(message) from None
        try:
            yield
        finally:
            slots.release()

    def forget(self, server_id: int, account: str | None = None) -> None:
        """Retires a server's connections, so that the next request reconnects at once and restarts a stdio server."""
        self._drop(lambda route: route.server_id == server_id and account in (None, route.account))
        self._outages = {key: outage for key, outage in self._outages.items() if key[0] != server_id}

    def release(self, session: str) -> None:
        """Retires the connections of a session that has ended. Those that it shared close once they are idle."""
        self._drop(lambda route: route.owner == session)
        for connection in self._connections.values():
            connection.sessions.discard(session)

    async def aclose(self) -> None:
        running, self._running, self._connections = self._running, set(), OrderedDict()
        self._slots.clear()
        self._outages.clear()
        await asyncio.gather(*(connection.close() for connection in running))

    async def _attempt_anonymously(self, route: Route, work: Callable[[Connection], Awaitable[T]]) -> T:
        """Uses a connection for this request alone, unless the server is known to keep no state for connections."""
        if (common := self._connections.get(route.key)) and common.is_open and not common.may_hold_state:
            return await self._attempt(route, work)
        if route.target.transport == "stdio":
            await self._wait_for_anonymous_room(route.server_id)
        own = replace(route, owner=f"{_ONE_REQUEST}{next(self._request_numbers)}")
        try:
            # No later request would get this connection, so this one waits for it however long it takes to open.
            return await self._attempt(own, work, is_patient=True)
        finally:
            if connection := self._connections.pop(own.key, None):
                if connection.may_hold_state or not connection.is_open:
                    connection.retire()
                else:
                    self._drop(lambda other: other.key == route.key)
                    connection.route = route
                    self._connections[route.key] = connection

    async def _wait_for_anonymous_room(self, server_id: int) -> None:
        """Waits until another process may start. A process counts until it has ended, which outlasts its request."""
        with anyio.move_on_after(QUEUE_SECONDS):
            while True:
                of_server = (each for each in self._running if each.route.server_id == server_id)
                holders = [each.holder for each in of_server if each.route.owner.startswith(_ONE_REQUEST)]
                if len(holders) < MAX_ANONYMOUS_PROCESSES:
                    return
                await asyncio.wait(holders, return_when=asyncio.FIRST_COMPLETED)
        raise RequestRefusedError(
            f"It has its limit of {MAX_ANONYMOUS_PROCESSES} processes for callers without a token or a session, "
            "so nothing was sent. Try again."
        )

    async def _attempt(
        self, route: Route, work: Callable[[Connection], Awaitable[T]], *, is_patient: bool = False
    ) -> T:
        outage = self._outages.get(place := (route.server_id, route.account))
        is_open = route.key in self._connections and self._connections[route.key].is_open
        if outage and (is_open or outage.connection.route.target != route.target):
            outage = None
        if outage and time.monotonic() < outage.retry_at:
            raise UnreachableError(outage.cause)
        await self._wait_for_a_process(route)
        connection = self._connection(route)
        if outage and not (is_patient or await connection.wait_for_open(PROBE_SECONDS)):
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
        finally:
            self._wake_those_waiting()
        self._outages.pop(place, None)
        return result

    def _has_room_for(self, route: Route) -> bool:
        """Whether the route has a process, may start one, or may end an idle one to do so."""
        if (own := self._connections.get(route.key)) and own.is_usable:
            return True
        spare = self._process_to_end_for(route)
        return not (spare and (spare.is_busy or spare.route.is_stateful))

    def _process_to_end_for(self, route: Route) -> Connection | None:
        """If the route's server is at its limit of processes, the one whose end would lose the least."""
        if route.target.transport != "stdio" or not _is_for_callers(route):
            return None
        of_server = (each for each in self._connections.values() if each.route.server_id == route.server_id)
        processes = [each for each in of_server if each.is_usable and _is_for_callers(each.route)]
        return min(processes, key=_cost_of_closing) if len(processes) >= settings.PROCESSES_PER_SERVER else None

    async def _wait_for_a_process(self, route: Route) -> None:
        if self._has_room_for(route):
            return
        limit, now = settings.PROCESSES_PER_SERVER, time.monotonic()
        if now >= self._reported_at.get(route.server_id, -math.inf) + REPORT_SECONDS:
            self._reported_at[route.server_id] = now
            advice = "Callers are waiting. GENUI_PROCESSES_PER_SERVER raises the limit."
            logger.warning("%s has its limit of %d processes in use. %s", route.target.address, limit, advice)
            if route.on_limit:
                route.on_limit()
        with anyio.move_on_after(QUEUE_SECONDS):
            while not self._has_room_for(route):
                self._waiting_for_a_process.append(turn := asyncio.get_running_loop().create_future())
                await turn
            return
        raise RequestRefusedError(f"It has its limit of {limit} processes in use, so nothing was sent. Try again.")

    def _wake_those_waiting(self) -> None:
        """They look for room in the order in which they came."""
        waiting, self._waiting_for_a_process = self._waiting_for_a_process, []
        for turn in waiting:
            if not turn.done():
                turn.set_result(None)

    def _connection(self, route: Route) -> Connection:
        connection = self._connections.pop(route.key, None)
        if connection and connection.route.target != route.target:
            connection.retire()
        if not (connection and connection.is_usable):
            self._make_room(route)
            connection = self._open(route)
        if route.session:
            connection.sessions.add(route.session)
        self._connections[route.key] = connection
        return connection

    def _open(self, route: Route) -> Connection:
        connection = Connection(route, partial(self._announce_soon, route.server_id))
        self._running.add(connection)
        connection.holder.add_done_callback(lambda _: self._running.discard(connection))
        connection.holder.add_done_callback(lambda _: self._wake_those_waiting())
        return connection

    def _make_room(self, route: Route) -> None:
        self._connections = OrderedDict((key, each) for key, each in self._connections.items() if each.is_usable)
        if spare := self._process_to_end_for(route):
            self._connections.pop(spare.route.key).retire()
        if len(self._connections) >= self._capacity:
            # The servers with the most connections give way, so that one team's crowd does not cost other teams theirs.
            counts = Counter(key[0] for key in self._connections)
            spare = min(self._connections.values(), key=lambda c: (-counts[c.route.server_id], _cost_of_closing(c)))
            self._connections.pop(spare.route.key).retire()

    def _drop(self, matches: Callable[[Route], bool]) -> None:
        for key in [key for key, connection in self._connections.items() if matches(connection.route)]:
            self._connections.pop(key).retire()

    def _announce_soon(self, server_id: int, change: ServerEvent) -> None:
        if (server_id, change) not in self._unannounced:
            self._unannounced.add((server_id, change))
            spawn(self._announce(server_id, change))

    async def _announce(self, server_id: int, change: ServerEvent) -> None:
        try:
            await anyio.sleep(MERGE_SECONDS)
        finally:
            self._unannounced.discard((server_id, change))
        for listener in list(self.listeners):
            listener(server_id, change)


def _is_for_callers(route: Route) -> bool:
    """Whether the route is any but the one that discovery takes, which must not wait for callers."""
    return bool(route.owner or route.capabilities)


def _cost_of_closing(connection: Connection) -> tuple[bool, ...]:
    """Ranks what closing a connection would lose: a request, then state that is known, likely or possible."""
    has_session_state = connection.may_hold_state and bool(connection.sessions)
    return connection.is_busy, connection.route.is_stateful, has_session_state, connection.may_hold_state


pool = Pool()
