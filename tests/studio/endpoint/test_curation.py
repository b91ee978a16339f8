import pytest
from mcp.server.apps import APP_MIME_TYPE
from mcp.shared.exceptions import MCPError

from studio.actions import curation, endpoints, reviews, servers
from studio.actions.discovery import record_listing
from studio.actions.errors import RefusedError
from studio.actions.naming import VALID_TOOL_NAME
from studio.models import Tool
from studio.upstream.listing import Listing
from tests.support.clients import mcp_client
from tests.support.upstreams import ScriptedUpstream, text
from tests.support.upstreams import tool as definition
from tests.support.waiting import wait_until

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.slow]

SEARCH = {
    "type": "object",
    "properties": {name: {"type": "string"} for name in ("q", "shop", "debug")},
    "required": ["q", "shop"],
}


@pytest.fixture
def client(url, token):
    with mcp_client(url, token) as connected:
        yield connected


@pytest.fixture
def curate(people, endpoint):
    return lambda **wanted: curation.curate_tool(people.reviewer, endpoint.entries.first(), **wanted)


def test_curation_shapes_the_listing_and_the_call_and_outlasts_a_refresh(register, upstream, curate, accept, client):
    upstream.tools = [definition("search", inputSchema=SEARCH)]
    server = register(upstream)
    before = wait_until(client.tools) and client.view_uri("search")
    curate(
        name="find", description="Finds.", fixed_arguments={"shop": "eu"}, hidden_arguments=["debug"], visibility="app"
    )
    record_listing(server, Listing([definition("search", inputSchema=SEARCH, title="New")]))
    accept(server)
    found = wait_until(lambda: (tool := client.tools().get("find")) and tool.title == "New" and tool)
    assert (found.description, found.meta["ui"]["visibility"]) == ("Finds.", ["app"])
    assert found.input_schema == SEARCH | {"properties": {"q": {"type": "string"}}, "required": ["q"]}
    client.call_tool("find", {"q": "a", "shop": "us", "debug": "yes"})
    assert [(call["name"], call["arguments"]) for call in upstream.calls] == [("search", {"q": "a", "shop": "eu"})]
    assert {client.read_resource(uri).contents[0].text for uri in (before, "ui://search")} == {client.view("find")}


def test_a_former_name_reaches_its_tool_until_another_tool_has_had_it(register, upstream, people, endpoint, client):
    upstream.tools, upstream.on_call = [definition("a"), definition("b")], lambda params: text(params["name"])
    register(upstream)

    def rename(tool, name):
        curation.curate_tool(people.reviewer, endpoint.entries.get(tool__name=tool), name=name)
        wait_until(lambda: name in client.tools())

    rename("a", "new")
    assert (list(client.tools()), client.call_tool("a").content[0].text) == (["new", "b"], "a")
    rename("b", "a")
    assert client.call_tool("a").content[0].text == "b"
    rename("b", "last")
    with pytest.raises(MCPError, match="no tool a"):
        client.call_tool("a")


@pytest.mark.parametrize("view", ["", "off"])
def test_a_curated_visibility_overrules_what_the_server_told_chatgpt(register, upstream, curate, client, view):
    upstream.tools = [definition("search", _meta={"openai/visibility": "private", "openai/widgetAccessible": False})]
    register(upstream)
    curate(name="find", visibility="both", view=view)
    meta = wait_until(lambda: client.tools().get("find")).meta
    assert (meta.get("openai/visibility"), meta["openai/widgetAccessible"]) == (None, True)


@pytest.mark.parametrize(
    ("wanted", "reason"),
    [
        ({"name": "other"}, "Another tool"),
        ({"name": "a b"}, "64 letters"),
        ({"hidden_arguments": ["shop"]}, "needs a fixed value"),
        ({"fixed_arguments": {"store": 1}}, "no argument store"),
    ],
)
def test_curation_that_would_break_the_tool_is_refused(register, upstream, curate, endpoint, wanted, reason):
    upstream.tools = [definition("search", inputSchema=SEARCH), definition("other")]
    register(upstream)
    before = list(endpoint.entries.values())
    with pytest.raises(RefusedError, match=reason):
        curate(**wanted)
    assert list(endpoint.entries.values()) == before


