"""Tells clients of either era when a list or a resource changes."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

import anyio
from anyio.abc import TaskStatus
from mcp.server.subscriptions import InMemorySubscriptionBus, ListenHandler
from mcp.shared.exceptions import MCPError
from mcp.shared.subscriptions import (
    PromptsListChanged,
    ResourcesListChanged,
    ResourceUpdated,
    ServerEvent,
    ToolsListChanged,
    event_to_notification,
)
from mcp_types import INTERNAL_ERROR, INVALID_PARAMS, SubscriptionsListenRequestParams, SubscriptionsListenResult

from studio.gateway.exchange import Exchange, SdkExchange
from studio.gateway.routes import Requester, reach
from studio.gateway.sessions import Session
from studio.gateway.snapshot import Snapshot
from studio.gateway.snapshots import Snapshots
from studio.models import Server
from studio.upstream.connection import Connection
from studio.upstream.errors import UpstreamError
from studio.upstream.pool import pool

MAX_RESOURCES = 100
RETRY_SECONDS = 2
_LIST_CHANGES: tuple[ServerEvent, ...] = (ToolsListChanged(), ResourcesListChanged(), PromptsListChanged())


class Changes:
    """Those that one client is yet to hear of. One that repeats meanwhile counts once, so none can pile up."""

    def __init__(self, snapshots: Snapshots, snapshot: Snapshot) -> None:
        self._snapshots = snapshots
        self._snapshot = snapshot
        self._pending: dict[ServerEvent, None] = {}
        self._has_some = asyncio.Event()

    async def pass_on(self, send: Callable[[ServerEvent], Awaitable[None]]) -> None:
        """Until it is cancelled."""
        pool.listeners.add(self._hear_upstream)
        try:
            async with anyio.create_task_group() as tasks:
                tasks.start_soon(self._follow_lists)
                while await self._has_some.wait():
                    self._has_some.clear()
                    changes, self._pending = self._pending, {}
                    for change in changes:
                        await send(change)
        finally:
            pool.listeners.discard(self._hear_upstream)

    async def follow_resource(self, uri: str, requester: Requester, on_start: Callable[[], None]) -> None:
        """Raises MCPError if it cannot begin. From then on it outlasts restarts of the upstream."""
        has_started = False

        def started() -> None:
            nonlocal has_started
            if has_started:
                self._add(ResourceUpdated(uri))  # It may have changed while nobody listened.
            else:
                has_started = True
                on_start()

        def updated() -> None:
            if server in self._snapshot.shelf.servers:
                self._add(ResourceUpdated(uri))

        while True:
            try:
                server = self._owner_of(uri)
                watch = partial(Connection.watch, uri=uri, on_start=started, on_update=updated)
                await reach(server, requester, watch, is_counted=False)
            except (MCPError, UpstreamError) as error:
                if not has_started:
                    raise error if isinstance(error, MCPError) else MCPError(INTERNAL_ERROR, str(error)) from None
            await anyio.sleep(RETRY_SECONDS)

    def _owner_of(self, uri: str) -> Server:
        if not (owners := self._snapshot.shelf.owners_of(uri)):
            raise MCPError(INVALID_PARAMS, f"This endpoint has no resource {uri} to follow.", {"uri": uri})
        return owners[0]

    async def _follow_lists(self) -> None:
        while current := await self._snapshots.successor(self._snapshot):
            for change, old, new in zip(_LIST_CHANGES, self._snapshot.fingerprints, current.fingerprints, strict=True):
                if old != new:
                    self._add(change)
            self._snapshot = current

    def _hear_upstream(self, server_id: int, change: ServerEvent) -> None:
        if server_id in self._snapshot.server_ids:
            self._add(change)

    def _add(self, change: ServerEvent) -> None:
        self._pending[change] = None
        self._has_some.set()


async def listen(
    changes: Changes, exchange: SdkExchange, params: SubscriptionsListenRequestParams
) -> SubscriptionsListenResult:
    """For 2026-07-28. It acknowledges only the resources that their servers will tell of."""
    bus, followed = InMemorySubscriptionBus(), []

    async def follow(uri: str, task_status: TaskStatus[None]) -> None:
        await changes.follow_resource(uri, exchange.requester, task_status.started)

    async with anyio.create_task_group() as tasks:
        for uri in list(dict.fromkeys(params.notifications.resource_subscriptions or ()))[:MAX_RESOURCES]:
            with suppress(MCPError):
                await tasks.start(follow, uri)
                followed.append(uri)
        params.notifications.resource_subscriptions = followed or None
        tasks.start_soon(changes.pass_on, bus.publish)
        result = await ListenHandler(bus)(exchange.ctx, params)
        tasks.cancel_scope.cancel()
    return result


def tell_session(session: Session, changes: Changes) -> None:
    async def send(change: ServerEvent) -> None:
        with suppress(anyio.BrokenResourceError, anyio.ClosedResourceError):
            await session.channel.send_notification(event_to_notification(change, {}))

    session.changes = changes
    session.start("changes", changes.pass_on(send))


async def subscribe(exchange: Exchange) -> None:
    if (session := exchange.session) is None:
        raise MCPError(INVALID_PARAMS, "A subscription needs a session, and this request has none.")
    if len(session.tasks) > MAX_RESOURCES:
        raise MCPError(INVALID_PARAMS, f"A session follows at most {MAX_RESOURCES} resources.")
    uri, started = exchange.params["uri"], asyncio.Event()
    refusals: list[MCPError] = []

    async def follow() -> None:
        try:
            await session.changes.follow_resource(uri, exchange.requester, started.set)
        except MCPError as refusal:
            refusals.append(refusal)
            session.stop(f"resource {uri}")
        finally:
            started.set()

    session.start(f"resource {uri}", follow())
    await started.wait()
    if refusals:
        raise refusals[0]


def unsubscribe(exchange: Exchange) -> None:
    if exchange.session:
        exchange.session.stop(f"resource {exchange.params['uri']}")
