"""What passes between a caller and a real upstream besides calls and results."""

import asyncio
import shlex
import threading
from concurrent.futures import ThreadPoolExecutor

import anyio
import pytest
from mcp.server.mcpserver import Context, MCPServer
from mcp.shared.exceptions import MCPError
from mcp_types import (
    ElicitRequest,
    ElicitRequestFormParams,
    ElicitResult,
    InputRequiredResult,
)
from starlette.responses import JSONResponse

from studio.actions import curation, endpoints, servers
from studio.actions.cache import invalidate
from studio.models import CallRecord
from studio.upstream import pool
from studio.upstream.oauth import try_out
from studio.upstream.target import HttpTarget, StdioTarget, parse_command
from tests.support import needs
from tests.support.clients import MODES, mcp_client
from tests.support.upstreams import serve_asgi, text
from tests.support.waiting import wait_until

pytestmark = [
    pytest.mark.django_db(transaction=True),
    pytest.mark.filterwarnings("ignore::mcp.MCPDeprecationWarning"),
    pytest.mark.slow,
]

OLD, NEW = MODES
NAME = {"type": "object", "properties": {"name": {"type": "string"}}}


def answering(name):
    async def answer(context, params):
        return ElicitResult(action="accept", content={"name": name})

    return answer


def collecting(heard):
    async def hear(message):
        heard.append(message)

    return hear


@pytest.fixture
def add(people, team):
    return lambda target, name="Shop": servers.add_server(people.operator, team, name, *asyncio.run(try_out(target)))


@pytest.fixture
def modern(add):
    """A server that knows no handshake. The event is set once its `hang` is cancelled."""
    server, cancelled = MCPServer("modern"), threading.Event()

    @server.tool()
    async def greet(ctx: Context) -> str | InputRequiredResult:
        if answer := (ctx.input_responses or {}).get("who"):
            return f"Hello, {answer.content['name']}"
        question = ElicitRequest(params=ElicitRequestFormParams(message="Who?", requested_schema=NAME))
        return InputRequiredResult(input_requests={"who": question})

    @server.tool()
    async def talk(word: str, ctx: Context) -> str:
        await ctx.info(word)
        await anyio.sleep(0.1)
        return word

    @server.tool()
    async def touch(ctx: Context) -> str:
        await ctx.notify_resource_updated("note://1")
        return "done"

    @server.tool()
    async def hang() -> str:
        try:
            await anyio.sleep_forever()
        finally:
            cancelled.set()

    server.resource("note://1", name="note")(lambda: "A note")
    server.resource("order://{number}", name="order")(lambda number: f"Order {number}")
    server.resource("ui://shop/page", name="page")(lambda: "Unreviewed")
    server.prompt("brief")(lambda topic: f"About {topic}")
    app = server.streamable_http_app()

    async def without_handshake(scope, receive, send):
        if scope["type"] == "http" and dict(scope["headers"]).get(b"mcp-protocol-version") != NEW.encode():
            error = {"code": -32022, "message": "No", "data": {"supported": [NEW], "requested": OLD}}
            return await JSONResponse({"jsonrpc": "2.0", "id": None, "error": error}, 400)(scope, receive, send)
        return await app(scope, receive, send)

    with serve_asgi(without_handshake) as origin:
        add(HttpTarget("http", f"{origin}/mcp", allow_private=True))
        yield cancelled


def test_resources_and_prompts_pass_while_their_server_is_shared(modern, people, endpoint, connect):
    with connect() as client:
        assert [str(each.uri) for each in client.list_resources().resources if "genui" not in str(each.uri)] == [
            "note://1"
        ]
        assert client.list_resource_templates().resource_templates[0].uri_template == "order://{number}"
        assert client.read_resource("order://7").contents[0].text == "Order 7"
        assert client.get_prompt("brief", {"topic": "tea"}).messages[0].content.text == "About tea"
        with pytest.raises(MCPError, match="no resource"):
            client.read_resource("ui://shop/page")
        curation.share_servers(people.reviewer, endpoint, [])
        wait_until(lambda: not client.list_prompts().prompts)
        with pytest.raises(MCPError, match="no resource"):
            client.read_resource("note://1")


def test_a_2026_servers_question_and_log_reach_only_their_own_caller(modern, connect):
    def converse(name):
        logs = []
        with connect(
            elicitation_callback=answering(name), logging_callback=collecting(logs), log_level="info"
        ) as client:
            if client.client.protocol_version == OLD:
                client.set_logging_level("info")
            said = [client.text_of("greet"), client.text_of("talk", word=name)]
        return said, [log.data for log in logs]

    with ThreadPoolExecutor(3) as callers:
        assert list(callers.map(converse, "abc")) == [([f"Hello, {name}", name], [name]) for name in "abc"]


def test_a_question_that_cannot_cross_gives_a_clear_error(modern, url, token):
    with mcp_client(url, token, OLD) as client:
        assert "asked for elicitation in the middle of the request, which this client does not" in client.text_of(
            "greet"
        )


