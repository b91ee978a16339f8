"""The connections that this process keeps open, one for each server."""

from collections import OrderedDict
from collections.abc import Awaitable, Callable
from typing import TypeVar

from studio.upstream.connection import Connection, SessionLostError
from studio.upstream.target import Target

MAX_CONNECTIONS = 200

T = TypeVar("T")


class Pool:
    def __init__(self, capacity: int = MAX_CONNECTIONS) -> None:
        self._capacity = capacity
        self._connections: OrderedDict[int, Connection] = OrderedDict()

    async def use(self, server_id: int, target: Target, work: Callable[[Connection], Awaitable[T]]) -> T:
        try:
            return await work(self._connection(server_id, target))
        except SessionLostError:
            # The one failure that proves that nothing ran. After any other, a second try could run a tool twice.
            return await work(self._connection(server_id, target))

    async def aclose(self) -> None:
        while self._connections:
            await self._connections.popitem()[1].close()

    def _connection(self, server_id: int, target: Target) -> Connection:
        connection = self._connections.pop(server_id, None)
        if connection and connection.target != target:
            connection.retire()
        if not (connection and connection.is_usable):
            connection = Connection(target)
        self._connections[server_id] = connection
        if len(self._connections) > self._capacity:
            self._connections.popitem(last=False)[1].retire()
        return connection


pool = Pool()
