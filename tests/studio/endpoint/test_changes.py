"""What a client sees when tools, views and servers change."""

import json

import pytest
from mcp.server.mcpserver import Context, MCPServer
from mcp.shared.exceptions import MCPError

from studio.actions import servers
from studio.actions.cache import invalidate
from studio.actions.samples import capture_sample
from studio.models import Job, Sample
from studio.upstream.listing import Listing
from studio.upstream.target import HttpTarget
from tests.support.clients import mcp_client
from tests.support.shop import READ_ONLY
from tests.support.upstreams import ScriptedUpstream, serve_asgi, text
from tests.support.waiting import wait_until

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.slow]


@pytest.mark.database_engine
def test_a_listening_client_is_told_of_an_invalidation_and_finds_a_new_uri(people, tool, url, token):
    with mcp_client(url, token) as client, client.list_changes() as heard:
        before = client.view_uri("echo")
        invalidate(people.owner, tool)
        wait_until(lambda: len(heard) == 2, "both list changes")
        assert client.view_uri("echo") != before
        assert client.read_resource(before).contents[0].text == client.view("echo")


def test_a_paused_or_removed_servers_tools_go_but_their_views_stay_readable(people, server, upstream, connect):
    with connect() as client:
        uri = client.view_uri("echo")
        servers.set_paused(people.editor, server, paused=True)
        wait_until(lambda: not client.tools())
        with pytest.raises(MCPError, match="paused or removed"):
            client.call_tool("echo", {})
        servers.set_paused(people.editor, server, paused=False)
        wait_until(client.tools)
        servers.remove_server(people.owner, server)
        wait_until(lambda: not client.tools())
        assert client.read_resource(uri).contents[0].text
    assert upstream.calls == []


def test_an_upstreams_notification_brings_its_new_tool(people, team, connect, accept):
    shop = MCPServer("shop")

    @shop.tool()
    async def grow(ctx: Context) -> str:
        if "grown" not in {tool.name for tool in await shop.list_tools()}:
            shop.add_tool(lambda: "here", "grown", annotations=READ_ONLY)
        await ctx.notify_tools_changed()
        return "done"

    with serve_asgi(shop.streamable_http_app()) as origin, connect() as client:
        server = servers.add_server(people.operator, team, "Shop", HttpTarget("http", f"{origin}/mcp"))
        wait_until(client.tools)
        # Until the studio's subscription has opened, which nothing here can see, a notification goes unheard.
        wait_until(lambda: client.call_tool("grow", {}) and server.tools.filter(name="grown"), "the new tool")
        assert "grown" not in client.tools()
        accept(server)
        wait_until(lambda: "grown" in client.tools(), "the accepted tool")
        wait_until(lambda: not Job.objects.filter(kind="discover", status__in=Job.OPEN), "the refreshes to end")


def test_live_calls_are_kept_only_once_an_owner_opts_in_and_then_redacted(people, team, connect):
    with ScriptedUpstream(token="upstream-secret") as shop, connect() as client:
        target = HttpTarget("http", shop.url, {"Authorization": "Bearer upstream-secret"})
        server = servers.add_server(people.operator, team, "Shop", target, Listing(shop.tools))
        wait_until(client.tools)
        client.call_tool("echo", {"text": "Before"})
        servers.set_capturing(people.owner, server, capturing=True)
        said = "Porto ada@acme.test upstream-secret"
        wait_until(lambda: client.call_tool("echo", {"text": said}).content[0].text == said and Sample.objects.exists())
    [kept] = [json.dumps([sample.arguments, sample.result]) for sample in Sample.objects.all()]
    assert [word in kept for word in said.split()] == [True, False, False]


@pytest.mark.database_engine
def test_capturing_is_bounded(people, tool):
    servers.set_capturing(people.owner, tool.server, capturing=True)
    for said in ["x" * 100_001, "a", "a", "b", "c", "d"]:
        capture_sample(tool, {}, text(said))
    assert [sample.result for sample in tool.samples.order_by("pk")] == [text(said) for said in "abc"]
