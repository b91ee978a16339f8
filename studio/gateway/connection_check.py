""" "Test the connection": walks an endpoint's public URL, and contacts each of its servers. No tool runs."""

import asyncio
from collections.abc import Iterable
from dataclasses import dataclass

import anyio
from mcp.shared.exceptions import MCPError

from studio.gateway.connector_walk import Walk
from studio.gateway.routing import Requester, with_connection
from studio.models import Server
from studio.upstream.connection import Connection
from studio.upstream.errors import UpstreamError
from studio.upstream.guard import guarded_async_client

SERVER_SECONDS = 15


@dataclass(frozen=True)
class Finding:
    subject: str
    is_good: bool
    detail: str


async def check_endpoint(url: str, access: str, token: str, servers: Iterable[Server], user_id: int) -> list[Finding]:
    walked, of_servers = await asyncio.gather(
        _walk(url, access, token), asyncio.gather(*(_check_server(server, user_id) for server in servers))
    )
    return [*walked, *of_servers]


async def _walk(url: str, access: str, token: str) -> list[Finding]:
    """A finding for each step, up to the first that fails."""
    findings = []
    async with guarded_async_client(allow_private=True, timeout=SERVER_SECONDS) as http:
        for name, step in Walk(http, url, token).steps(access):
            try:
                findings.append(Finding(name, True, await step()))
            except UpstreamError as error:
                return [*findings, Finding(name, False, str(error))]
    return findings


async def _check_server(server: Server, user_id: int) -> Finding:
    with anyio.move_on_after(SERVER_SECONDS):
        try:
            await with_connection(server, Requester(user_id), Connection.discover, is_counted=False)
        except (MCPError, UpstreamError) as error:
            return Finding(server.name, False, str(error))
        return Finding(server.name, True, "It answers.")
    return Finding(server.name, False, f"It did not answer within {SERVER_SECONDS} s.")
