"""What an endpoint tells an app's page about other tools, and what it enforces when that page calls them."""

import json
import re

import pytest
from mcp.shared.exceptions import MCPError

from studio.actions import curation, endpoints
from studio.actions.acceptance import mark_tool
from studio.actions.apps import create_app_with_view
from studio.actions.discovery import record_listing
from studio.actions.servers import remove_server, set_paused
from studio.gateway.gaps import gaps_on
from studio.gateway.revisions import STUDIO_KEY
from studio.gateway.snapshot import load_snapshot
from studio.models import Tool
from studio.queries.reviews import waiting_in
from studio.upstream.listing import Listing
from tests.support.clients import mcp_client
from tests.support.jobs import work
from tests.support.specs import titled
from tests.support.upstreams import ScriptedUpstream
from tests.support.upstreams import tool as definition
from tests.support.waiting import wait_until

AS_QUERY = {"meta": {STUDIO_KEY: {"purpose": "query"}}}
over_http = pytest.mark.django_db(transaction=True)

OTHERS = [definition("note"), definition("count", annotations={"readOnlyHint": True})]


def search(*names, is_read_only=True, required=()):
    properties = {name: {"type": "string"} for name in names or ("q", "shop", "debug")}
    schema = {"type": "object", "properties": properties, "required": list(required)}
    return definition("search", inputSchema=schema, annotations={"readOnlyHint": is_read_only})


@pytest.fixture
def upstream():
    with ScriptedUpstream([search(), *OTHERS]) as scripted:
        yield scripted


@pytest.fixture
def app(team, people, server, approve):
    query = {"type": "query", "tool": "shop/search", "arguments": {"q": "tea", "shop": "eu"}}
    form = {"type": "form", "label": "Save", "tool": "shop/note", "fields": ["text"]}
    version = create_app_with_view(
        people.editor,
        team,
        "desk",
        "The desk.",
        titled("Desk", type="grid", children=[query, form, {"type": "query", "tool": "shop/count"}]),
    )
    work()
    return approve(version).tool


@pytest.fixture
def curate(people, endpoint):
    return lambda tool, **wanted: curation.curate_tool(people.reviewer, endpoint.entries.get(tool__name=tool), **wanted)


def page():
    """The URI of the app's page and the tools that the page may call, or None if the app is not listed."""
    for uri, (name, built) in load_snapshot("acme/default").linked.items():
        if name == "desk":
            return uri, json.loads(re.search(r'id="config">(.*?)</script>', built.html)[1])["tools"]
    return None


@over_http
def test_an_app_calls_nothing_and_its_queries_get_curation_and_scopes(
    app, upstream, curate, people, endpoint, url, token
):
    curate("search", name="find", fixed_arguments={"shop": "uk"}, hidden_arguments=["debug"], visibility="app")
    with mcp_client(url, endpoints.create_token(people.owner, endpoint, "Reader", is_read_only=True)) as reader:
        tools = reader.tools()
        assert (list(tools), tools["desk"].annotations.read_only_hint) == (["find", "count", "desk"], True)
        assert (tools["find"].meta["ui"]["visibility"], tools["find"].meta["openai/widgetAccessible"]) == (
            ["app"],
            True,
        )
        assert ("opens an app" in reader.text_of("desk"), "Desk" in reader.view("desk"), upstream.requests) == (
            True,
            True,
            [],
        )
        for name in ("find", "search"):  # A cached page has the former name.
            assert not reader.call_tool(name, {"q": "tea", "shop": "eu", "debug": "yes"}, **AS_QUERY).is_error
        with pytest.raises(MCPError, match="only read-only tools"):
            reader.call_tool("note", {"text": "Hello"})
    assert [(call["name"], call["arguments"]) for call in upstream.calls] == [
        ("search", {"q": "tea", "shop": "uk"})
    ] * 2
    assert STUDIO_KEY not in str(upstream.calls)


