"""The lean path to an upstream: sends a request over Streamable HTTP without the SDK, and reads a plain result.

For any other response, the SDK makes the same request and is handed the response that is already arriving. So errors,
progress, questions, redirects and resumption have one implementation, and nothing is sent twice.
"""

import asyncio
import re
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

import anyio
import httpx2
from mcp import Client
from mcp.shared.dispatcher import ProgressFnT
from mcp.shared.exceptions import RequestTimeoutError
from mcp.shared.inbound import MCP_METHOD_HEADER, MCP_PROTOCOL_VERSION_HEADER
from mcp_types import REQUEST_TIMEOUT, ProgressNotification
from mcp_types.version import MODERN_PROTOCOL_VERSIONS
from pydantic_core import from_json, to_json

from studio.background import spawn
from studio.upstream.events import data_of_plain_event
from studio.upstream.guard import GuardedNetwork, GuardedTransport
from studio.upstream.listing import Json
from studio.upstream.mcp_internals import dispatcher_of, next_request_id, routing_headers
from studio.upstream.sockets import HttpSocket, SocketPool

CANCEL_SECONDS = 5

_ALREADY_SENT = "genui-already-sent"
_OF_ONE_REQUEST = (b"content-length", b"mcp-method", b"mcp-name", b"mcp-param-")
_END_OF_EVENT = re.compile(rb"\n\r?\n")


class LeanTransport(GuardedTransport):
    """Sends requests itself, and is also the transport of the SDK's HTTP client, so it can hand responses over."""

    def __init__(self, url: str, network: GuardedNetwork) -> None:
        super().__init__(network)
        self._url = httpx2.URL(url)
        self._sockets = SocketPool(self._url, network)
        self._head = b""
        self._revision: str | None = None
        self._handed_over: dict[str, HttpSocket | httpx2.TransportError] = {}
        self._progress: dict[object, ProgressFnT] = {}

    def is_ready_for(self, client: Client) -> bool:
        return self._revision == client.protocol_version

    async def request(
        self, client: Client, method: str, params: Json, seconds: float, on_progress: ProgressFnT | None
    ) -> Json:
        """The result of a request. Raises the same errors as the SDK's `send_request`."""
        dispatcher, number, headers = dispatcher_of(client), next_request_id(client), {}
        if self._revision in MODERN_PROTOCOL_VERSIONS:
            headers = {MCP_METHOD_HEADER: method, **routing_headers(client, method, params)}
        if on_progress:
            params = {**params, "_meta": {**params.get("_meta", {}), "progressToken": number}}
        request = self._encode({"jsonrpc": "2.0", "id": number, "method": method, "params": params}, headers)
        deadline, socket, result = time.monotonic() + seconds, None, None
        try:
            try:
                async with asyncio.timeout(seconds):
                    socket = await self._sockets.take()
                    socket.send(request)
                    with self._passing_progress(number, on_progress):
                        result = await _plain_result(socket, number)
                if result is not None:
                    return result
                self._handed_over[str(number)] = socket
            except httpx2.TransportError as error:
                self._handed_over[str(number)] = socket if socket and socket.status else error
            except TimeoutError:
                raise RequestTimeoutError(REQUEST_TIMEOUT, f"Request {method!r} timed out") from None
            headers |= {MCP_PROTOCOL_VERSION_HEADER: client.protocol_version, _ALREADY_SENT: str(number)}
            options = {"request_id": number, "headers": headers, "on_progress": on_progress, "cancel_on_abandon": False}
            options["timeout"] = deadline - time.monotonic()
            return dict(await dispatcher.send_raw_request(method, params, options))
        except (asyncio.CancelledError, RequestTimeoutError):
            if socket:
                spawn(_cancel(dispatcher, number))
            raise
        finally:
            self._handed_over.pop(str(number), None)
            if socket and result is not None:
                socket.release()
            elif socket:  # The SDK may still be reading from it.
                socket.close()

    async def on_message(self, message: object) -> None:
        """Passes on progress that a server reports on the session's stream instead of the request's."""
        if isinstance(message, ProgressNotification) and (notify := self._progress.get(message.params.progress_token)):
            await notify(message.params.progress, message.params.total, message.params.message)

    async def handle_async_request(self, request: httpx2.Request) -> httpx2.Response:
        if (number := request.headers.pop(_ALREADY_SENT, None)) is None:
            response = await super().handle_async_request(request)
        elif isinstance(sent := self._handed_over.pop(number, None), HttpSocket):
            response = httpx2.Response(sent.status, headers=sent.headers, stream=sent)
        else:
            raise sent or httpx2.ReadError("The caller of this request has disconnected.")
        if request.method == "POST":
            self._learn_from(request, response)
        return response

    async def aclose(self) -> None:
        self._revision = None
        self._sockets.close()
        await super().aclose()

    def _learn_from(self, request: httpx2.Request, response: httpx2.Response) -> None:
        """Copies the headers of the SDK's last successful request, so the lean path never precedes the handshake."""
        has_cookies = "cookie" in request.headers or "set-cookie" in response.headers
        is_plain = response.is_success and request.url == self._url and not has_cookies
        self._revision = request.headers.get(MCP_PROTOCOL_VERSION_HEADER) if is_plain else None
        lines = (line for line in request.headers.raw if not line[0].lower().startswith(_OF_ONE_REQUEST))
        self._head = b"POST %b HTTP/1.1\r\n%b" % (self._url.raw_path, b"".join(b"%b: %b\r\n" % line for line in lines))

    def _encode(self, message: Json, headers: dict[str, str]) -> bytes:
        body = to_json(message, inf_nan_mode="null")
        lines = "".join([f"{name}: {value}\r\n" for name, value in headers.items()]).encode()
        return b"%b%bcontent-length: %d\r\n\r\n%b" % (self._head, lines, len(body), body)

    @contextmanager
    def _passing_progress(self, number: int, on_progress: ProgressFnT | None) -> Iterator[None]:
        if on_progress:
            self._progress[number] = on_progress
        try:
            yield
        finally:
            self._progress.pop(number, None)


async def _plain_result(socket: HttpSocket, number: int) -> Json | None:
    while not socket.status:
        await socket.wait()
    headers = dict(socket.headers)
    if socket.status != 200 or b"set-cookie" in headers or b"content-encoding" in headers:
        return None
    kind = headers.get(b"content-type", b"").partition(b";")[0]
    if kind == b"application/json":
        while not socket.has_paused:
            await socket.wait()
        return _result_in(socket.body, number) if socket.is_complete else None
    if kind == b"text/event-stream":
        searched = 0
        while not (socket.has_paused or _END_OF_EVENT.search(socket.body, searched)):
            searched = max(len(socket.body) - 2, 0)
            await socket.wait()
        return _result_in(socket.body[data], number) if (data := data_of_plain_event(socket.body)) else None
    return None


def _result_in(text: bytes | bytearray, number: int) -> Json | None:
    with suppress(ValueError):
        message = from_json(text)
        if isinstance(message, dict) and isinstance(result := message.pop("result", None), dict):
            return result if message == {"jsonrpc": "2.0", "id": number} and type(message["id"]) is int else None
    return None


async def _cancel(dispatcher: Any, number: int) -> None:
    with anyio.move_on_after(CANCEL_SECONDS):
        await dispatcher.notify("notifications/cancelled", {"requestId": number, "reason": "caller cancelled"})