def test_a_handshake_servers_question_reaches_its_session_and_is_explained_to_a_2026_client(
    add, people, endpoint, url, token
):
    asking = """
from mcp.server.fastmcp import Context, FastMCP
server = FastMCP("old")
@server.tool()
async def greet(ctx: Context) -> str:
    return (await ctx.session.elicit("Who?", {"type": "object", "properties": {}})).content["name"]
server.run()
"""
    add(StdioTarget(str(needs.peer("old-sdk/bin/python")), ["-c", asking]))

    tokens = {"a": token, "b": endpoints.create_token(people.owner, endpoint, "Other")}

    def greet(name):
        with mcp_client(url, tokens[name], OLD, elicitation_callback=answering(name)) as client:
            return client.text_of("greet")

    with ThreadPoolExecutor(2) as callers:
        assert list(callers.map(greet, "ab")) == ["a", "b"]
    with mcp_client(url, token, NEW, elicitation_callback=answering("c")) as client:
        assert "Connect with a handshake revision" in client.text_of("greet")


def test_a_real_server_on_the_1x_sdk_has_its_tools_resources_and_prompts_served(add, connect, tmp_path):
    add(
        parse_command(shlex.join([str(needs.peer("old-sdk/bin/mcp-server-sqlite")), "--db-path", str(tmp_path / "db")]))
    )
    with connect() as client:
        assert "42" in client.text_of("read_query", query="SELECT 42 AS answer")
        assert client.read_resource("memo://insights").contents[0].text
        assert "tea" in client.get_prompt("mcp-demo", {"topic": "tea"}).messages[0].content.text


def test_an_anonymous_listener_holds_no_connection_of_its_own(modern, people, endpoint, url):
    endpoints.configure_endpoint(people.owner, endpoint, access="open")
    with mcp_client(url) as client, client.list_changes(resource_subscriptions=["note://1"]) as heard:
        assert {owner for _, _, owner, _ in list(pool.pool._connections)} == {""}
        wait_until(lambda: client.call_tool("touch") and heard)


def test_resource_updates_reach_subscribers_of_both_kinds_and_nobody_else(modern, url, token):
    subscriber, bystander = [], []
    with (
        mcp_client(url, token, OLD, message_handler=collecting(subscriber)) as old,
        mcp_client(url, token, OLD, message_handler=collecting(bystander)),
        mcp_client(url, token, NEW) as new,
        new.list_changes(resource_subscriptions=["note://1"]) as heard,
    ):
        old.subscribe_resource("note://1")
        wait_until(lambda: new.call_tool("touch") and heard and subscriber)
    assert (heard[0].uri, str(subscriber[0].params.uri), bystander) == ("note://1", "note://1", [])


def test_a_handshake_client_is_told_of_list_changes(tool, people, url, token):
    heard = []
    with mcp_client(url, token, OLD, message_handler=collecting(heard)):
        # Until its stream has opened, which nothing here can see, a change goes unheard.
        wait_until(lambda: invalidate(people.owner, tool) == 0 and len({each.method for each in heard}) == 2)
    assert {each.method for each in heard} == {
        "notifications/tools/list_changed",
        "notifications/resources/list_changed",
    }


def test_a_cancelled_call_is_cancelled_upstream_and_recorded(modern, connect):
    with connect() as client:
        client.call_tool("talk", {"word": "warm"})
        with pytest.raises(MCPError, match=r"(?i)timed out"):
            client.call_tool("hang", read_timeout_seconds=2)
        wait_until(modern.is_set)
    wait_until(lambda: CallRecord.objects.filter(tool="hang", outcome="cancelled").exists())


def test_a_server_gets_its_time_and_its_share_of_calls(server, upstream, people, url, token, monkeypatch):
    monkeypatch.setattr(pool, "QUEUE_SECONDS", 0.1)
    servers.set_call_limits(people.editor, server, is_stateful=False, timeout_seconds=5, concurrency=1)
    upstream.on_call = lambda params: threading.Event().wait(8) or text("Late")
    with mcp_client(url, token) as client, ThreadPoolExecutor() as callers:
        slow = callers.submit(client.text_of, "echo")
        wait_until(lambda: upstream.calls)
        assert "at its limit of 1 at once" in client.text_of("echo")
        assert "did not answer in time" in slow.result()
    assert len(upstream.calls) == 1


def test_activity_says_who_called_what_and_keeps_no_data(server, upstream, people, browse, url, token):
    with mcp_client(url, token) as client:
        client.call_tool("echo", {"text": "private"})
        upstream.on_call = lambda params: text("private") | {"isError": True}
        client.call_tool("echo")
        upstream.on_call = lambda params: (500, "")
        client.call_tool("echo")
    wait_until(lambda: CallRecord.objects.count() == 3)
    calls = CallRecord.objects.order_by("pk")
    assert list(calls.values_list("caller", "outcome")) == [("Token Test", each) for each in ("ok", "error", "failed")]
    assert "private" not in str(list(calls.values()))
    owners, viewers = (
        browse(user).get("/t/acme/endpoints/default/activity/").text for user in (people.owner, people.viewer)
    )
    assert ('fault">2<' in viewers, "Token Test" in owners, "Token Test" in viewers) == (True, True, False)
