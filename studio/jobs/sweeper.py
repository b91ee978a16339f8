"""Runs the periodic maintenance in web processes whenever no scheduler is running."""

import asyncio
from collections.abc import Callable

from channels.db import database_sync_to_async

from studio.actions import upkeep
from studio.database.tables import Process
from studio.observability import processes

# Soon after startup, since a `wrap` may exit before the first regular interval has passed.
FIRST_CLEAN_UP_SECONDS = 60


async def sweep_forever() -> None:
    while True:
        await _run_without_scheduler(upkeep.sweep)
        await asyncio.sleep(upkeep.sweep_seconds())


async def clean_up_forever() -> None:
    await asyncio.sleep(FIRST_CLEAN_UP_SECONDS)
    while True:
        await _run_without_scheduler(upkeep.clean_up)
        await asyncio.sleep(upkeep.CLEAN_UP_SECONDS)


async def _run_without_scheduler(work: Callable[[], None]) -> None:
    def unless_a_scheduler_runs() -> None:
        if not processes.running().filter(role=Process.Role.SCHEDULER).exists():
            work()

    # On a thread of its own, since a broker that is down would hold up the thread that endpoints read on.
    await database_sync_to_async(unless_a_scheduler_runs, thread_sensitive=False)()
