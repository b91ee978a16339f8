import asyncio
import json
import os
import signal
import ssl
import sys
from contextlib import aclosing
from ipaddress import ip_network
from types import SimpleNamespace
from typing import Annotated

import anyio
import pytest
import trustme
from mcp.server.mcpserver import MCPServer
from mcp.shared.exceptions import MCPError
from pydantic import Field

from studio.demo.server import server as demo
from studio.upstream import connection as connection_module
from studio.upstream import pool as pool_module
from studio.upstream.connection import Connection, connect
from studio.upstream.errors import UpstreamError
from studio.upstream.pool import Pool
from studio.upstream.route import Route
from studio.upstream.target import HttpTarget, StdioTarget
from tests.support import needs
from tests.support.loopback import LoopbackServer, free_port
from tests.support.upstreams import ScriptedUpstream, serve_asgi, tool

pytestmark = pytest.mark.anyio

PROCESS_SERVER = """
import os
from mcp.server.mcpserver import MCPServer
server = MCPServer("process")
server.tool(name="about")(lambda: {"pid": os.getpid(), "cwd": os.getcwd(), "environment": dict(os.environ)})
server.run()
"""


def local(url, transport="http", **headers):
    return HttpTarget(transport, url, headers, allow_private=True)


async def list_tools(target):
    async with connect(target) as connection:
        return await connection.discover()


async def failure(target):
    with pytest.raises(UpstreamError) as error:
        await list_tools(target)
    return str(error.value)


@pytest.fixture
async def call():
    """Calls a tool through a pool, as an endpoint does."""
    async with aclosing(Pool(capacity=2)) as pool:

        async def call(target, name="echo", server_id=1, **arguments):
            params = {"name": name, "arguments": arguments}
            return await pool.use(Route(server_id, target), lambda connection: connection.request("tools/call", params))

        yield call


@pytest.mark.parametrize(("transport", "path"), [("http", "/mcp"), ("sse", "/sse")])
async def test_a_real_server_over_http_gets_the_credentials(transport, path, call):
    app, seen = demo.streamable_http_app() if transport == "http" else demo.sse_app(), set()

    async def watched(scope, receive, send):
        if scope["type"] == "http":
            seen.add(dict(scope["headers"]).get(b"x-key"))
        await app(scope, receive, send)

    with serve_asgi(watched) as origin:
        target = local(origin + path, transport, **{"X-Key": "k"})
        assert "geocode" in [definition["name"] for definition in (await list_tools(target)).tools]
        assert (await call(target, "geocode", query="oslo"))["structuredContent"]["city"] == "Oslo"
    assert seen == {b"k"}


async def test_a_public_typescript_server_over_stdio(call):
    target = StdioTarget(
        "node", [str(needs.node_module("@modelcontextprotocol/server-everything/dist/index.js")), "stdio"]
    )
    assert (await call(target, "echo", message="世界"))["content"][0]["text"] == "Echo: 世界"


async def test_a_child_gets_its_own_variables_and_none_of_ours(call, monkeypatch):
    monkeypatch.setenv("GENUI_SECRET_KEY", "ours")
    monkeypatch.setenv("OPENAI_API_KEY", "ours")
    result = await call(StdioTarget(sys.executable, ["-c", PROCESS_SERVER], {"ITS_KEY": "its own"}), "about")
    about = json.loads(result["content"][0]["text"])
    assert about["environment"]["ITS_KEY"] == "its own"
    assert not [name for name in about["environment"] if name.startswith(("GENUI_", "OPENAI_", "DJANGO_"))]
    assert about["cwd"] != os.getcwd()  # noqa: PTH109


async def test_a_child_that_died_is_noticed_before_the_next_call():
    async with connect(StdioTarget(sys.executable, ["-c", PROCESS_SERVER])) as connection:
        result = await connection.request("tools/call", {"name": "about"})
        os.kill(json.loads(result["content"][0]["text"])["pid"], signal.SIGKILL)
        with anyio.fail_after(30):
            while connection.is_usable:  # noqa: ASYNC110
                await anyio.sleep(0.01)


async def test_arguments_are_repeated_as_headers_where_the_schema_asks(call):
    server = MCPServer("regional")

    @server.tool()
    def where(region: Annotated[str, Field(json_schema_extra={"x-mcp-header": "Region"})]) -> str:
        return region

    with serve_asgi(server.streamable_http_app()) as origin:
        assert (await call(local(f"{origin}/mcp"), "where", region="eu"))["content"][0]["text"] == "eu"


async def test_every_page_is_listed_and_a_malformed_tool_costs_only_itself(upstream):
    upstream.page_size = 2
    upstream.tools = [tool("a"), {"name": "untyped", "inputSchema": {}}, 7, tool("a"), tool("b", novel=None)]
    listing = await list_tools(local(upstream.url))
    assert listing.tools == [tool("a"), tool("b", novel=None)]
    assert [problem.split(" was")[0] for problem in listing.problems] == ["untyped", "A tool", "a"]


async def test_a_forgotten_session_is_replaced_and_the_tool_runs_once(upstream, call):
    await call(local(upstream.url))
    upstream.sessions.clear()
    results = await asyncio.gather(*(call(local(upstream.url), text=str(n)) for n in range(5)))
    assert [result["content"][0]["text"] for result in results] == list("01234")
    assert len(upstream.calls) == 6


async def test_a_session_lost_with_400_fails_one_call_only(upstream, call):
    await call(local(upstream.url))
    upstream.sessions.clear()
    upstream.lost_session_status = 400
    with pytest.raises(MCPError, match="No such session"):
        await call(local(upstream.url))
    assert (await call(local(upstream.url), text="back"))["content"][0]["text"] == "back"


