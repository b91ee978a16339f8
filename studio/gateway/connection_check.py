""" "Test the connection": lists the tools at an endpoint's public URL and of each of its servers. No tool runs."""

import asyncio
from collections.abc import Iterable
from dataclasses import dataclass

import anyio
from mcp.shared.exceptions import MCPError

from studio.gateway.routing import Requester, with_connection
from studio.models import Server
from studio.upstream.connection import Connection, connect
from studio.upstream.errors import UpstreamError
from studio.upstream.target import HttpTarget

CHECK_HEADER = "genui-connection-test"
SERVER_SECONDS = 15


@dataclass(frozen=True)
class Finding:
    subject: str
    is_good: bool
    detail: str


async def check_endpoint(url: str, token: str, servers: Iterable[Server], user_id: int) -> list[Finding]:
    return list(await asyncio.gather(_check_url(url, token), *(_check_server(server, user_id) for server in servers)))


async def _check_url(url: str, token: str) -> Finding:
    target = HttpTarget("http", url, {"Authorization": f"Bearer {token}", CHECK_HEADER: "yes"}, allow_private=True)
    try:
        async with connect(target) as connection:
            count = len((await connection.discover()).tools)
    except UpstreamError as error:
        return Finding(url, False, str(error))
    return Finding(url, True, f"It answers, and lists {count} tool{'s' * (count != 1)}.")


async def _check_server(server: Server, user_id: int) -> Finding:
    with anyio.move_on_after(SERVER_SECONDS):
        try:
            await with_connection(server, Requester(user_id), Connection.discover, is_counted=False)
        except (MCPError, UpstreamError) as error:
            return Finding(server.name, False, str(error))
        return Finding(server.name, True, "It answers.")
    return Finding(server.name, False, f"It did not answer within {SERVER_SECONDS} s.")
