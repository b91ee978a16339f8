"""Each test names one private part of another package that the studio relies on, and fails if the part changes."""

import math

import anyio
import httpcore2
import httpx2
import pytest
from mcp import Client
from mcp.client.streamable_http import streamable_http_client
from mcp.server.lowlevel import Server
from mcp.server.streamable_http_manager import StreamableHTTPSessionManager
from mcp.shared.exceptions import MCPError

from studio.upstream import httpx_internals, mcp_internals
from tests.support.clients import ACCEPT
from tests.support.raw_upstream import NEW, RawUpstream, whole
from tests.support.upstreams import text, tool

pytestmark = pytest.mark.anyio

CALL = {"name": "echo", "arguments": {"text": "eu"}}
HELLO = {"protocolVersion": "2025-11-25", "capabilities": {}, "clientInfo": {"name": "test", "version": "1"}}
RESPONSE = [b"HTTP/1.1 200 OK\r\nContent-Length: 8\r\n\r\nour pool"]


@pytest.fixture
def upstream():
    schema = {"type": "object", "properties": {"text": {"type": "string", "x-mcp-header": "Region"}}}
    with RawUpstream(NEW, [tool("echo", inputSchema=schema)]) as running:
        yield running


@pytest.fixture
async def client(upstream):
    async with (
        httpx2.AsyncClient(trust_env=False) as http,
        Client(streamable_http_client(upstream.url, http_client=http)) as opened,
    ):
        yield opened


@pytest.fixture
async def session():
    """A session of the SDK's server: the manager, the ID, and the ServerSession that middleware was given."""
    server, seen = Server("test"), []

    async def remember(ctx, call_next):
        seen.append(ctx.session)
        return await call_next(ctx)

    server.middleware.append(remember)
    manager = StreamableHTTPSessionManager(server, session_idle_timeout=60)
    async with manager.run(), httpx2.AsyncClient(transport=httpx2.ASGITransport(manager.handle_request)) as http:
        message = {"jsonrpc": "2.0", "id": 1, "method": "initialize", "params": HELLO}
        response = await http.post("http://127.0.0.1/", json=message, headers=ACCEPT)
        yield manager, response.headers["mcp-session-id"], seen[0]


async def test_mcp_server_session_has_connection(session):
    _, session_id, server_session = session
    connection = mcp_internals.connection_of(server_session)
    assert (connection.session_id, connection.protocol_version) == (session_id, "2025-11-25")


async def test_mcp_session_manager_has_server_instances_with_an_idle_scope(session):
    manager, session_id, _ = session
    idle = manager._server_instances[session_id].idle_scope
    mcp_internals.postpone_idle_timeout(manager, session_id, 3600)
    assert anyio.current_time() + 60 < idle.deadline < math.inf


async def test_mcp_client_session_has_a_dispatcher_that_sends_with_a_given_id(client, upstream):
    options = {"request_id": 77, "headers": {"x-test": "sent"}, "cancel_on_abandon": False, "timeout": 60}
    assert await mcp_internals.dispatcher_of(client).send_raw_request("tools/call", CALL, options) == text("eu")
    assert [(call.message["id"], call.headers["x-test"]) for call in upstream.calls] == [(77, "sent")]


async def test_mcp_dispatcher_allocate_id_reserves_an_id(client, upstream):
    reserved = mcp_internals.next_request_id(client)
    await client.list_tools()
    assert upstream.others[-1]["id"] == reserved + 1


async def test_mcp_client_session_has_headers_for_params(client):
    await client.list_tools()
    headers = mcp_internals.routing_headers(client, "tools/call", CALL)
    assert {name.lower(): value for name, value in headers.items()} == {"mcp-name": "echo", "mcp-param-region": "eu"}


async def test_mcp_client_has_the_same_message_for_an_http_failure(client, upstream):
    upstream.on_call = lambda call: whole(b"no", "text/plain", 500)
    with pytest.raises(MCPError) as raised:
        await client.call_tool(**CALL)
    assert raised.value.message == mcp_internals.HTTP_FAILURE


def test_mcp_oauth_records_hold_their_lock_in_a_field_named_lock():
    from mcp.client.oauth import AuthContext, _records

    context = AuthContext(server_url="http://127.0.0.1/mcp", user_id="me")
    locks = [_records.StoredLock(id="1", expires_at=0), None]
    stored = [_records.serialize(_records.StoredValue(context=context, lock=lock)) for lock in locks]
    assert [mcp_internals.is_locked(each) for each in stored] == [True, False]


async def test_httpx2_async_transport_sends_through_pool():
    pool = httpcore2.AsyncConnectionPool(network_backend=httpcore2.AsyncMockBackend(RESPONSE))
    async with httpx2.AsyncClient(transport=httpx_internals.AsyncPoolTransport(pool)) as http:
        assert (await http.get("http://mock.invalid/")).text == "our pool"


def test_httpx2_transport_sends_through_pool():
    pool = httpcore2.ConnectionPool(network_backend=httpcore2.MockBackend(RESPONSE))
    with httpx2.Client(transport=httpx_internals.PoolTransport(pool)) as http:
        assert http.get("http://mock.invalid/").text == "our pool"
