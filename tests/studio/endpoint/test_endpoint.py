import gc
import threading
import weakref
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import OperationalError
from mcp.server.apps import APP_MIME_TYPE
from mcp.server.mcpserver import Context, MCPServer
from mcp.shared.exceptions import MCPError

from studio.actions import endpoints, servers
from studio.actions.discovery import record_listing
from studio.config import asgi
from studio.gateway import snapshot_cache
from studio.models import Endpoint, Team
from studio.upstream.listing import Listing
from studio.upstream.target import HttpTarget
from tests.support.clients import answer_in, post
from tests.support.raw_upstream import NEW, RawUpstream
from tests.support.upstreams import ScriptedUpstream, serve_asgi, text
from tests.support.upstreams import tool as definition
from tests.support.waiting import wait_until

pytestmark = pytest.mark.django_db(transaction=True)


def test_a_tool_links_a_view_that_can_be_read_and_nothing_runs(server, upstream, connect):
    with connect() as client:
        meta = client.tools()["echo"].meta
        [listed] = client.list_resources().resources
        [read] = client.read_resource(meta["ui"]["resourceUri"]).contents
        assert "io.modelcontextprotocol/ui" in client.client.server_capabilities.extensions
    assert meta["ui/resourceUri"] == meta["ui"]["resourceUri"] == str(listed.uri)
    assert (read.mime_type, read.meta) == (APP_MIME_TYPE, listed.meta)
    assert read.text.startswith("<!doctype html>")
    assert upstream.requests == []


def test_only_approved_versions_are_served_and_old_uris_stay_readable(tool, edit, approve, connect):
    with connect() as client:
        uris = [client.view_uri("echo")]
        for title in ("First look", "Second look"):
            version = edit(tool, title)
            edit(tool, "Unreviewed")
            approve(version)
            wait_until(lambda title=title: title in client.view("echo"), title)
            uris.append(client.view_uri("echo"))
        assert len(set(uris)) == 3
        for uri in [*uris, "ui://echo"]:
            assert "Second look" in client.read_resource(uri).contents[0].text


def test_the_latest_policy_serves_drafts(tool, edit, people, endpoint, connect):
    edit(tool, "Unreviewed")
    with connect() as client:
        assert "Unreviewed" not in client.view("echo")
        endpoints.configure_endpoint(people.owner, endpoint, policy=Endpoint.Policy.LATEST, street_tiles=False)
        wait_until(lambda: "Unreviewed" in client.view("echo"))


def test_street_tiles_are_declared_only_when_switched_on(tool, people, endpoint, connect):
    with connect() as client:

        def declared():
            return client.read_resource("ui://echo").contents[0].meta["ui"].get("csp")

        assert declared() is None
        endpoints.configure_endpoint(people.owner, endpoint, policy=Endpoint.Policy.APPROVED, street_tiles=True)
        assert wait_until(declared) == {"resourceDomains": ["https://tile.openstreetmap.org"]}


def test_a_removed_tool_is_refused_but_its_view_is_still_read(server, upstream, connect):
    with connect() as client:
        uri = client.view_uri("echo")
        record_listing(server, Listing([]))
        wait_until(lambda: not client.tools())
        assert client.read_resource(uri).contents[0].text
        with pytest.raises(MCPError, match="no tool echo"):
            client.call_tool("echo")
    assert upstream.calls == []


def test_definitions_arguments_and_results_pass_unchanged(register, upstream, url, token):
    upstream.tools = [definition("echo", novel={"a": None}, _meta={"example.com/owner": "billing"})]
    register(upstream)
    result = {"content": [{"type": "hologram"}], "structuredContent": {"id": 2**63 + 1, "gap": None}, "_meta": {"k": 1}}
    upstream.on_call = lambda params: result
    call = {"name": "echo", "arguments": {"id": 2**63 + 1, "gap": None}, "_meta": {"example.com/trace": "t"}}

    [listed] = answer_in(post(url, token))["result"]["tools"]
    assert listed | {"_meta": {"example.com/owner": listed["_meta"]["example.com/owner"]}} == upstream.tools[0]
    assert answer_in(post(f"{url}?v=2", token, "tools/call", call))["result"] == result
    assert upstream.calls == [call]
    assert not any(request.headers["authorization"] for request in upstream.requests)


