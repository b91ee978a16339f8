"""A channel layer whose groups span processes through a table, so that Channels runs without Redis."""

import asyncio
import logging
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import timedelta
from typing import Any

from asgiref.sync import sync_to_async
from channels.db import database_sync_to_async
from channels.layers import InMemoryChannelLayer
from django.db import DatabaseError
from django.utils import timezone

from studio.background import spawn
from studio.database.state import release_connection
from studio.database.tables import Event, newest_id

logger = logging.getLogger(__name__)

POLL_SECONDS = 0.1
# A thread polls this often before it wakes the event loop, which costs more than a poll. Exiting waits for it.
POLLS_IN_A_ROW = 5
KEEP_EVENTS = timedelta(minutes=1)


class DatabaseChannelLayer(InMemoryChannelLayer):
    """`group_send` writes a row. Each process with a listener polls for new rows and hands them to its own channels."""

    def __init__(self, **options: Any) -> None:
        # A process's own listeners stay in their groups for as long as it runs.
        super().__init__(group_expiry=10**9, capacity=1000, **options)
        self._poller: asyncio.Task[None] | None = None

    async def group_send(self, group: str, message: dict[str, Any]) -> None:
        await sync_to_async(self.write)(group, message)

    def write(self, group: str, message: dict[str, Any]) -> None:
        self.require_valid_group_name(group)
        Event.objects.create(group=group, message=message)

    async def group_add(self, group: str, channel: str) -> None:
        await super().group_add(group, channel)
        if not self._is_polling():
            newest = await database_sync_to_async(newest_id)(Event)
            if not self._is_polling():
                self._poller = spawn(self._poll(after=newest))

    def _is_polling(self) -> bool:
        return self._poller is not None and not self._poller.done()

    async def _poll(self, after: int) -> None:
        # A thread of its own keeps its database connection, which would cost more to open than to query.
        loop, reader, stopped = asyncio.get_running_loop(), ThreadPoolExecutor(1), threading.Event()
        try:
            while self.groups:
                try:
                    for event in await loop.run_in_executor(reader, _events_after, after, stopped):
                        after = event.pk
                        await super().group_send(event.group, event.message)
                except DatabaseError:
                    logger.exception("Reading events failed")
                    reader.submit(release_connection)
                    await asyncio.sleep(1)
        finally:
            stopped.set()
            with suppress(RuntimeError):  # No work can be submitted once the interpreter is exiting.
                reader.submit(release_connection)
            reader.shutdown(wait=False)


def _events_after(pk: int, stopped: threading.Event) -> list[Event]:
    for _ in range(POLLS_IN_A_ROW):
        if not stopped.wait(POLL_SECONDS) and newest_id(Event) > pk:
            return list(Event.objects.filter(pk__gt=pk).order_by("pk"))
    return []


def delete_old_events() -> None:
    Event.objects.filter(created_at__lt=timezone.now() - KEEP_EVENTS).delete()
