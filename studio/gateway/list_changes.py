"""Tells a client that listens when the endpoint's lists change, so that it fetches new views."""

from typing import Any

import anyio
from mcp.server.context import ServerRequestContext
from mcp.server.subscriptions import InMemorySubscriptionBus, ListenHandler, ResourcesListChanged, ToolsListChanged
from mcp_types import SubscriptionsListenRequestParams, SubscriptionsListenResult

from studio.gateway.snapshot import Snapshot
from studio.gateway.snapshots import Snapshots


async def listen(
    snapshots: Snapshots, seen: Snapshot, ctx: ServerRequestContext[Any, Any], params: SubscriptionsListenRequestParams
) -> SubscriptionsListenResult:
    """The stream ends when a token is revoked, and whoever still may, listens again."""
    handler = ListenHandler(bus := InMemorySubscriptionBus())

    async def follow(seen: Snapshot) -> None:
        while (current := await snapshots.successor(seen)) and seen.tokens.keys() <= current.tokens.keys():
            if current.listing != seen.listing:
                await bus.publish(ToolsListChanged())
                await bus.publish(ResourcesListChanged())
            seen = current
        handler.close()

    async with anyio.create_task_group() as tasks:
        tasks.start_soon(follow, seen)
        result = await handler(ctx, params)
        tasks.cancel_scope.cancel()
    return result
