"""The uses of Redis that Celery and Channels do not cover. A failure is raised as the built-in ConnectionError."""

from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager
from functools import cache
from typing import Any

from django.conf import settings
from redis import Redis, RedisError
from redis.asyncio import Redis as AsyncRedis
from redis.asyncio.retry import Retry as AsyncRetry
from redis.backoff import NoBackoff
from redis.retry import Retry

from studio.messaging.channels_redis_internals import decode_message, encode_message, redis_channel_of

TIMEOUT_SECONDS = 2
_TIMEOUTS: dict[str, Any] = {"socket_connect_timeout": TIMEOUT_SECONDS, "socket_timeout": TIMEOUT_SECONDS}


def ping() -> None:
    with _translating_errors(), Redis.from_url(settings.REDIS_URL, retry=Retry(NoBackoff(), 0), **_TIMEOUTS) as redis:
        redis.ping()


def publish(layer: Any, group: str, message: dict[str, Any]) -> None:
    """Does what the layer's `group_send` does, without an event loop."""
    with _translating_errors():
        _publisher(settings.REDIS_URL).publish(redis_channel_of(group), encode_message(layer, message))


@cache
def _publisher(url: str) -> Redis:
    # The second try replaces a kept connection that Redis has dropped.
    return Redis.from_url(url, retry=Retry(NoBackoff(), 1), **_TIMEOUTS)


@asynccontextmanager
async def unbroken_subscription(layer: Any, group: str) -> AsyncIterator[Callable[[], Awaitable[dict[str, Any]]]]:
    """Yields a function that waits for the group's next message, and raises if a message may have been missed.

    The channel layer's own `receive` would reconnect silently, and lose what was sent meanwhile.
    """
    redis = AsyncRedis.from_url(settings.REDIS_URL, retry=AsyncRetry(NoBackoff(), 0), **_TIMEOUTS)
    async with redis, redis.pubsub() as pubsub:

        async def next_reply() -> dict[str, Any]:
            reply: dict[str, Any] | None = await pubsub.get_message(timeout=TIMEOUT_SECONDS)
            if reply is None:  # Only a ping tells a dead connection from an idle one.
                await pubsub.ping()
                reply = await pubsub.get_message(timeout=5 * TIMEOUT_SECONDS)
            if reply is None:
                raise ConnectionError("Redis does not answer.")
            return reply

        async def next_message() -> dict[str, Any]:
            while (reply := await next_reply())["type"] != "message":
                if reply["type"] == "subscribe":
                    raise ConnectionError("The connection to Redis was lost, and made anew.")
            return decode_message(layer, reply["data"])

        with _translating_errors():
            await pubsub.subscribe(redis_channel_of(group))
            await next_reply()  # Later messages are guaranteed only once Redis has confirmed.
            yield next_message


@contextmanager
def _translating_errors() -> Iterator[None]:
    try:
        yield
    except RedisError as error:
        raise ConnectionError(f"Redis cannot be reached: {error}") from None
