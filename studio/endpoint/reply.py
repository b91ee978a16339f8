"""The response to a request on the lean path: plain JSON where MCP allows it, and otherwise an event stream."""

from typing import Any

from starlette.types import Send

from studio.gateway.encoding import encode
from studio.webserver.event_streams import escape_line_separators

_JSON = [(b"content-type", b"application/json")]
EVENT_STREAM_HEADERS = [
    (b"content-type", b"text/event-stream"),
    (b"cache-control", b"no-cache, no-transform"),
    (b"x-accel-buffering", b"no"),
]


def _event(message: bytes) -> bytes:
    return b"event: message\r\ndata: %b\r\n\r\n" % escape_line_separators(message)


class Reply:
    def __init__(self, send: Send, request_id: int | str, *, is_modern: bool, session_id: str | None) -> None:
        self._send = send
        self._request_id = request_id
        self._is_modern = is_modern
        self._events = (
            [*EVENT_STREAM_HEADERS, (b"mcp-session-id", session_id.encode())] if session_id else EVENT_STREAM_HEADERS
        )
        self._is_streaming = self.has_ended = False

    async def send(self, message: dict[str, Any]) -> None:
        """Sends a notification or a question, before the final message."""
        await self._stream(_event(encode({"jsonrpc": "2.0", **message})))

    async def keep_alive(self) -> None:
        await self._stream(b": ping\r\n\r\n")

    async def end(self, kind: bytes, outcome: bytes, status: int = 200) -> None:
        """Sends the final message. `kind` is "result" or "error", and `outcome` is its encoded value."""
        self.has_ended = True
        body = b'{"jsonrpc":"2.0","id":%b,"%b":%b}' % (encode(self._request_id), kind, outcome)
        is_json = self._is_modern and not self._is_streaming
        if not is_json:
            body = _event(body)
        if not self._is_streaming:
            headers = [*(_JSON if is_json else self._events), (b"content-length", b"%d" % len(body))]
            await self._send({"type": "http.response.start", "status": status if is_json else 200, "headers": headers})
        await self._send({"type": "http.response.body", "body": body})

    async def _stream(self, event: bytes) -> None:
        if self.has_ended:
            return
        if not self._is_streaming:
            self._is_streaming = True
            await self._send({"type": "http.response.start", "status": 200, "headers": list(self._events)})
        await self._send({"type": "http.response.body", "body": event, "more_body": True})
