"""Caches each endpoint's snapshot in this process, so that most requests make no database query."""

import asyncio
import logging
import math
import time
from dataclasses import dataclass

import anyio
from channels.db import database_sync_to_async
from django.db import DatabaseError, OperationalError

from studio.background import spawn
from studio.gateway.snapshot import Snapshot, load_snapshot
from studio.messaging import events

logger = logging.getLogger(__name__)

# Change events invalidate snapshots. This age limit only matters when an event is lost.
MAX_AGE_SECONDS = 30
# An endpoint in use is reloaded in the background at this fraction of the age limit, so that no request waits.
REFRESH_AT = 0.9
# How long a request waits for an expired snapshot's reload, so that a slow database does not stall calls.
REFRESH_WAIT_SECONDS = 1
# How soon to reload again after a failure, if a change event may have been missed.
RETRY_SECONDS = 1


@dataclass(frozen=True)
class _Entry:
    snapshot: Snapshot
    loaded_at: float
    """When the read that gave the snapshot began."""
    read_at: float
    """When the last read began, whether or not it failed."""
    misses_change: bool = False


@dataclass(frozen=True)
class _Read:
    task: asyncio.Task[None]
    started_at: float


class SnapshotCache:
    def __init__(self) -> None:
        self._entries: dict[str, _Entry] = {}
        self._reads: dict[str, _Read] = {}
        self._changed_at: dict[int, float] = {}
        self._listening_since = time.monotonic()
        self._next_change = asyncio.Event()

    async def get(self, address: str) -> Snapshot | None:
        """The endpoint's snapshot, if it exists. Raises DatabaseError if a known change cannot be read."""
        entry, now = self._entries.get(address), time.monotonic()
        if entry and entry.loaded_at <= (changed_at := self._last_change(entry)):
            return await self._reload(address, changed_at)
        if entry is None or self._has_changed_since(entry):
            await asyncio.shield(self._shared_read(address).task)
        elif now - entry.read_at >= MAX_AGE_SECONDS:
            read = self._shared_read(address)
            await asyncio.wait([read.task], timeout=max(read.started_at + REFRESH_WAIT_SECONDS - now, 0))
        elif now - entry.read_at >= (RETRY_SECONDS if entry.misses_change else MAX_AGE_SECONDS * REFRESH_AT):
            self._shared_read(address)
        entry = self._entries.get(address)
        return entry.snapshot if entry else None

    async def successor(self, snapshot: Snapshot) -> Snapshot | None:
        """Waits for the endpoint's next snapshot, and returns it. Returns None if the endpoint has been removed."""
        address = snapshot.endpoint.address
        while (current := await self.get(address)) is snapshot:
            if not self._has_changed_since(self._entries[address]):
                with anyio.move_on_after(MAX_AGE_SECONDS):
                    await self._next_change.wait()
        return current

    async def follow_changes(self) -> None:
        async with events.subscription(events.ENDPOINTS) as next_event:
            self._listening_since = time.monotonic()  # Changes before this moment may have been missed.
            self._wake_waiters()
            while True:
                self.mark_changed((await next_event())["team_id"])

    def mark_changed(self, team_id: int) -> None:
        self._changed_at[team_id] = time.monotonic()
        self._wake_waiters()

    def _wake_waiters(self) -> None:
        self._next_change.set()
        self._next_change = asyncio.Event()

    def _last_change(self, entry: _Entry) -> float:
        return self._changed_at.get(entry.snapshot.endpoint.team_id, -math.inf)

    def _has_changed_since(self, entry: _Entry) -> bool:
        return entry.read_at <= max(self._last_change(entry), self._listening_since)

    async def _reload(self, address: str, changed_at: float) -> Snapshot | None:
        """Reads a change. The old snapshot is no substitute, since the change may be a revocation."""
        while (read := self._shared_read(address)).started_at <= changed_at:
            await asyncio.shield(read.task)
        await asyncio.shield(read.task)
        if (entry := self._entries.get(address)) and entry.loaded_at <= changed_at:
            raise OperationalError(f"The endpoint {address} has changed, and the change cannot be read.")
        return entry.snapshot if entry else None

    def _shared_read(self, address: str) -> _Read:
        if address not in self._reads:
            # A snapshot is dated to the start of its read, so that a change during the read makes it stale.
            started_at = time.monotonic()
            self._reads[address] = _Read(spawn(self._read(address, started_at)), started_at)
        return self._reads[address]

    async def _read(self, address: str, started_at: float) -> None:
        try:
            snapshot = await database_sync_to_async(load_snapshot)(address)
        except DatabaseError:
            if address not in self._entries:
                raise
            logger.exception("Reading the endpoint %s failed", address)
            entry = self._entries[address]
            misses_change = entry.misses_change or self._has_changed_since(entry)
            self._entries[address] = _Entry(entry.snapshot, entry.loaded_at, started_at, misses_change)
            return
        finally:
            del self._reads[address]
        if snapshot:
            self._entries[address] = _Entry(snapshot, started_at, started_at)
        else:
            self._entries.pop(address, None)
