"""The page that the studio exports is the page that an endpoint serves."""

import json

import pytest
from django.urls import reverse

from studio.actions import curation, endpoints, packs, servers
from studio.actions.discovery import record_listing
from studio.upstream.listing import Listing
from tests.support.clients import mcp_client
from tests.support.packs import MAP_VIEW, MAPS_TEXT
from tests.support.upstreams import tool as definition

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.slow]

SEARCH = {"type": "object", "properties": {"q": {"type": "string"}, "shop": {"type": "string"}}}
BUTTON = {"type": "button", "label": "Look up", "tool": "lookup"}


def config_of(html):
    return json.loads(html.partition('id="config">')[2].partition("</script>")[0])


@pytest.fixture
def read(origin, people):
    def read(endpoint, name):
        token = endpoints.create_token(people.owner, endpoint, "Test")
        with mcp_client(f"{origin}/mcp/{endpoint.address}", token) as client:
            return client.read_resource(f"ui://{name}").contents[0].text

    return read


@pytest.fixture
def export(browse, people):
    viewer = browse(people.viewer)
    return lambda tool, **query: viewer.get(reverse("export-page", args=["acme", tool.uid]), params=query)


@pytest.mark.parametrize("dialect", ["mcp-apps", "openai", "a2ui"])
def test_the_export_is_the_page(register, upstream, people, team, endpoint, edit, approve, read, export, dialect):
    upstream.tools = [definition("search", inputSchema=SEARCH), definition("lookup")]
    server = register(upstream)
    search, lookup = server.tools.all()
    servers.set_trusted(people.reviewer, server, trusted=True)
    pack = packs.upload_pack(people.editor, team, MAPS_TEXT)
    packs.approve_pack(people.reviewer, pack, digest=pack.digest, seen_state="waiting", seen_approved_id=None)
    settings = {"dialect": dialect, "street_tiles": True, "widget_domains": ["https://cdn.example"]}
    endpoints.configure_endpoint(people.owner, endpoint, **settings)
    curation.curate_tool(people.owner, search.entries.get(), name="find", fixed_arguments={"shop": "eu"})
    curation.curate_tool(people.owner, lookup.entries.get(), name="details")
    approve(edit(search, "Größe", type="stack", children=[MAP_VIEW, BUTTON]))

    served = read(endpoint, "find")

    assert export(search).content == served.encode()
    config = config_of(served)
    assert (config["tool"]["name"], list(config["tool"]["inputSchema"]["properties"])) == ("find", ["q"])
    assert (config["tools"]["lookup"]["name"], config["spec"]["root"]["children"][0]["type"]) == ("details", "map")
    assert config["tileUrl"]
    assert config["widgetDomains"]


def test_the_export_follows_the_endpoint_that_is_named(tool, people, team, endpoint, read, export, browse):
    other = endpoints.create_endpoint(people.owner, team, "other")
    curation.include_tools(people.owner, other, tool.server.tools.all())
    curation.curate_tool(people.owner, other.entries.get(), name="repeat")
    assert export(tool).text == read(endpoint, "echo")
    assert export(tool, endpoint="other").text == read(other, "repeat") != export(tool).text
    assert 'endpoint=other" download>other</a>' in browse(people.viewer).get(tool.get_absolute_url()).text
    assert export(tool, endpoint="missing").status_code == 404


@pytest.mark.parametrize("was_read_only", [True, False])
def test_a_page_asks_first_while_a_change_of_the_read_only_mark_is_held(
    register, upstream, endpoint, edit, approve, read, was_read_only
):
    def listing(is_read_only):
        return [definition(name, annotations={"readOnlyHint": is_read_only}) for name in ("search", "lookup")]

    upstream.tools = listing(was_read_only)
    server = register(upstream)
    approve(edit(server.tools.get(name="search"), "Search", **BUTTON))
    record_listing(server, Listing(listing(not was_read_only)))
    config = config_of(read(endpoint, "search"))
    assert (config["tool"]["readOnly"], config["tools"]["lookup"]["readOnly"]) == (False, False)