def test_a_large_integer_that_a_view_sent_as_digits_arrives_as_the_schema_wants(register, upstream, connect):
    nullable = {"anyOf": [{"type": "integer"}, {"type": "null"}]}
    properties = {"id": nullable, "small": nullable, "either": {"type": ["integer", "string"]}, "odd": {"anyOf": 1}}
    upstream.tools = [definition("echo", inputSchema={"type": "object", "properties": properties})]
    register(upstream)
    sent = {"id": "9007199254740993", "small": "7", "either": "9007199254740993", "odd": "9007199254740993"}
    with connect() as client:
        client.call_tool("echo", sent)
    assert upstream.calls[0]["arguments"] == sent | {"id": 9007199254740993}


def test_an_upstreams_own_error_is_relayed(server, upstream, connect):
    upstream.on_call = lambda params: {"error": {"code": -32602, "message": "text is too long", "data": {"most": 3}}}
    with connect() as client, pytest.raises(MCPError, match="text is too long") as error:
        client.call_tool("echo")
    assert (error.value.code, error.value.data) == (-32602, {"most": 3})


def test_a_2026_upstream_and_its_progress_reach_both_kinds_of_client(team, people, connect):
    modern = MCPServer("modern")

    @modern.tool()
    async def count(ctx: Context) -> int:
        await ctx.report_progress(1, 2)
        return 2

    seen = []

    async def on_progress(progress, total, message):
        seen.append((progress, total))

    with serve_asgi(modern.streamable_http_app()) as upstream_origin:
        target = HttpTarget("http", f"{upstream_origin}/mcp")
        servers.add_server(people.operator, team, "Modern", target)  # A job of the web process discovers it.
        with connect() as client:
            wait_until(client.tools, "discovery")
            assert client.call_tool("count", progress_callback=on_progress).structured_content == {"result": 2}
    assert seen == [(1, 2)]


def test_each_name_reaches_its_own_server_and_one_that_is_down_fails_alone(server, register, edit, approve, connect):
    with ScriptedUpstream() as bank:
        bank.on_call = lambda params: text(f"bank ran {params['name']}")
        register(bank, "Bank")
        approve(edit(server.tools.get(), "Linked", type="button", label="Ask the bank", tool="bank/echo"))
        with connect() as client:
            assert client.call_tool("bank_echo").content[0].text == "bank ran echo"
            assert '"bank/echo":{"name":"bank_echo"' in client.view("echo")
    with connect() as client:
        failed = client.call_tool("bank_echo")
        assert failed.is_error
        assert "The call to Bank failed" in failed.content[0].text
        assert client.view("bank_echo")
        assert client.call_tool("echo", {"text": "up"}).content[0].text == "up"


def test_callers_with_the_same_request_id_get_their_own_answers(server, url, token):
    def echo(value):
        return answer_in(post(url, token, "tools/call", {"name": "echo", "arguments": {"text": value}}))["result"]

    with ThreadPoolExecutor(10) as callers:
        assert list(callers.map(echo, map(str, range(30)))) == [text(str(n)) for n in range(30)]


def test_an_upstreams_own_views_and_widgets_are_served_only_once_trusted(register, upstream, people, connect, accept):
    def publish(uri):
        upstream.tools = [definition("echo", _meta={"ui": {"resourceUri": uri}, "openai/outputTemplate": uri})]
        upstream.resources = {uri: {"uri": uri, "mimeType": APP_MIME_TYPE, "text": f"own view at {uri}"}}

    publish(first := "ui://shop/1.html")
    widget = {"type": "resource", "resource": {"uri": "ui://widget", "mimeType": "text/html", "text": "<p>Hi"}}
    upstream.on_call = lambda params: {"content": [widget]}
    server = register(upstream)
    with connect() as client:
        assert first != client.view_uri("echo") == client.tools()["echo"].meta["openai/outputTemplate"]
        assert "own view at" not in client.read_resource(first).contents[0].text
        assert "not trusted" in client.call_tool("echo").content[0].text

        servers.set_trusted(people.reviewer, server, trusted=True)
        wait_until(lambda: client.view("echo") == f"own view at {first}")
        assert client.call_tool("echo").content[0].resource.text == "<p>Hi"

        publish(second := "ui://shop/2.html")
        servers.request_discovery(people.editor, server)
        wait_until(lambda: server.tools.get().definition == upstream.tools[0], "the refresh")
        accept(server)
        wait_until(lambda: client.view_uri("echo") == second)
        assert client.read_resource(first).contents[0].text == f"own view at {second}"
    assert len(upstream.sessions) == 3  # After the refresh, which has its own, the token connected anew.