@over_http
def test_a_cached_page_cannot_query_a_tool_that_is_no_longer_read_only(
    app, server, upstream, people, endpoint, url, token
):
    with mcp_client(url, token) as client:
        cached = client.view_uri("desk")
        record_listing(server, Listing([search(is_read_only=False), *OTHERS]))
        wait_until(lambda: client.view_uri("desk") != cached)
        for purpose in ("query", "page"):
            refused = client.call_tool("search", {"q": "tea"}, meta={STUDIO_KEY: {"purpose": purpose}})
            assert (refused.is_error, "no longer read-only" in refused.content[0].text) == (True, True)
        assert client.read_resource(cached).contents[0].text == client.view("desk")
        assert not client.call_tool("search", {"q": "tea"}).is_error
        curation.exclude_tools(people.reviewer, endpoint, server.tools.all())
        wait_until(lambda: list(client.tools()) == ["desk"])
        with pytest.raises(MCPError, match="no tool search"):
            client.call_tool("search", {"q": "tea"}, **AS_QUERY)
    assert len(upstream.calls) == 1


def test_the_page_knows_each_tool_as_the_endpoint_publishes_it_and_gets_a_new_uri(app, curate, people, server):
    uris = {page()[0]}

    def link():
        uri, tools = page()
        assert uri not in uris
        uris.add(uri)
        return tools.get("shop/search")

    curate("search", name="find")
    assert link()["name"] == "find"
    curate("search", fixed_arguments={"shop": "secret-shop"})
    assert list(link()["inputSchema"]["properties"]) == ["q"]
    assert "secret-shop" not in str(page())
    mark_tool(people.reviewer, server.tools.get(name="search"), Tool.Mark.WRITING)
    assert link()["readOnly"] is False
    curate("search", visibility="model")
    assert link() is None


def test_the_page_has_no_value_for_an_argument_that_the_endpoint_sets(app, curate):
    def arguments():
        [html] = (built.html for name, built in load_snapshot("acme/default").linked.values() if name == "desk")
        return json.loads(re.search(r'id="config">(.*?)</script>', html)[1])["spec"]["root"]["children"][0]["arguments"]

    assert arguments() == {"q": "tea", "shop": "eu"}
    curate("search", fixed_arguments={"shop": "uk"})
    assert arguments() == {"q": "tea"}


def test_the_endpoint_names_what_an_app_lacks(app, curate, people, endpoint, server, client):
    def gaps():
        return [str(gap).removeprefix("The app desk needs shop/") for gap in gaps_on(endpoint)]

    curate("search", visibility="app", fixed_arguments={"shop": "eu"}, hidden_arguments=["debug"])
    assert gaps() == []
    curate("search", fixed_arguments={"shop": "uk"})
    curate("note", visibility="model")
    assert gaps() == [
        "note, which only the model may call here.",
        "search, but this endpoint ignores what the view sends for shop.",
    ]
    curation.exclude_tools(people.reviewer, endpoint, server.tools.filter(name="note"))
    client.force_login(people.reviewer)
    for path in (endpoint.get_absolute_url(), f"{endpoint.get_absolute_url()}tools/", app.get_absolute_url()):
        assert "The app desk needs shop/note, which this endpoint does not include." in client.get(path).text
    set_paused(people.owner, server, paused=True)
    assert gaps()[1] == "note, but Shop is paused."
    remove_server(people.owner, server)
    assert gaps()[1] == "note, which none of the team's servers has."


@pytest.mark.parametrize(
    "changed",
    [[search(is_read_only=False)], [search("q", "shop", "key", required=["key"])], [], "marked"],
    ids=["hint", "new required argument", "removed", "a reviewer's mark"],
)
def test_drift_in_a_queried_tool_takes_the_app_away_until_it_fits_again(app, server, people, team, accept, changed):
    def change(tools, mark):
        if changed == "marked":
            mark_tool(people.reviewer, server.tools.get(name="search"), mark)
        else:
            record_listing(server, Listing([*tools, *OTHERS]))
        work()

    change(changed, Tool.Mark.WRITING)
    [repair] = waiting_in(team)
    assert (page(), repair.source, "shop/search" in str(repair.spec)) == (None, "repair", False)
    assert "has no version to show" in load_snapshot("acme/default").view_at("ui://desk").page.html
    change([search()], Tool.Mark.NONE)
    assert (page()[1]["shop/search"]["readOnly"], list(waiting_in(team))) == (True, [])
