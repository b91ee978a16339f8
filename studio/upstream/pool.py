"""The connections that this process keeps open, one for each server."""

import asyncio
from collections import OrderedDict
from collections.abc import Awaitable, Callable
from functools import partial
from typing import TypeVar

from studio.upstream.connection import Connection, SessionLostError
from studio.upstream.target import Target

MAX_CONNECTIONS = 200

T = TypeVar("T")


class Pool:
    def __init__(self, capacity: int = MAX_CONNECTIONS) -> None:
        self._capacity = capacity
        self._connections: OrderedDict[int, Connection] = OrderedDict()
        self.on_tools_changed: Callable[[int], Awaitable[None]] | None = None
        """Hears the id of a server that says that its tools have changed."""

    async def use(self, server_id: int, target: Target, work: Callable[[Connection], Awaitable[T]]) -> T:
        try:
            return await work(self._connection(server_id, target))
        except SessionLostError:
            # The one failure that proves that nothing ran. After any other, a second try could run a tool twice.
            return await work(self._connection(server_id, target))

    def forget(self, server_id: int) -> None:
        """The next request opens a new connection, and so starts a stdio server anew."""
        if connection := self._connections.pop(server_id, None):
            connection.retire()

    async def aclose(self) -> None:
        connections, self._connections = self._connections, OrderedDict()
        await asyncio.gather(*(connection.close() for connection in connections.values()))

    def _connection(self, server_id: int, target: Target) -> Connection:
        connection = self._connections.pop(server_id, None)
        if connection and connection.target != target:
            connection.retire()
        if not (connection and connection.is_usable):
            connection = Connection(target, self.on_tools_changed and partial(self.on_tools_changed, server_id))
        self._connections[server_id] = connection
        if len(self._connections) > self._capacity:
            self._connections.popitem(last=False)[1].retire()
        return connection


pool = Pool()
