"""Opens the transport to a target, and records the details that explain a failure."""

import re
from collections import deque
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager, closing
from typing import Any, Self

import anyio
import httpx2
from mcp.client.sse import sse_client
from mcp.client.streamable_http import streamable_http_client
from mcp.shared.message import SessionMessage
from mcp_types import PARSE_ERROR, ErrorData, JSONRPCError
from pydantic import ValidationError

from studio.upstream.failure_context import current_failure_context
from studio.upstream.guard import CONNECT_SECONDS, GuardedTransport, guarded_async_client
from studio.upstream.large_results import LargeResults
from studio.upstream.stdio import open_stdio
from studio.upstream.target import HttpTarget, StdioTarget, Target

Streams = tuple[Any, Any]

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
    large = LargeResults()
    if isinstance(target, StdioTarget):
        async with open_stdio(target, stderr) as messages:
            yield _WatchedStream(messages, ended, large), messages
    else:
        with closing(large):
            async with _open_http(target, auth, guarded, on_session, large) as (incoming, outgoing):
                yield _WatchedStream(incoming, ended, large), outgoing


class _WatchedStream:
    """Wraps a stream to signal its end. Each message keeps its context, which identifies the caller."""

    def __init__(self, stream: Any, ended: anyio.Event, large: LargeResults) -> None:
        self._stream = stream
        self._large = large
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
        self._large.restore(message)
        return _as_answer(message) if isinstance(message, ValidationError) else message

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._stream.aclose()


def _as_answer(error: ValidationError) -> SessionMessage | ValidationError:
    """Turns a response that is too deeply nested to parse into an error, so that its request does not time out."""
    fault = error.errors()[0]
    text = fault["input"].decode() if isinstance(fault["input"], bytes) else str(fault["input"])
    if "recursion limit" in fault["msg"] and (found := _OUTERMOST_ID.search(text)):
        cause = ErrorData(code=PARSE_ERROR, message=fault["msg"])
        return SessionMessage(JSONRPCError(jsonrpc="2.0", id=int(found[1] or found[2]), error=cause))
    return error


@asynccontextmanager
async def _open_http(
    target: HttpTarget,
    auth: httpx2.Auth | None,
    guarded: GuardedTransport | None,
    on_session: Callable[[], None],
    large: LargeResults,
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
            shorten=large.set_aside,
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