def test_a_tool_that_is_taken_off_cannot_be_called_and_new_ones_stay_out(server, upstream, people, endpoint, client):
    uri = client.view_uri("echo")
    endpoints.configure_endpoint(people.owner, endpoint, takes_new_tools=False)
    record_listing(server, Listing([*upstream.tools, definition("new")]))
    curation.exclude_tools(people.reviewer, endpoint, Tool.objects.filter(name="echo"))
    wait_until(lambda: not client.tools())
    for name in ("echo", "new"):
        with pytest.raises(MCPError, match=f"no tool {name}"):
            client.call_tool(name)
    assert (upstream.calls, bool(client.read_resource(uri).contents)) == ([], True)
    curation.include_tools(people.reviewer, endpoint, Tool.objects.all())
    wait_until(lambda: list(client.tools()) == ["echo", "new"])


@pytest.mark.database_engine
def test_names_are_short_valid_distinct_and_stable_and_each_reaches_its_tool(register, upstream, client):
    names = ["a.b", "a_b", "search", "x" * 30 + "1" + "x" * 40, "x" * 30 + "2" + "x" * 40]
    upstream.tools, upstream.on_call = list(map(definition, names)), lambda params: text(params["name"])
    register(upstream)
    first = list(wait_until(client.tools))
    with ScriptedUpstream([definition("search")]) as bank:
        register(bank, "Bank")
        listed = wait_until(lambda: len(tools := list(client.tools())) == 6 and tools)
        assert [client.text_of(name) for name in listed] == [*names, "ran"]
    assert listed == [*first, "bank_search"]
    assert first[1:3] == ["a_b", "search"]
    assert all(VALID_TOOL_NAME.fullmatch(name) and len(name) <= 40 for name in listed)


def test_a_pin_stays_through_approvals_and_never_serves_what_is_unapproved(tool, edit, approve, curate, people, client):
    pinned, draft = approve(edit(tool, "Pinned")), edit(tool, "Newer")
    with pytest.raises(RefusedError, match="needs approval"):
        curate(pinned=draft)
    curate(pinned=tool.versions.get(pk=pinned.pk))
    approve(draft)
    curate(description="Marker")
    wait_until(lambda: client.tools()["echo"].description == "Marker")
    assert "Pinned" in client.view("echo")
    reviews.withdraw(people.reviewer, pinned, digest=pinned.digest)
    wait_until(lambda: "Newer" in client.view("echo"))


def test_the_team_chooses_between_an_own_view_ours_and_none(register, upstream, people, curate, client):
    own = {"uri": "ui://shop/view", "mimeType": APP_MIME_TYPE, "text": "Own", "_meta": {"k": 1}}
    upstream.tools, upstream.resources = (
        [definition("echo", _meta={"ui": {"resourceUri": own["uri"]}})],
        {own["uri"]: own},
    )
    servers.set_trusted(people.reviewer, register(upstream), trusted=True)
    wait_until(lambda: client.tools() and client.view("echo") == "Own")
    assert client.read_resource(own["uri"]).contents[0].meta == {"k": 1}
    curate(view="ours")
    wait_until(lambda: client.view("echo") != "Own")
    curate(view="off")
    wait_until(lambda: not client.tools()["echo"].meta)
    assert client.read_resource(own["uri"]).contents[0].text.startswith("<!doctype")


def test_a_client_gets_a_change_and_can_call_a_new_tool_only_once_accepted(tool, accept, curate, upstream, client):
    record_listing(tool.server, Listing([definition("echo", description="Echoes"), definition("wipe")]))
    curate(name="marker")
    wait_until(lambda: "marker" in client.tools())
    with pytest.raises(MCPError, match="no tool wipe"):
        client.call_tool("wipe", {})
    assert (client.tools()["marker"].description, upstream.calls) == (None, [])
    accept(tool.server)
    wait_until(lambda: client.tools()["marker"].description == "Echoes")
    assert client.text_of("wipe") == "ran"


def test_a_tool_that_loses_a_fixed_argument_is_not_called(register, upstream, curate, accept, client):
    upstream.tools = [definition("search", inputSchema=SEARCH)]
    server = register(upstream)
    curate(fixed_arguments={"shop": "eu"})
    record_listing(server, Listing([definition("search")]))
    accept(server)
    wait_until(lambda: "search" in client.tools() and "text" in client.tools()["search"].input_schema["properties"])
    assert ("no longer takes shop" in client.text_of("search"), upstream.calls) == (True, [])
