"""This process's snapshots, so that a warm request makes no query."""

import asyncio
import logging
import time
from collections import defaultdict
from dataclasses import dataclass

from channels.db import database_sync_to_async
from django.db import DatabaseError

from studio.gateway.snapshot import Snapshot, load_snapshot
from studio.infra import events

logger = logging.getLogger(__name__)

# Change events do the real work. This bounds the harm of a lost one.
MAX_AGE_SECONDS = 30


@dataclass(frozen=True)
class _Held:
    snapshot: Snapshot
    read_at: float


class Snapshots:
    def __init__(self) -> None:
        self._held: dict[str, _Held] = {}
        self._locks: defaultdict[str, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._changed_at: dict[int, float] = {}
        self._listening_since = time.monotonic()

    async def get(self, address: str) -> Snapshot | None:
        if snapshot := self._fresh(address):
            return snapshot
        try:
            async with self._locks[address]:  # Requests that arrive together share one read.
                return self._fresh(address) or await self._read(address)
        finally:
            if address not in self._held:
                self._locks.pop(address, None)

    async def follow_changes(self) -> None:
        async with events.subscription(events.ENDPOINTS) as next_event:
            self._listening_since = time.monotonic()  # Whatever changed before now went unheard.
            while True:
                event = await next_event()
                self._changed_at[event["team_id"]] = time.monotonic()

    def _fresh(self, address: str) -> Snapshot | None:
        if (held := self._held.get(address)) is None:
            return None
        changed_at = self._changed_at.get(held.snapshot.endpoint.team_id, self._listening_since)
        stale_before = max(changed_at, self._listening_since, time.monotonic() - MAX_AGE_SECONDS)
        return held.snapshot if held.read_at > stale_before else None

    async def _read(self, address: str) -> Snapshot | None:
        # Taken first, so that a change during the read makes the result stale.
        started_at = time.monotonic()
        try:
            snapshot = await database_sync_to_async(load_snapshot)(address)
        except DatabaseError:
            if address not in self._held:
                raise
            logger.exception("Reading the endpoint %s failed, so it goes on serving what it has", address)
            snapshot = self._held[address].snapshot
        if snapshot:
            self._held[address] = _Held(snapshot, started_at)
        else:
            self._held.pop(address, None)
        return snapshot
