"""A server of the MCP-UI era under `wrap`, in an MCP Apps host."""

import pytest
from playwright.sync_api import expect

from tests.genui.widgets.support import Widget, block
from tests.support.clients import mcp_client
from tests.support.geocoder import PLACES, listed
from tests.support.product import Product
from tests.support.upstreams import ScriptedUpstream, text, tool

RESULTS = {"weather": {"content": [*text("Snow")["content"], block()]}, "geocode": text(listed(PLACES))}


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    with ScriptedUpstream([tool(name) for name in RESULTS]) as upstream:
        upstream.on_call = lambda params: RESULTS[params["name"]]
        with (
            Product(tmp_path_factory.mktemp("wrap"), "wrap", "--upstream-url", upstream.url) as product,
            mcp_client(product.url) as client,
        ):
            yield client


@pytest.fixture
def show(host, client):
    def call(params):
        return client.call_tool(params["name"], {}).model_dump(mode="json", by_alias=True, exclude_none=True)

    return lambda name: host.open(client.view(name), arguments={}, result=call({"name": name}), on_call=call)


def test_a_widget_shows_its_result_and_calls_another_tool(show):
    widget = Widget.inside(show("weather"))
    expect(widget.frame.locator("output")).to_have_text("Snow")
    widget.press("tool", {"toolName": "geocode", "params": {}}, "where")
    assert widget.answer("where")["response"]["content"] == RESULTS["geocode"]["content"]


def test_a_geocoders_list_is_a_map_above_its_table(show):
    view = show("geocode")
    expect(view.frame.locator(".map").get_by_role("button", name="Porto, Portugal")).to_be_visible()
    expect(view.frame.get_by_role("cell", name="Porto, Portugal")).to_be_visible()
