"""What Daphne has no setting for: limits on the memory that a request takes, and skipping unused work.

This is the only module that uses private parts of Daphne and Twisted. tests/studio/test_private_names.py lists them.
"""

import asyncio
import gc
import json
import sys
from io import BytesIO
from typing import IO, Any

from daphne import http_protocol  # type: ignore[import-untyped]

from studio.background import spawn

MAX_MCP_REQUEST_BYTES = 4 * 1024 * 1024
MAX_REQUEST_BYTES = 64 * 1024 * 1024
MAX_UNREAD_BYTES = 16 * 1024 * 1024
# A client that is still sending would lose the refusal if the socket closed at once.
LINGER_SECONDS = 5

_PIECE_BYTES = 256 * 1024
_INVALID_REQUEST = -32600


class BoundedRequest(http_protocol.WebRequest):  # type: ignore[misc]
    """Limits a request's body, and streams a large one. Daphne would copy a body of any size to memory first."""

    content: IO[bytes]

    def __init__(self, channel: Any, *queued: Any) -> None:
        # Twisted would parse a form in memory, which only Django needs to.
        super().__init__(channel, *queued, parsePOSTFormSubmission=False)
        self._received = self._unread = 0
        self._is_refused = self._is_mcp = False

    def gotLength(self, length: int | None) -> None:  # noqa: N802 - Twisted's name
        self._is_mcp = getattr(self.channel, "_path", b"").startswith(b"/mcp")
        self._limit = MAX_MCP_REQUEST_BYTES if self._is_mcp else MAX_REQUEST_BYTES
        super().gotLength(length)
        if (length or 0) > self._limit:
            self._refuse()

    def handleContentChunk(self, data: bytes) -> None:  # noqa: N802
        self._received += len(data)
        if self._received > self._limit and not self._is_refused:
            self._refuse()
        if not self._is_refused:
            self.content.write(data)

    def process(self) -> None:
        if self._is_refused:
            self.loseConnection()
            return
        if self._received <= _PIECE_BYTES:
            super().process()
        else:  # Twisted has it in a temporary file.
            body, self.content = self.content, BytesIO()
            super().process()
            if self.application_queue:
                self.application_queue.get_nowait()  # Discards the empty placeholder body.
                spawn(self._hand_on(body, self.application_queue))
        if task := self.server.connections[self].get("application_instance"):
            task.add_done_callback(self._forget)

    def handle_reply(self, message: dict[str, Any]) -> None:
        """Drops a client that does not read its stream. Daphne's `send` never waits, so memory would fill up."""
        is_behind = self._is_mcp and getattr(getattr(self, "channel", None), "_waitingForTransport", False)
        self._unread = self._unread + len(message.get("body", b"")) if is_behind else 0
        if self._unread > MAX_UNREAD_BYTES and message.get("more_body"):
            self.transport.abortConnection()
        else:
            super().handle_reply(message)

    async def _hand_on(self, body: IO[bytes], queue: asyncio.Queue[dict[str, Any]]) -> None:
        """Passes a large body to the application piece by piece, as fast as the application reads it."""
        with body:
            while not (self.finished or self._disconnected):
                if queue.empty():
                    piece = body.read(_PIECE_BYTES)
                    queue.put_nowait({"type": "http.request", "body": piece, "more_body": bool(piece)})
                    if not piece:
                        return
                await asyncio.sleep(0.001)

    def _forget(self, task: asyncio.Future[None]) -> None:
        """Frees a successful request at once. Daphne would keep it for up to a second, so thousands would pile up."""
        if self.finished and not (task.cancelled() or task.exception()):
            self.server.connections.pop(self, None)

    def _refuse(self) -> None:
        self._is_refused = True
        self.requestHeaders.removeHeader(b"expect")
        kind, text = "text/plain", f"A request takes at most {self._limit:,} bytes."
        if self._is_mcp:
            error = {"code": _INVALID_REQUEST, "message": text}
            kind, text = "application/json", json.dumps({"jsonrpc": "2.0", "id": None, "error": error})
        head = f"Connection: close\r\nContent-Type: {kind}\r\nContent-Length: {len(text)}"
        self.transport.write(f"HTTP/1.1 413 Content Too Large\r\n{head}\r\n\r\n{text}".encode())
        asyncio.get_running_loop().call_later(LINGER_SECONDS, self.loseConnection)


def tune_daphne() -> None:
    """Patches Daphne. Call this once the application is imported. Under another server, it does nothing."""
    if "daphne.server" not in sys.modules:
        return
    http_protocol.WebRequest = BoundedRequest
    # Twisted formats a line of its access log for each request, and Daphne throws it away.
    http_protocol.HTTPFactory.log = lambda factory, request: None
    # Otherwise a full garbage collection would walk every module's objects while all requests wait.
    gc.freeze()
    gc.set_threshold(5000)