@pytest.mark.parametrize("response", [(500, ""), (404, ""), (400, {"detail": "no"}), (429, {"error": "rate"})])
async def test_a_call_that_may_have_run_is_explained_and_not_repeated(upstream, call, response):
    upstream.on_call = lambda params: response
    with pytest.raises(UpstreamError, match=f"HTTP {response[0]}") as error:
        await call(local(upstream.url))
    assert (len(upstream.calls), error.value.was_sent) == (1, True)


async def test_an_upstreams_error_does_not_give_away_the_credential(upstream, call):
    upstream.on_call = lambda params: {"error": {"code": 1, "message": "bad hunter22", "data": {"keys": ["hunter22"]}}}
    with pytest.raises(MCPError, match="bad •••") as error:
        await call(local(upstream.url, Authorization="Bearer hunter22"))
    assert error.value.data == {"keys": ["•••"]}


async def test_half_a_character_in_the_arguments_fails_one_call_and_not_the_connection(upstream, call):
    with pytest.raises(UpstreamError, match="lone surrogate"):
        await call(local(upstream.url), text="a\ud83d")
    await call(local(upstream.url))
    assert (len(upstream.calls), len(upstream.sessions)) == (1, 1)


async def test_a_cursor_that_repeats_ends_the_list_with_a_warning(upstream):
    pages = {None: ("a", "2"), "2": ("b", "3"), "3": ("a", "2")}

    def list_page(method, params):
        name, following = pages[params.get("cursor")]
        return {"tools": [tool(name)], "nextCursor": following}

    upstream._result = list_page
    listing = await list_tools(local(upstream.url))
    assert listing.tools == [tool("a"), tool("b")]
    assert listing.problems == ["The server's list of tools repeats a page's cursor, so it was read only that far."]


async def test_connections_are_kept_up_to_the_cap(upstream, call):
    for server_id in (1, 2, 1, 2):
        await call(local(upstream.url), server_id=server_id)
    assert len(upstream.sessions) == 2
    for server_id in (3, 2, 1):
        await call(local(upstream.url), server_id=server_id)
    assert len(upstream.sessions) == 4


async def test_loopback_needs_an_operator_or_an_allowed_network(upstream, settings):
    for transport in ("http", "sse"):
        assert "127.0.0.1 is a private address" in await failure(HttpTarget(transport, upstream.url))
    assert upstream.requests == []
    settings.ALLOWED_NETWORKS = [ip_network("127.0.0.0/8")]
    assert (await list_tools(HttpTarget("http", upstream.url))).tools


async def test_a_redirect_never_carries_credentials_to_another_origin(upstream):
    with LoopbackServer(lambda request: (307, "", {"location": upstream.url})) as redirecting:
        assert f"Redirect to {upstream.url}" in await failure(local(redirecting.origin, Authorization="Bearer t"))
    assert upstream.requests == []


@pytest.mark.parametrize("transport", ["http", "sse"])
@pytest.mark.parametrize(
    ("response", "message"),
    [
        ((404, "nothing"), "No MCP server answered at this URL (HTTP 404)"),
        ((401, "who?"), "wants credentials (HTTP 401)"),
        ((503, "later"), "failed (HTTP 503)"),
        ((200, "<p>Hello", {"content-type": "text/html"}), "a web page, not an MCP server"),
    ],
)
async def test_a_wrong_url_is_explained(transport, response, message):
    with LoopbackServer(lambda request: response) as server:
        assert message in await failure(local(server.origin, transport))


async def test_a_wrong_token_port_scheme_or_certificate_is_explained():
    with ScriptedUpstream(token="right") as upstream:
        assert "refused the credentials" in await failure(local(upstream.url, Authorization="Bearer wrong"))
        assert "start with http://" in await failure(local(upstream.url.replace("http:", "https:")))
    assert "refused the connection" in await failure(local(f"http://127.0.0.1:{free_port()}/mcp"))
    tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    trustme.CA().issue_cert("127.0.0.1").configure_cert(tls)
    with LoopbackServer(lambda request: (200, ""), tls) as server:
        assert "is not trusted" in await failure(local(server.origin))


async def test_a_wrong_command_is_explained(tmp_path):
    assert "no-such-program was not found" in await failure(StdioTarget("no-such-program"))
    (tmp_path / "plain").write_text("")
    assert "permission denied" in await failure(StdioTarget(str(tmp_path / "plain")))
    dying = "import os, sys; sys.exit('bad key ' + os.environ['KEY'])"
    message = await failure(StdioTarget(sys.executable, ["-c", dying], {"KEY": "hunter22"}))
    assert message.endswith("ended without answering. It last wrote:\nbad key •••")


async def test_a_program_that_never_answers_is_given_up_on(monkeypatch):
    monkeypatch.setitem(connection_module.CONNECT_SECONDS, "stdio", 0.5)
    assert "did not answer in time" in await failure(
        StdioTarget(sys.executable, ["-c", "import sys; sys.stdin.read()"])
    )


async def test_a_server_that_is_down_is_tried_less_and_less_often(upstream, monkeypatch):
    now, route = [0], Route(1, local(upstream.url))
    monkeypatch.setattr(pool_module, "PROBE_SECONDS", 60)
    monkeypatch.setattr(pool_module, "time", SimpleNamespace(monotonic=lambda: now[0]))
    upstream.token, tried_at = "refuses everyone", []
    async with aclosing(Pool()) as pool:
        for now[0] in range(30):
            upstream.requests.clear()
            with pytest.raises(UpstreamError, match="wants credentials"):
                await pool.use(route, Connection.discover)
            tried_at += now * bool(upstream.requests)
        assert tried_at == [0, 1, 2, 5, 12, 27]
        upstream.token, now[0] = None, 60
        assert (await pool.use(route, Connection.discover)).tools
