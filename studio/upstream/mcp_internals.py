"""Every use of a private part of the `mcp` SDK. The tests of this module name the part that a new release breaks."""

import math
from typing import Any

import anyio
from mcp import Client
from mcp.server.connection import Connection
from mcp.server.session import ServerSession
from mcp.server.streamable_http_manager import StreamableHTTPSessionManager

from studio.upstream.listing import Json

HTTP_FAILURE = "Server returned an error response"
"""The message that the SDK's client makes up for an HTTP error whose body is no JSON-RPC error."""


def connection_of(session: ServerSession) -> Connection:
    """The connection holds a session's ID, state and exit stack. The SDK does not pass it to middleware."""
    return session._connection


def postpone_idle_timeout(manager: StreamableHTTPSessionManager, session_id: str, seconds: float) -> None:
    """Restarts a session's idle timeout, unless the SDK has suspended the timeout for a request of its own."""
    transport = manager._server_instances.get(session_id)
    if transport and (idle := transport.idle_scope) and idle.deadline != math.inf:
        idle.deadline = anyio.current_time() + seconds


def is_open(manager: StreamableHTTPSessionManager, session_id: str) -> bool:
    """False from the moment that a session is deleted. Its exit stack unwinds only some time after the answer."""
    transport = manager._server_instances.get(session_id)
    return transport is not None and not transport.is_terminated


def dispatcher_of(client: Client) -> Any:
    """The JSON-RPC layer under the client. Its `send_raw_request` takes a request's ID, and validates nothing."""
    return client.session._dispatcher


def next_request_id(client: Client) -> int:
    """Reserves an ID that the client will not give to another request."""
    return int(dispatcher_of(client)._allocate_id())


def routing_headers(client: Client, method: str, params: Json) -> dict[str, str]:
    """The Mcp-Name and Mcp-Param-* headers that the client would send with this request."""
    return client.session._headers_for_params({"method": method, "params": params}, params, None)


def is_locked(oauth_record: str) -> bool:
    """Whether a value that the SDK's OAuth client stored holds a lock, as it does during a token refresh."""
    return '"lock":{' in oauth_record
