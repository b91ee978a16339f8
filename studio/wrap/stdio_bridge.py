"""Relays MCP messages between this process's stdin and stdout and an endpoint, in any protocol revision."""

from typing import Any

import anyio
import httpx2
from mcp.client.streamable_http import streamable_http_client
from mcp.server.stdio import stdio_server
from mcp.shared import inbound
from mcp.shared.message import ClientMessageMetadata, SessionMessage
from mcp_types import PROTOCOL_VERSION_META_KEY, JSONRPCResponse

from studio.upstream.listing import Json
from studio.upstream.output_limits import MAX_MESSAGE_BYTES


class _Headers:
    """Builds the HTTP headers that mirror a message. The protocol version and schemas come from earlier responses."""

    def __init__(self) -> None:
        self._version = ""
        self._schemas: dict[str, Json] = {}

    def learn(self, message: object) -> None:
        if isinstance(message, JSONRPCResponse):
            self._version = message.result.get("protocolVersion", self._version)
            self._schemas |= {tool["name"]: tool["inputSchema"] for tool in message.result.get("tools", ())}

    def of(self, message: Any) -> dict[str, str]:
        params = getattr(message, "params", None) or {}
        meta = params.get("_meta")
        if not (isinstance(meta, dict) and isinstance(version := meta.get(PROTOCOL_VERSION_META_KEY), str)):
            return {inbound.MCP_PROTOCOL_VERSION_HEADER: self._version} if self._version else {}
        headers = {inbound.MCP_PROTOCOL_VERSION_HEADER: version, inbound.MCP_METHOD_HEADER: message.method}
        if isinstance(name := params.get(inbound.NAME_BEARING_METHODS.get(message.method)), str):
            headers[inbound.MCP_NAME_HEADER] = inbound.encode_header_value(name)
            if message.method == "tools/call" and isinstance(arguments := params.get("arguments"), dict):
                headers |= inbound.mcp_param_headers(inbound.x_mcp_header_map(self._schemas.get(name)), arguments)
        return headers


async def bridge(url: str) -> None:
    """Relays messages until the host closes stdin."""
    headers = _Headers()
    async with (
        httpx2.AsyncClient(timeout=httpx2.Timeout(30, read=None), trust_env=False) as http,
        stdio_server() as (from_host, to_host),
        streamable_http_client(url, http_client=http, max_sse_event_size=MAX_MESSAGE_BYTES) as (answers, requests),
        anyio.create_task_group() as tasks,
        to_host,
    ):

        async def carry_back() -> None:
            async for item in answers:
                if isinstance(item, SessionMessage):
                    headers.learn(item.message)
                    await to_host.send(SessionMessage(item.message))

        tasks.start_soon(carry_back)
        async for item in from_host:
            if isinstance(item, SessionMessage):
                await requests.send(
                    SessionMessage(item.message, ClientMessageMetadata(headers=headers.of(item.message)))
                )
        tasks.cancel_scope.cancel()
