"""Notifies clients of any MCP revision when a list or a resource changes."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

import anyio
from anyio.abc import TaskStatus
from django.db import DatabaseError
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

from studio.gateway.mcp_request import McpRequest, SdkRequest
from studio.gateway.routing import Requester, with_connection
from studio.gateway.sessions import Session
from studio.gateway.snapshot import OurView, Snapshot
from studio.gateway.snapshot_cache import SnapshotCache
from studio.models import Server
from studio.upstream.connection import Connection
from studio.upstream.errors import UpstreamError
from studio.upstream.listing import Json
from studio.upstream.pool import pool
from studio.upstream.route import ANONYMOUS

MAX_RESOURCES = 100
RETRY_SECONDS = 2
_LIST_CHANGES: tuple[ServerEvent, ...] = (ToolsListChanged(), ResourcesListChanged(), PromptsListChanged())


class ChangeFeed:
    """The changes that one client has not been sent yet. Repeats are merged, so the backlog stays bounded."""

    def __init__(self, snapshots: SnapshotCache, snapshot: Snapshot) -> None:
        self._snapshots = snapshots
        self._snapshot = snapshot
        self._pending: dict[ServerEvent, None] = {}
        self._has_pending = asyncio.Event()

    async def send_forever(self, send: Callable[[ServerEvent], Awaitable[None]]) -> None:
        """Sends each change as it happens, until cancelled."""
        pool.listeners.add(self._on_upstream_change)
        try:
            async with anyio.create_task_group() as tasks:
                tasks.start_soon(self._follow_lists)
                while await self._has_pending.wait():
                    self._has_pending.clear()
                    changes, self._pending = self._pending, {}
                    for change in changes:
                        await send(change)
        finally:
            pool.listeners.discard(self._on_upstream_change)

    async def follow_resource(self, uri: str, requester: Requester, on_start: Callable[[], None]) -> None:
        """Follows a resource until cancelled, across restarts of the upstream. Raises MCPError if it cannot start."""
        has_started = False
        if requester.person == ANONYMOUS and not requester.session:
            requester = Requester()  # Each resource would hold a process of its own. Following one leaves no state.

        def started() -> None:
            nonlocal has_started
            if has_started:
                self._add(ResourceUpdated(uri))  # The resource may have changed while nobody listened.
            else:
                has_started = True
                on_start()

        def updated() -> None:
            if server in self._snapshot.resource_index.servers:
                self._add(ResourceUpdated(uri))

        while True:
            try:
                server = self._owner_of(uri)
                watch = partial(Connection.watch, uri=uri, on_start=started, on_update=updated)
                await with_connection(server, requester, watch, is_counted=False)
            except (MCPError, UpstreamError) as error:
                if not has_started:
                    raise error if isinstance(error, MCPError) else MCPError(INTERNAL_ERROR, str(error)) from None
            await anyio.sleep(RETRY_SECONDS)

    def _owner_of(self, uri: str) -> Server:
        if not (owners := self._snapshot.resource_index.owners_of(uri)):
            raise MCPError(INVALID_PARAMS, f"This endpoint has no resource {uri} to follow.", {"uri": uri})
        return owners[0]

    async def _follow_lists(self) -> None:
        while current := await self._next_snapshot():
            for change, old, new in zip(_LIST_CHANGES, self._snapshot.fingerprints, current.fingerprints, strict=True):
                if old != new:
                    self._add(change)
            self._snapshot = current

    async def _next_snapshot(self) -> Snapshot | None:
        while True:
            with suppress(DatabaseError):  # A session outlasts an outage.
                return await self._snapshots.successor(self._snapshot)
            await anyio.sleep(RETRY_SECONDS)

    def _on_upstream_change(self, server_id: int, change: ServerEvent) -> None:
        if server_id in self._snapshot.server_ids:
            self._add(change)

    def _add(self, change: ServerEvent) -> None:
        self._pending[change] = None
        self._has_pending.set()


async def listen(
    changes: ChangeFeed, request: SdkRequest, params: SubscriptionsListenRequestParams
) -> SubscriptionsListenResult:
    """Handles 2026-07-28's `subscriptions/listen`. Acknowledges only the resources that their servers report on."""
    bus, followed = InMemorySubscriptionBus(), []

    async def follow(uri: str, task_status: TaskStatus[None]) -> None:
        await changes.follow_resource(uri, request.requester, task_status.started)

    async with anyio.create_task_group() as tasks:
        for uri in list(dict.fromkeys(params.notifications.resource_subscriptions or ()))[:MAX_RESOURCES]:
            with suppress(MCPError):
                await tasks.start(follow, uri)
                followed.append(uri)
        params.notifications.resource_subscriptions = followed or None
        tasks.start_soon(changes.send_forever, bus.publish)
        result = await ListenHandler(bus)(request.ctx, params)
        tasks.cancel_scope.cancel()
    return result


def start_notifying(session: Session, changes: ChangeFeed) -> None:
    async def send(change: ServerEvent) -> None:
        with suppress(anyio.BrokenResourceError, anyio.ClosedResourceError):
            await session.channel.send_notification(event_to_notification(change, {}))

    session.changes = changes
    session.start("changes", changes.send_forever(send))


async def subscribe(snapshot: Snapshot, request: McpRequest) -> Json:
    if isinstance(snapshot.view_at(request.params["uri"]), OurView):  # Our views get a new URI when they change.
        return {}
    if (session := request.session) is None:
        raise MCPError(INVALID_PARAMS, "A subscription needs a session, and this request has none.")
    if len(session.tasks) > MAX_RESOURCES:
        raise MCPError(INVALID_PARAMS, f"A session follows at most {MAX_RESOURCES} resources.")
    uri, started = request.params["uri"], asyncio.Event()
    refusals: list[MCPError] = []

    async def follow() -> None:
        try:
            await session.changes.follow_resource(uri, request.requester, started.set)
        except MCPError as refusal:
            refusals.append(refusal)
            session.stop(f"resource {uri}")
        finally:
            started.set()

    session.start(f"resource {uri}", follow())
    await started.wait()
    if refusals:
        raise refusals[0]
    return {}


async def unsubscribe(snapshot: Snapshot, request: McpRequest) -> Json:
    if request.session:
        request.session.stop(f"resource {request.params['uri']}")
    return {}
