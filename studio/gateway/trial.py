"""Tries an endpoint as a client would, at its public URL, and each server behind it. No tool runs."""

import asyncio
from collections.abc import Iterable
from dataclasses import dataclass

import anyio
from mcp.shared.exceptions import MCPError

from studio.gateway.routes import Requester, reach
from studio.models import Server
from studio.upstream.connection import Connection, connect
from studio.upstream.errors import UpstreamError
from studio.upstream.target import HttpTarget

TRIAL_HEADER = "genui-connection-test"
SERVER_SECONDS = 15


@dataclass(frozen=True)
class Finding:
    subject: str
    is_good: bool
    detail: str


async def try_endpoint(url: str, token: str, servers: Iterable[Server], user_id: int) -> list[Finding]:
    return list(await asyncio.gather(_try_url(url, token), *(_try_server(server, user_id) for server in servers)))


async def _try_url(url: str, token: str) -> Finding:
    target = HttpTarget("http", url, {"Authorization": f"Bearer {token}", TRIAL_HEADER: "yes"}, allow_private=True)
    try:
        async with connect(target) as connection:
            count = len((await connection.discover()).tools)
    except UpstreamError as error:
        return Finding(url, False, str(error))
    return Finding(url, True, f"It answers, and lists {count} tool{'s' * (count != 1)}.")


async def _try_server(server: Server, user_id: int) -> Finding:
    with anyio.move_on_after(SERVER_SECONDS):
        try:
            await reach(server, Requester(user_id), Connection.discover, is_counted=False)
        except (MCPError, UpstreamError) as error:
            return Finding(server.name, False, str(error))
        return Finding(server.name, True, "It answers.")
    return Finding(server.name, False, f"It did not answer within {SERVER_SECONDS} s.")
