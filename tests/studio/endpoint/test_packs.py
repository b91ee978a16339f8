"""From a real server's resources to what an endpoint serves."""

import asyncio
import json

import pytest
from mcp.server.mcpserver import MCPServer

from genui.packs import MIME_TYPE
from studio.actions import packs, servers
from studio.demo.maps import server as maps
from studio.upstream.oauth import try_out
from studio.upstream.target import HttpTarget
from tests.support.clients import mcp_client
from tests.support.packs import MAP_VIEW, MAPS, MAPS_TEXT
from tests.support.upstreams import serve_asgi
from tests.support.waiting import wait_until

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.slow]


@pytest.fixture
def add(people, team):
    def add(server):
        with serve_asgi(server.streamable_http_app()) as origin:
            tried = asyncio.run(try_out(HttpTarget("http", f"{origin}/mcp", allow_private=True)))
        return servers.add_server(people.operator, team, "Maps", *tried)

    return add


def test_an_approved_view_follows_its_pack(add, people, edit, approve, url, token):
    server = add(maps)
    pack = server.packs.get()
    assert (pack.manifest, pack.state) == (MAPS, "waiting")
    packs.approve_pack(people.reviewer, pack, digest=pack.digest, seen_state="waiting", seen_approved_id=None)
    approve(edit(server.tools.get(name="geocode_merchant"), "Where", **MAP_VIEW))
    with mcp_client(url, token) as client:

        def served():
            config = client.view("geocode_merchant").partition('id="config">')[2].partition("</script>")[0]
            return json.loads(config)["spec"]

        assert served()["root"] == {"type": "map", "latitude": "latitude", "longitude": "longitude", "label": "name"}
        packs.withdraw_pack(people.reviewer, pack, digest=pack.digest)
        wait_until(lambda: served()["root"] == {"type": "auto"}, "the endpoint to drop the pack")
        assert served()["title"] == "Where"


def test_a_manifest_may_be_a_blob_and_one_that_cannot_be_read_costs_nothing_else(add):
    def broken() -> str:
        raise OSError

    server = MCPServer("odd")
    server.tool(name="ping")(lambda: "pong")
    server.resource("pack://broken", mime_type=MIME_TYPE)(broken)
    server.resource("pack://blob", name="blob", mime_type=MIME_TYPE)(lambda: MAPS_TEXT.encode())
    server.resource("pack://other", name="other", mime_type="application/json")(lambda: "{")
    added = add(server)
    assert added.problems == ["The server did not give the text of its component pack at 'pack://broken'."]
    assert (added.tools.count(), added.packs.get().manifest) == (1, MAPS)
