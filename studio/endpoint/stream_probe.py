"""The event stream by which "Test the connection" finds out whether a proxy buffers."""

from collections.abc import AsyncIterator

import anyio
from starlette.responses import StreamingResponse

from studio.endpoint.reply import EVENT_STREAM_HEADERS
from studio.gateway import connector_walk


def probe_stream() -> StreamingResponse:
    """It has the headers of real streams, and ends only after the test has stopped waiting for its first event."""

    async def events() -> AsyncIterator[bytes]:
        yield b": The stream is open.\n\n"
        await anyio.sleep(2 * connector_walk.FIRST_EVENT_SECONDS)

    return StreamingResponse(events(), headers={name.decode(): value.decode() for name, value in EVENT_STREAM_HEADERS})
