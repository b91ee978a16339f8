"""Every web process sweeps. Each step is a conditional update, so they cannot get in each other's way."""

import asyncio

from channels.db import database_sync_to_async
from django.conf import settings

from studio.actions.activity import forget_old_calls
from studio.actions.connections import forget_expired_secrets
from studio.actions.discovery import refresh_due_servers
from studio.actions.grants import forget_expired_grants
from studio.actions.jobs import recover_overdue
from studio.infra.channel_layer import delete_old_events

TIDY_SECONDS = 15 * 60


async def sweep_forever() -> None:
    while True:
        # On threads of their own, since a broker that is down would hold up the thread that endpoints read on.
        await database_sync_to_async(recover_overdue, thread_sensitive=False)()
        await database_sync_to_async(refresh_due_servers, thread_sensitive=False)()
        await database_sync_to_async(delete_old_events, thread_sensitive=False)()
        await asyncio.sleep(settings.JOB_LEASE_SECONDS / 3)


async def tidy_forever() -> None:
    while True:
        await asyncio.sleep(TIDY_SECONDS)
        for step in (forget_old_calls, forget_expired_grants, forget_expired_secrets):
            await database_sync_to_async(step, thread_sensitive=False)()
