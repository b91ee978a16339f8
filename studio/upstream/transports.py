"""Opens the SDK's transport to a target, and keeps what it takes to explain a failure."""

import logging
import os
import threading
from collections import deque
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Self

import anyio
import httpx2
from mcp.client.sse import sse_client
from mcp.client.stdio import StdioServerParameters, stdio_client
from mcp.client.streamable_http import streamable_http_client

from studio.upstream.guard import guarded_async_client
from studio.upstream.target import HttpTarget, StdioTarget, Target

logger = logging.getLogger(__name__)

MAX_MESSAGE_BYTES = 32 * 1024 * 1024

Streams = tuple[Any, Any]


@dataclass
class Evidence:
    """What was seen of a failure besides the SDK's exception, which drops the HTTP status."""

    status: int | None = None
    content_type: str = ""
    access_token: str = field(default="", repr=False)
    stderr: deque[str] = field(default_factory=lambda: deque(maxlen=5))


# The SDK sends each request in the context of the task that made it, so a response finds its own caller's evidence.
current_evidence: ContextVar[Evidence] = ContextVar("evidence")


@asynccontextmanager
async def open_transport(
    target: Target, auth: httpx2.Auth | None, stderr: deque[str], ended: anyio.Event
) -> AsyncIterator[Streams]:
    """The target's two streams. `ended` is set once the peer has hung up, which the SDK's client does not report."""
    opener = _open_stdio(target, stderr) if isinstance(target, StdioTarget) else _open_http(target, auth)
    async with opener as (incoming, outgoing):
        yield _Watched(incoming, ended), outgoing


class _Watched:
    """A stream that tells of its end. It keeps the context that each message came in, which names its caller."""

    def __init__(self, stream: Any, ended: anyio.Event) -> None:
        self._stream = stream
        self._ended = ended

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    def __aiter__(self) -> Self:
        return self

    async def __anext__(self) -> Any:
        try:
            return await anext(self._stream)
        except (StopAsyncIteration, anyio.ClosedResourceError):
            self._ended.set()
            raise

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._stream.aclose()


@asynccontextmanager
async def _open_stdio(target: StdioTarget, stderr: deque[str]) -> AsyncIterator[Streams]:
    # The SDK adds only HOME, PATH and the like to `env`, so none of our own settings reach the child.
    parameters = StdioServerParameters(
        command=target.command, args=target.arguments, env=target.environment, cwd=target.directory or Path.home()
    )
    read_end, write_end = os.pipe()
    reader = threading.Thread(target=_collect_stderr, args=(read_end, target, stderr), daemon=True)
    reader.start()
    try:
        with os.fdopen(write_end, "w") as errors:
            async with stdio_client(parameters, errlog=errors) as streams:
                yield streams
    finally:
        with anyio.CancelScope(shield=True):  # Its last words are often the cause.
            await anyio.to_thread.run_sync(reader.join, 0.5)


def _collect_stderr(descriptor: int, target: StdioTarget, tail: deque[str]) -> None:
    with os.fdopen(descriptor, errors="replace") as stream:
        while line := stream.readline(10_000):
            if text := target.redact(line.strip()):
                tail.append(text[:300])
                logger.debug("%s: %s", target.command, text)


@asynccontextmanager
async def _open_http(target: HttpTarget, auth: httpx2.Auth | None) -> AsyncIterator[Streams]:
    async def note_response(response: httpx2.Response) -> None:
        # Streamable HTTP's optional GET stream and its closing DELETE may be refused without harm.
        matters = response.request.method == "POST" or target.transport == "sse"
        if matters and (evidence := current_evidence.get(None)):
            evidence.status = response.status_code
            evidence.content_type = response.headers.get("content-type", "").partition(";")[0].strip().lower()
            if auth:
                evidence.access_token = response.request.headers.get("authorization", "").rpartition(" ")[2]

    def http_client(*_: Any, **__: Any) -> httpx2.AsyncClient:
        return guarded_async_client(
            target.allow_private,
            auth=auth,
            headers=target.headers,
            timeout=httpx2.Timeout(10, read=None),
            event_hooks={"response": [note_response]},
        )

    async with AsyncExitStack() as stack:
        if target.transport == "sse":
            transport = sse_client(target.url, httpx_client_factory=http_client, max_sse_event_size=MAX_MESSAGE_BYTES)
        else:
            transport = streamable_http_client(
                target.url,
                http_client=await stack.enter_async_context(http_client()),
                max_sse_event_size=MAX_MESSAGE_BYTES,
                keep_open_on_network_error=True,
            )
        yield await stack.enter_async_context(transport)