def test_a_token_opens_one_endpoint_until_it_is_revoked(url, token, people, endpoint):
    rivals = endpoints.create_token(people.outsider, Team.objects.get(name="Rival").endpoints.get(), "Theirs")
    assert post(url).headers["www-authenticate"] == "Bearer"
    assert [post(url, given).status_code for given in (None, "guess", rivals, token)] == [401, 401, 401, 200]
    assert post(url, endpoints.create_token(people.owner, endpoint, "Brand new")).status_code == 200
    assert token not in str(list(endpoint.tokens.values()))
    endpoints.revoke_token(people.owner, endpoint.tokens.get(name="Test"))
    wait_until(lambda: post(url, token).status_code == 401)


def test_another_teams_view_cannot_be_read(register, upstream, people, connect):
    theirs = register(upstream, team=Team.objects.get(name="Rival")).tools.get()
    with connect() as client:
        assert client.tools() == {}
        with pytest.raises(MCPError, match="no resource"):
            client.read_resource(f"ui://genui/{theirs.uid.hex}/0.html")


def test_foreign_hosts_origins_and_addresses_are_refused(url, token):
    assert post(url, token, origin="https://elsewhere.test").status_code == 403
    assert post(url, token, host="elsewhere.test").status_code == 421
    assert post(url + "-not", token).status_code == 404
    assert answer_in(post(url, token, "tools/call", {"name": 7}))["error"]["code"] == -32602


def test_an_open_endpoint_is_not_open_through_a_proxy(url, people, endpoint):
    endpoints.configure_endpoint(people.operator, endpoint, access="loopback")
    assert post(url).status_code == 200
    assert post(url, **{"x-forwarded-for": "203.0.113.9"}).status_code == 401


def test_a_warm_endpoint_reads_nothing_and_outlives_the_database(server, url, token, monkeypatch):
    monkeypatch.setattr(snapshot_cache.SnapshotCache, "mark_changed", lambda *_: None)  # Those from setting up.
    reads = []

    def database_is_down(address):
        reads.append(address)
        raise OperationalError

    def is_warm():
        post(url, token)
        with monkeypatch.context() as patch:
            patch.setattr(snapshot_cache, "load_snapshot", database_is_down)
            reads.clear()
            assert answer_in(post(url, token, "tools/call", {"name": "echo"}))["result"] == text("ran")
        return not reads

    wait_until(is_warm)
    monkeypatch.setattr(snapshot_cache, "load_snapshot", database_is_down)
    monkeypatch.setattr(snapshot_cache, "MAX_AGE_SECONDS", 0)
    # The first request may share a read that began before the database went down.
    wait_until(lambda: answer_in(post(url, token))["result"]["tools"] and reads, "an answer despite a failed read")
    assert post(url + "-cold", token).status_code == 503


def test_nobody_is_admitted_while_a_known_change_cannot_be_read(people, endpoint, server, url, token, monkeypatch):
    def database_is_down(address):
        raise OperationalError

    kept = endpoints.create_token(people.owner, endpoint, "Kept")
    assert post(url, token).is_success
    with monkeypatch.context() as patch:
        patch.setattr(snapshot_cache, "load_snapshot", database_is_down)
        endpoints.revoke_token(people.owner, endpoint.tokens.get(name="Test"))
        wait_until(lambda: post(url, token).status_code == 503, "the change to be known")
        assert [post(url, each).status_code for each in (token, kept, token)] == [503] * 3
    assert [post(url, each).status_code for each in (token, kept)] == [401, 200]


def test_a_database_that_hangs_does_not_stall_a_warm_endpoint(server, url, token, monkeypatch):
    is_back, answered = threading.Event(), []
    loaded = snapshot_cache.load_snapshot
    monkeypatch.setattr(snapshot_cache.SnapshotCache, "mark_changed", lambda *_: None)
    monkeypatch.setattr(snapshot_cache.SnapshotCache, "_has_changed_since", lambda *_: False)
    post(url, token)
    monkeypatch.setattr(snapshot_cache, "load_snapshot", lambda at: answered.append(is_back.wait(60)) or loaded(at))
    monkeypatch.setattr(snapshot_cache, "MAX_AGE_SECONDS", 0)
    try:
        assert answer_in(post(url, token))["result"]["tools"]
        assert answered == []
    finally:
        is_back.set()


def test_the_connection_that_a_call_opened_does_not_keep_its_snapshot(register, url, token, endpoint):
    with RawUpstream(NEW) as upstream:
        register(upstream)
        assert "hello" in post(url, token, "tools/call", {"name": "echo", "arguments": {"text": "hello"}}).text
        first = weakref.ref(asgi.snapshots._entries[endpoint.address].snapshot)
        asgi.snapshots.mark_changed(endpoint.team_id)
        post(url, token)
        gc.collect()
        assert first() is None
