"""A minimal HTTP/1.1 client for one origin. It passes the address guard, and costs a tenth of a full client."""

import asyncio
from collections.abc import AsyncIterator

import httptools
import httpx2

from studio.upstream.guard import CONNECT_SECONDS, KEEP_ALIVE_SECONDS, GuardedNetwork, ssl_context

MAX_UNREAD_BYTES = 1024 * 1024
MAX_HEAD_BYTES = 100 * 1024


class HttpSocket(asyncio.Protocol, httpx2.AsyncByteStream):
    """One socket, and the response that is arriving on it. Iterating over it gives the body."""

    _transport: asyncio.Transport

    def __init__(self, pool: "SocketPool") -> None:
        self._pool = pool
        self._parser = httptools.HttpResponseParser(self)
        self._arrival: asyncio.Future[None] | None = None
        self._expiry: asyncio.TimerHandle | None = None
        self._failure: httpx2.TransportError | None = None
        self._reset()

    def _reset(self) -> None:
        self.status = 0
        self.headers: list[tuple[bytes, bytes]] = []
        self.body = bytearray()
        self.is_complete = self._is_reusable = False
        self._unread = self._outside_body = 0

    def send(self, request: bytes) -> None:
        if self._expiry:
            self._expiry.cancel()
            self._expiry = None
        self._reset()
        self._transport.write(request)

    @property
    def has_paused(self) -> bool:
        """Whether nothing more arrives until the body so far has been taken."""
        return self.is_complete or self._unread > MAX_UNREAD_BYTES

    async def wait(self) -> None:
        """Waits until more data has arrived. Raises TransportError if no more will."""
        if self._failure:
            raise self._failure
        self._arrival = asyncio.get_running_loop().create_future()
        await self._arrival

    async def __aiter__(self) -> AsyncIterator[bytes]:
        while self.body or not self.is_complete:
            if self._unread > MAX_UNREAD_BYTES and not self._failure:
                self._transport.resume_reading()
            self._unread = 0
            if chunk := bytes(self.body):
                self.body.clear()
                yield chunk
            else:
                await self.wait()

    def release(self) -> None:
        """Returns the socket to the pool once its response has ended, which may be after the last event."""
        if self._unread > MAX_UNREAD_BYTES:
            self.close()
        elif not self._failure:
            self._expiry = asyncio.get_running_loop().call_later(KEEP_ALIVE_SECONDS, self.close)
            self._return_to_pool()

    def close(self, cause: str = "") -> None:
        self._failure = self._failure or httpx2.RemoteProtocolError(cause)
        self._pool.idle.pop(self, None)
        self._pool.open.discard(self)
        self._transport.abort()
        self._wake()

    def _return_to_pool(self) -> None:
        if self._is_reusable:
            self._pool.idle[self] = None
        elif self.is_complete:
            self.close()

    def _wake(self) -> None:
        if self._arrival and not self._arrival.done():
            self._arrival.set_result(None)

    # asyncio calls these.

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = transport  # type: ignore[assignment]
        self._pool.open.add(self)

    def data_received(self, data: bytes) -> None:
        self._unread += len(data)
        self._outside_body += len(data)
        try:
            self._parser.feed_data(data)
        except (httptools.HttpParserError, httptools.HttpParserUpgrade):
            self.close("The response is not HTTP.")
        if self._outside_body > MAX_HEAD_BYTES:
            self.close("The response's headers are too long.")
        elif self._unread > MAX_UNREAD_BYTES and self._expiry:
            self.close()
        elif self._unread > MAX_UNREAD_BYTES and not self._failure:
            self._transport.pause_reading()
        self._wake()

    def connection_lost(self, exc: Exception | None) -> None:
        is_framed = any(name in (b"content-length", b"transfer-encoding") for name, _ in self.headers)
        self.is_complete |= bool(self.status) and not (is_framed or exc or self._failure)
        self.close()

    # The parser calls these.

    def on_message_begin(self) -> None:
        if self.is_complete:  # The next caller must not mistake this for its own response.
            raise ValueError("A response to no request")
        self.headers.clear()

    def on_header(self, name: bytes, value: bytes) -> None:
        if not self.status:
            self.headers.append((name.lower(), value))

    def on_headers_complete(self) -> None:
        if (status := self._parser.get_status_code()) >= 200:
            self.status = status

    def on_body(self, chunk: bytes) -> None:
        self.body += chunk
        self._outside_body = 0

    def on_message_complete(self) -> None:
        if self.status:
            self.is_complete, self._is_reusable = True, self._parser.should_keep_alive()
            if self._expiry:
                self._return_to_pool()


class SocketPool:
    def __init__(self, url: httpx2.URL, network: GuardedNetwork) -> None:
        self._host = url.raw_host.decode()
        self._is_tls = url.scheme == "https"
        self._port = url.port or (443 if self._is_tls else 80)
        self._network = network
        self.open: set[HttpSocket] = set()
        self.idle: dict[HttpSocket, None] = {}

    async def take(self) -> HttpSocket:
        """An idle socket, or else a new one. Raises TransportError."""
        if self.idle:
            return self.idle.popitem()[0]
        *first_choices, last_choice = await self._network.checked_addresses(self._host, self._port)
        for address in first_choices:
            try:
                return await self._connect(address)
            except httpx2.ConnectError:
                continue
        return await self._connect(last_choice)

    def close(self) -> None:
        for socket in list(self.open):
            socket.close()

    async def _connect(self, address: str) -> HttpSocket:
        context, name = (ssl_context(), self._host) if self._is_tls else (None, None)
        try:
            async with asyncio.timeout(CONNECT_SECONDS):
                _, socket = await asyncio.get_running_loop().create_connection(
                    lambda: HttpSocket(self), address, self._port, ssl=context, server_hostname=name
                )
        except OSError as error:
            raise httpx2.ConnectError(str(error)) from error
        return socket
