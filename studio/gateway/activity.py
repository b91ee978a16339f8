"""Records each tool call in memory, and writes the records to the database in batches, outside of requests."""

import asyncio
import time
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass

from django.utils import timezone
from pydantic_core import PydanticSerializationError

from studio.actions.activity import store_calls
from studio.gateway.database import in_thread
from studio.gateway.encoding import encode
from studio.models import CallRecord, Endpoint
from studio.models.call import MAX_REFUSAL_LENGTH
from studio.observability import metrics
from studio.upstream.listing import MAX_NAME_LENGTH, Json

FLUSH_SECONDS = 1
# While the database is down, the oldest records beyond this number are dropped.
MAX_UNWRITTEN = 50_000

_unwritten: deque[CallRecord] = deque(maxlen=MAX_UNWRITTEN)


@dataclass
class PendingRecord:
    outcome: CallRecord.Outcome = CallRecord.Outcome.CANCELLED
    refusal: str = ""
    result_length: int = 0

    def answer(self, result: Json) -> None:
        self.outcome = CallRecord.Outcome.ERROR if result.get("isError") else CallRecord.Outcome.OK
        self.result_length = _length_of(result)

    def refuse(self, reason: str) -> None:
        self.outcome, self.refusal = CallRecord.Outcome.REFUSED, _printable(reason, MAX_REFUSAL_LENGTH)


@contextmanager
def recording(endpoint: Endpoint, tool: str, caller: str) -> Iterator[PendingRecord]:
    record, called_at, started = PendingRecord(), timezone.now(), time.monotonic()
    try:
        yield record
    except Exception:
        record.outcome = CallRecord.Outcome.ERROR
        raise
    finally:
        seconds = time.monotonic() - started
        metrics.count_call(endpoint.address, record.outcome.value, None if record.refusal else seconds)
        _unwritten.append(
            CallRecord(
                endpoint_id=endpoint.pk,
                tool=tool,
                caller=caller,
                outcome=record.outcome,
                refusal=record.refusal,
                milliseconds=round(seconds * 1000),
                result_length=record.result_length,
                called_at=called_at,
            )
        )


def record_refusal(endpoint: Endpoint, tool: str, caller: str, reason: str) -> None:
    """Records a call that was refused before it reached a tool. The tool's name is whatever the caller sent."""
    with recording(endpoint, _printable(tool, MAX_NAME_LENGTH), caller) as record:
        record.refuse(reason)


def _length_of(result: Json) -> int:
    content, length = result.get("content"), 0
    for block in content if isinstance(content, list) else ():
        if isinstance(block, dict) and isinstance(text := block.get("text"), str):
            length += len(text)
    with suppress(PydanticSerializationError):  # An upstream's JSON may be nested more deeply than this allows.
        length += len(encode(result["structuredContent"]).decode()) if "structuredContent" in result else 0
    return length


def _printable(text: str, most: int) -> str:
    return "".join(filter(str.isprintable, text[:most]))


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
