"""An MCP client that costs next to nothing, and checks every reply."""

import asyncio
import itertools
import json
import time
import uuid
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, closing
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlsplit

import httptools
from pydantic_core import from_json

Json = dict[str, Any]

MODERN, HANDSHAKE = "2026-07-28", "2025-11-25"
PATIENCE_SECONDS = 60
BYTES_PER_ROW = 200

_INFO = {"name": "benchmark", "version": "1"}
_META = {
    "io.modelcontextprotocol/protocolVersion": MODERN,
    "io.modelcontextprotocol/clientInfo": _INFO,
    "io.modelcontextprotocol/clientCapabilities": {},
}


class WrongReplyError(Exception):
    pass


@dataclass(frozen=True)
class Address:
    url: str
    revision: str
    token: str = ""
    may_be_asked: bool = False
    """Whether a session declares elicitation, as desktop hosts do."""


class Caller(asyncio.Protocol):
    """A connection that sends one request at a time. Request ids start at 1, so they collide as real clients' do."""

    transport: asyncio.Transport

    def __init__(self, address: Address) -> None:
        self._is_modern = address.revision == MODERN
        self._capabilities: Json = {"elicitation": {}} if address.may_be_asked else {}
        url = urlsplit(address.url)
        self._head = (
            f"{url.path} HTTP/1.1\r\nHost: {url.netloc}\r\nAuthorization: Bearer {address.token or 'none'}\r\n"
            "Accept: application/json, text/event-stream\r\nContent-Type: application/json\r\n"
            f"MCP-Protocol-Version: {address.revision}\r\n"
        )
        self._session = ""
        self._numbers = itertools.count(1)
        self._parser = httptools.HttpResponseParser(self)
        self._chunks: list[bytes] = []
        self._reply: asyncio.Future[bytes] = asyncio.Future()

    async def call(self, name: str = "echo_0", size: int = 0) -> None:
        """With `size`, the answer also has about that many bytes of rows."""
        text = uuid.uuid4().hex
        arguments = {"text": text, "limit": size // BYTES_PER_ROW} if size else {"text": text}
        result = await self.request("tools/call", {"name": name, "arguments": arguments})
        _expect(not result.get("isError") and result["content"][0] == {"type": "text", "text": text}, result)
        _expect(len(result.get("structuredContent", {}).get("rows", ())) == size // BYTES_PER_ROW, result)

    async def list_tools(self, count: int) -> list[Json]:
        tools: list[Json] = (await self.request("tools/list", {}))["tools"]
        _expect(len(tools) == count, tools)
        return tools

    async def read_view(self, uri: str) -> None:
        [view] = (await self.request("resources/read", {"uri": uri}))["contents"]
        _expect(view["uri"] == uri and view["text"].endswith("</html>\n"), view)

    async def request(self, method: str, params: Json) -> Json:
        number, headers = next(self._numbers), ""
        if self._is_modern:
            params, headers = params | {"_meta": _META}, f"Mcp-Method: {method}\r\n"
            headers += f"Mcp-Name: {name}\r\n" if (name := params.get("name") or params.get("uri")) else ""
        body = await self._send("POST", {"id": number, "method": method, "params": params}, headers)
        reply = from_json(body if body.startswith(b"{") else body.partition(b"data:")[2])
        _expect(reply["id"] == number and "result" in reply, reply)
        result: Json = reply["result"]
        return result

    async def greet(self) -> None:
        if not self._is_modern:
            hello = {"protocolVersion": HANDSHAKE, "capabilities": self._capabilities, "clientInfo": _INFO}
            await self.request("initialize", hello)
            await self._send("POST", {"method": "notifications/initialized"})

    async def leave(self) -> None:
        if self._session:
            await self._send("DELETE", {})

    def _send(self, verb: str, message: Json, headers: str = "") -> Awaitable[bytes]:
        body = json.dumps({"jsonrpc": "2.0"} | message) if message else ""
        self._reply = asyncio.Future()
        head = f"{verb} {self._head}{self._session}{headers}Content-Length: {len(body)}\r\n\r\n"
        self.transport.write((head + body).encode())
        return self._reply

    def data_received(self, data: bytes) -> None:
        self._parser.feed_data(data)

    def connection_lost(self, exc: Exception | None) -> None:
        if not self._reply.done():
            self._reply.set_exception(WrongReplyError("The connection closed without a reply."))

    def on_header(self, name: bytes, value: bytes) -> None:
        if name.lower() == b"mcp-session-id":
            self._session = f"Mcp-Session-Id: {value.decode()}\r\n"

    def on_body(self, chunk: bytes) -> None:
        self._chunks.append(chunk)

    def on_message_complete(self) -> None:
        self._reply.set_result(b"".join(self._chunks))
        self._chunks.clear()


Work = Callable[[Caller], Awaitable[object]]


@asynccontextmanager
async def callers(address: Address, count: int) -> AsyncIterator[list[Caller]]:
    url, connected = urlsplit(address.url), []
    async with AsyncExitStack() as stack:
        for _ in range(count):
            transport, caller = await asyncio.get_running_loop().create_connection(
                lambda: Caller(address), str(url.hostname), int(url.port or 80)
            )
            caller.transport = stack.enter_context(closing(transport))
            await caller.greet()
            connected.append(caller)
        yield connected
        for caller in connected:
            await caller.leave()


async def run(connected: Sequence[Caller], work: Work, seconds: float) -> list[float]:
    """How long each request took, with every caller sending one after another."""
    latencies, end = [], time.perf_counter() + seconds

    async def keep_busy(caller: Caller) -> None:
        while (started := time.perf_counter()) < end:
            await work(caller)
            latencies.append(time.perf_counter() - started)

    async with asyncio.timeout(seconds + PATIENCE_SECONDS):
        await asyncio.gather(*map(keep_busy, connected))
    return latencies


def _expect(is_right: bool, reply: object) -> None:
    if not is_right:
        raise WrongReplyError(str(reply)[:500])
