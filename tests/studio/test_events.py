import asyncio
import threading

import pytest
from channels import DEFAULT_CHANNEL_LAYER
from channels.db import database_sync_to_async
from channels.layers import channel_layers

from studio.database.tables import Event
from studio.messaging import events
from tests.support.services import redis_service
from tests.support.waiting import PATIENCE_SECONDS

pytestmark = pytest.mark.django_db(transaction=True)

CHANGE = {"type": "changed", "team_id": 7}


async def publishes_while_the_loop_stands_still():
    published = threading.Event()

    def publish():
        events.endpoints_changed(7)
        published.set()

    publishing = asyncio.create_task(database_sync_to_async(publish, thread_sensitive=False)())
    await asyncio.sleep(0)  # Lets the task hand its work to the thread.
    was_published = published.wait(PATIENCE_SECONDS)
    await publishing
    return was_published


def test_a_thread_can_publish_while_the_event_loop_stands_still_as_it_does_at_exit():
    assert asyncio.run(publishes_while_the_loop_stands_still())
    assert Event.objects.get().message == CHANGE


def test_so_it_can_through_redis_and_after_redis_has_restarted(settings):
    async def hear_what_is_published():
        layer = channel_layers[DEFAULT_CHANNEL_LAYER]
        await layer.group_add(events.ENDPOINTS, page := await layer.new_channel())
        async with asyncio.timeout(2 * PATIENCE_SECONDS), events.subscription(events.ENDPOINTS) as next_event:
            assert await publishes_while_the_loop_stands_still()
            heard = [await next_event(), await layer.receive(page)]
        await layer.flush()
        return heard

    with redis_service() as redis:
        backend = "channels_redis.pubsub.RedisPubSubChannelLayer"
        settings.REDIS_URL = redis.url
        settings.CHANNEL_LAYERS = {"default": {"BACKEND": backend, "CONFIG": {"hosts": [redis.url], "prefix": "own"}}}
        assert asyncio.run(hear_what_is_published()) == [CHANGE] * 2
        redis.stop()
        redis.start()
        assert asyncio.run(hear_what_is_published()) == [CHANGE] * 2
