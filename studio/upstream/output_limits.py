"""Bounds the memory and the share of the process that one upstream's output can take."""

import asyncio
import time
from collections.abc import AsyncGenerator, Callable
from contextlib import aclosing

import httpx2

from studio.upstream.broken_text import mended
from studio.upstream.events import end_of_last_event
from studio.upstream.failure_context import current_failure_context

MAX_MESSAGE_BYTES = 32 * 1024 * 1024
# Parsed, `[{},{},...]` takes 25 times its size. Commas and brackets stand in for values, since they are quick to count.
MAX_MESSAGE_VALUES = 2_000_000
MAX_UNFINISHED_BYTES = 2 * MAX_MESSAGE_BYTES

# The approximate processor time that a line, a value and a byte take to handle.
LINE_SECONDS, _VALUE_SECONDS, _BYTE_SECONDS = 1e-4, 5e-7, 1e-8
_SHARE_OF_PROCESS, _BURST_SECONDS = 0.2, 1.0
# A response that takes no more processor time than this is never throttled.
_FREE_SECONDS = 0.002
_SLICE_BYTES = 16 * 1024


class OutputLimitError(httpx2.ReadError):
    def __init__(self, message: str) -> None:
        super().__init__(message)
        if context := current_failure_context.get(None):  # The SDK drops the cause of a stream's end.
            context.exceeded_limit = message


class Throttle:
    """A token bucket of processor time."""

    def __init__(self) -> None:
        self._paid_until = 0.0

    def wait_for(self, seconds: float) -> float:
        """Charges `seconds` of work to the bucket, and returns how long that work must wait."""
        now = time.monotonic()
        self._paid_until = max(self._paid_until, now) + seconds / _SHARE_OF_PROCESS
        return max(self._paid_until - now - _BURST_SECONDS / _SHARE_OF_PROCESS, 0)


class MessageSize:
    """Measures a message as it arrives."""

    def __init__(self) -> None:
        self.size = self.values = 0

    def add(self, part: bytes) -> float:
        """Counts a part, and returns the processor time that it will take. Raises OutputLimitError."""
        values = len(part) - len(part.translate(None, b",[{"))
        self.size += len(part)
        self.values += values
        if self.size > MAX_MESSAGE_BYTES:
            raise OutputLimitError(f"The server sent a message of more than {MAX_MESSAGE_BYTES:,} bytes.")
        if self.values > MAX_MESSAGE_VALUES:
            raise OutputLimitError(f"The server sent a message of more than {MAX_MESSAGE_VALUES:,} values.")
        return values * _VALUE_SECONDS + len(part) * _BYTE_SECONDS


class MeteredTransport(httpx2.AsyncBaseTransport):
    """Reads slowly from a server that sends too much, and refuses what is too large once decompressed.

    `shorten` sees each JSON body, or each run of whole events, and may replace it.
    """

    def __init__(self, inner: httpx2.AsyncBaseTransport, shorten: Callable[[bytes], bytes]) -> None:
        self.shorten = shorten
        self._inner = inner
        self._throttle = Throttle()
        self._unfinished = 0

    async def handle_async_request(self, request: httpx2.Request) -> httpx2.Response:
        raw = await self._inner.handle_async_request(request)
        response = _MeteredResponse(raw.status_code, headers=raw.headers, stream=raw.stream, extensions=raw.extensions)
        response.meter = self
        return response

    async def aclose(self) -> None:
        await self._inner.aclose()

    async def messages(self, chunks: AsyncGenerator[bytes], *, is_events: bool) -> AsyncGenerator[bytes]:
        """The whole body, or else whole events as they arrive."""
        message, held, spent, tail = MessageSize(), 0, 0.0, b""
        unfinished: list[bytes] = []
        try:
            async for chunk in chunks:
                for start in range(0, len(chunk), _SLICE_BYTES):
                    cost, end = message.add(part := chunk[start : start + _SLICE_BYTES]), 0
                    if is_events and (b"\n" in part or b"\r" in part):
                        cost += max(part.count(b"\n"), part.count(b"\r")) * LINE_SECONDS
                        if end := end_of_last_event(tail, part):
                            message = MessageSize()
                    tail = (tail + part[-2:])[-2:]
                    self._unfinished += message.size - held
                    held = message.size
                    if held > _SLICE_BYTES and self._unfinished > MAX_UNFINISHED_BYTES:
                        raise OutputLimitError(f"The server sent more than {MAX_UNFINISHED_BYTES:,} bytes at once.")
                    if (spent := spent + cost) > _FREE_SECONDS:
                        await asyncio.sleep(self._throttle.wait_for(cost))
                    if end:
                        events, unfinished = b"".join([*unfinished, part[:end]]), []
                        yield events
                    unfinished.append(part[end:])
            rest, unfinished = b"".join(unfinished), []
            yield rest
        finally:
            self._unfinished -= held


class _MeteredResponse(httpx2.Response):
    meter: MeteredTransport

    async def aiter_bytes(self, chunk_size: int | None = None) -> AsyncGenerator[bytes]:
        kind = self.headers.get("content-type", "").lower()
        is_events = kind.startswith("text/event-stream")
        is_json = is_events or kind.startswith("application/json")
        async with (
            aclosing(super().aiter_bytes(chunk_size)) as chunks,
            aclosing(self.meter.messages(chunks, is_events=is_events)) as messages,
        ):
            async for message in messages:
                yield mended(self.meter.shorten(message)) if is_json else message
