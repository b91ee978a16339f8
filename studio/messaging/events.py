"""Tells every process, and every open page, that something changed. An event carries ids, never content."""

import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from typing import Any

from channels import DEFAULT_CHANNEL_LAYER
from channels.layers import channel_layers
from django.conf import settings
from django.db import transaction

logger = logging.getLogger(__name__)

ENDPOINTS = "endpoints"
DISCOVERY = "discovery"
SERVERS_TOPIC = "servers"
MEMBERS_TOPIC = "members"


def pages_of(team_id: int) -> str:
    return f"pages.{team_id}"


def endpoints_changed(team_id: int) -> None:
    publish(ENDPOINTS, {"type": "changed", "team_id": team_id})


def drop_connections(server_id: int, account: str | None = None) -> None:
    publish(DISCOVERY, {"type": "dropped", "server_id": server_id, "account": account})


def pages_changed(team_id: int, topic: str) -> None:
    publish(pages_of(team_id), {"type": "changed", "topic": topic})


def publish(group: str, message: dict[str, Any]) -> None:
    """Sends an event after the commit. A failure is only logged: cache expiry and the sweeper cover a lost event."""

    def send() -> None:
        # Not through the layer's `group_send`: once the event loop has stopped, this thread would hold up the exit.
        try:
            layer: Any = channel_layers[DEFAULT_CHANNEL_LAYER]
            if settings.REDIS_URL:
                from studio.messaging import redis  # Slow to import, so not at the top.

                redis.publish(layer, group, message)
            else:
                layer.write(group, message)
        except Exception as error:
            logger.warning("An event for %s was not sent: %s", group, error)

    transaction.on_commit(send)


@asynccontextmanager
async def subscription(group: str) -> AsyncIterator[Callable[[], Awaitable[dict[str, Any]]]]:
    """Yields a function that waits for the group's next message, or raises ConnectionError if it may miss one."""
    layer: Any = channel_layers[DEFAULT_CHANNEL_LAYER]
    if settings.REDIS_URL:
        from studio.messaging.redis import unbroken_subscription  # Slow to import, so not at the top.

        async with unbroken_subscription(layer, group) as next_event:
            yield next_event
        return
    channel = await layer.new_channel()
    await layer.group_add(group, channel)
    try:
        yield lambda: layer.receive(channel)
    finally:
        await layer.group_discard(group, channel)
