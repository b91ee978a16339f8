"""Records each tool call in memory, and writes the records to the database in batches, outside of requests."""

import asyncio
import time
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from django.utils import timezone

from studio.actions.activity import store_calls
from studio.gateway.database import in_thread
from studio.models import CallRecord
from studio.observability import metrics

FLUSH_SECONDS = 1
# While the database is down, the oldest records beyond this number are dropped.
MAX_UNWRITTEN = 50_000

_unwritten: deque[CallRecord] = deque(maxlen=MAX_UNWRITTEN)


@dataclass
class PendingRecord:
    outcome: CallRecord.Outcome = CallRecord.Outcome.CANCELLED


@contextmanager
def recording(endpoint_id: int, tool: str, caller: str, address: str = "") -> Iterator[PendingRecord]:
    record, called_at, started = PendingRecord(), timezone.now(), time.monotonic()
    try:
        yield record
    except Exception:
        record.outcome = CallRecord.Outcome.ERROR
        raise
    finally:
        seconds = time.monotonic() - started
        metrics.count_call(address, record.outcome.value, seconds)
        _unwritten.append(
            CallRecord(
                endpoint_id=endpoint_id,
                tool=tool,
                caller=caller,
                outcome=record.outcome,
                milliseconds=round(seconds * 1000),
                called_at=called_at,
            )
        )


async def flush() -> None:
    if calls := list(_unwritten):
        _unwritten.clear()
        try:
            await in_thread(store_calls, calls)
        except Exception:
            newer = list(_unwritten)
            _unwritten.clear()
            _unwritten.extend(calls + newer)
            raise


async def flush_forever() -> None:
    while True:
        await asyncio.sleep(FLUSH_SECONDS)
        await flush()
