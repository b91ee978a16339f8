"""Opens the SDK's transport to a target, and records the details that explain a failure."""

import logging
import os
import re
import threading
import time
from collections import deque
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path
from typing import Any, Self

import anyio
import httpx2
from mcp.client.sse import sse_client
from mcp.client.stdio import StdioServerParameters, stdio_client
from mcp.client.streamable_http import streamable_http_client
from mcp.shared.message import SessionMessage
from mcp_types import PARSE_ERROR, ErrorData, JSONRPCError, JSONRPCNotification
from pydantic import ValidationError

from studio.upstream.failure_context import current_failure_context
from studio.upstream.guard import CONNECT_SECONDS, GuardedTransport, guarded_async_client
from studio.upstream.output_limits import BOUNDED_LINES, LINE_SECONDS, Throttle
from studio.upstream.target import HttpTarget, StdioTarget, Target

logger = logging.getLogger(__name__)

Streams = tuple[Any, Any]

# Logging a line that is not a valid message, and passing a notification on, cost as much as this many lines.
_LINES_OF_A_FAULT, _LINES_OF_A_NOTIFICATION = 30, 4
_OUTERMOST_ID = re.compile(
    r'^\{ ?(?:"jsonrpc": ?"2.0", ?)?"id": ?(\d{1,18}), ?"(?:result|error)"|"id": ?(\d{1,18})\}\s*$'
)


@asynccontextmanager
async def open_transport(
    target: Target,
    auth: httpx2.Auth | None,
    guarded: GuardedTransport | None,
    stderr: deque[str],
    ended: anyio.Event,
    on_session: Callable[[], None],
) -> AsyncIterator[Streams]:
    """The target's two streams. `ended` is set once the peer has hung up, which the SDK's client does not report.

    `on_session` is called when an HTTP server sets a session ID or a cookie, by which it can recognise the connection.
    """
    if isinstance(target, StdioTarget):
        opener = _open_stdio(target, stderr)
    else:
        opener = _open_http(target, auth, guarded, on_session)
    async with opener as (incoming, outgoing):
        yield _WatchedStream(incoming, ended, Throttle() if isinstance(target, StdioTarget) else None), outgoing


class _WatchedStream:
    """Wraps a stream to signal its end. Each message keeps its context, which identifies the caller."""

    def __init__(self, stream: Any, ended: anyio.Event, throttle: Throttle | None) -> None:
        self._stream = stream
        self._throttle = throttle
        self._ended = ended

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    def __aiter__(self) -> Self:
        return self

    async def __anext__(self) -> Any:
        try:
            message = await anext(self._stream)
        except (StopAsyncIteration, anyio.ClosedResourceError):
            self._ended.set()
            raise
        if self._throttle and (seconds := self._throttle.wait_for(_lines_of(message) * LINE_SECONDS)):
            await anyio.sleep(seconds)
        return _as_answer(message) if isinstance(message, ValidationError) else message

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._stream.aclose()


def _lines_of(item: SessionMessage | Exception) -> int:
    if isinstance(item, Exception):
        return _LINES_OF_A_FAULT
    return _LINES_OF_A_NOTIFICATION if isinstance(item.message, JSONRPCNotification) else 1


def _as_answer(error: ValidationError) -> SessionMessage | ValidationError:
    """Turns a response that is too deeply nested to parse into an error, so that its request does not time out."""
    fault = error.errors()[0]
    if "recursion limit" in fault["msg"] and (found := _OUTERMOST_ID.search(str(fault["input"]))):
        cause = ErrorData(code=PARSE_ERROR, message=fault["msg"])
        return SessionMessage(JSONRPCError(jsonrpc="2.0", id=int(found[1] or found[2]), error=cause))
    return error


@asynccontextmanager
async def _open_stdio(target: StdioTarget, stderr: deque[str]) -> AsyncIterator[Streams]:
    # The SDK adds only HOME, PATH and the like to `env`, so none of our own settings reach the child.
    parameters = StdioServerParameters(
        command=target.command,
        args=target.arguments,
        env=target.environment,
        cwd=target.directory or Path.home(),
        encoding=BOUNDED_LINES,
    )
    read_end, write_end = os.pipe()
    reader = threading.Thread(target=_collect_stderr, args=(read_end, target, stderr), daemon=True)
    reader.start()
    try:
        with os.fdopen(write_end, "w") as errors:
            async with stdio_client(parameters, errlog=errors) as streams:
                yield streams
    finally:
        with anyio.CancelScope(shield=True):  # The server's last output often names the cause.
            await anyio.to_thread.run_sync(reader.join, 0.5)


def _collect_stderr(descriptor: int, target: StdioTarget, tail: deque[str]) -> None:
    throttle = Throttle()
    with os.fdopen(descriptor, errors="replace") as stream:
        while line := stream.readline(10_000):
            time.sleep(throttle.wait_for(LINE_SECONDS))
            if text := target.redact(line.strip()):
                tail.append(text[:300])
                logger.debug("%s: %s", target.command, text)


@asynccontextmanager
async def _open_http(
    target: HttpTarget, auth: httpx2.Auth | None, guarded: GuardedTransport | None, on_session: Callable[[], None]
) -> AsyncIterator[Streams]:
    async def note_response(response: httpx2.Response) -> None:
        if "mcp-session-id" in response.headers or "set-cookie" in response.headers:
            on_session()
        # Streamable HTTP's optional GET stream and its closing DELETE may be refused without harm.
        matters = response.request.method == "POST" or target.transport == "sse"
        if matters and (context := current_failure_context.get(None)):
            context.status = response.status_code
            context.content_type = response.headers.get("content-type", "").partition(";")[0].strip().lower()
            if auth:
                context.access_token = response.request.headers.get("authorization", "").rpartition(" ")[2]

    def http_client(*_: Any, **__: Any) -> httpx2.AsyncClient:
        return guarded_async_client(
            target.allow_private,
            guarded=guarded,
            auth=auth,
            headers=target.headers,
            timeout=httpx2.Timeout(CONNECT_SECONDS, read=None),
            event_hooks={"response": [note_response]},
        )

    async with AsyncExitStack() as stack:  # The HTTP client bounds the size of events.
        if target.transport == "sse":
            transport = sse_client(target.url, httpx_client_factory=http_client, max_sse_event_size=None)
        else:
            transport = streamable_http_client(
                target.url,
                http_client=await stack.enter_async_context(http_client()),
                max_sse_event_size=None,
                keep_open_on_network_error=True,
            )
        yield await stack.enter_async_context(transport)
