import asyncio
import threading

import pytest
from channels.db import database_sync_to_async

from studio.database.tables import Event
from studio.messaging import events
from tests.support.waiting import PATIENCE_SECONDS


@pytest.mark.django_db(transaction=True)
def test_a_thread_can_publish_while_the_event_loop_stands_still_as_it_does_at_exit():
    published = threading.Event()

    def publish():
        events.endpoints_changed(7)
        published.set()

    async def stand_still():
        publishing = asyncio.create_task(database_sync_to_async(publish, thread_sensitive=False)())
        await asyncio.sleep(0)  # Lets the task hand its work to the thread.
        was_published = published.wait(PATIENCE_SECONDS)
        await publishing
        return was_published

    assert asyncio.run(stand_still())
    assert Event.objects.get().message == {"type": "changed", "team_id": 7}
