"""One version of a view on an endpoint of each dialect, in that dialect's own renderer."""

import json

import httpx2
import pytest
from playwright.sync_api import expect

from genui.dialects import DIALECTS
from tests.support.clients import answer_in, post
from tests.support.loopback import LoopbackServer
from tests.support.product import Product, Visitor
from tests.support.renderers import Renderer, surface_in, validate_surface
from tests.support.waiting import wait_until
from tests.support.workbench import unfold

ENDPOINT = """
[endpoints.{slug}]
access = "open"
policy = "latest"
dialect = "{dialect}"
design_system = "{system}"
offers_builder_tools = true
image_domains = ["{images}"]
tools = {{ "demo/*" = {{}}, "maps/*" = {{}} }}
apps = {{ triage = {{}} }}
"""
LAMP = {"productName": "Desk lamp", "price": "$49.00"}
SIGN_UP = {
    "title": "Sign up",
    "submitLabel": "Join",
    "fields": [
        {"name": "mail", "label": "Email", "type": "email", "required": True},
        {"name": "seats", "label": "Seats", "type": "number"},
        {"name": "note", "label": "Note", "type": "textarea"},
    ],
}


class Pictures(LoopbackServer):
    def answer(self, request):
        return (
            200,
            '<svg xmlns="http://www.w3.org/2000/svg" width="90" height="60"/>',
            {"content-type": "image/svg+xml"},
        )


class Endpoint:
    def __init__(self, origin, slug):
        self.url = f"{origin}/mcp/acme/{slug}"
        self.calls = []

    def ask(self, method, **params):
        return answer_in(post(self.url, None, method, params))["result"]

    def call(self, name, arguments):
        self.calls.append((name, arguments))
        return self.ask("tools/call", name=name, arguments=arguments)

    def resource(self, tool):
        [meta] = [each["_meta"] for each in self.ask("tools/list")["tools"] if each["name"] == tool]
        return self.ask("resources/read", uri=meta["openai/outputTemplate"])["contents"][0]

    def elements(self):
        return httpx2.get(f"{self.url}/elements", trust_env=False).raise_for_status().json()


@pytest.fixture(scope="module")
def pictures():
    with Pictures() as server:
        yield server.origin


@pytest.fixture(scope="module")
def visitor(tmp_path_factory, pictures):
    folder = tmp_path_factory.mktemp("dialects")
    wanted = [(name.replace(".", ""), name, "") for name in DIALECTS] + [("nimbus", "remote-dom", "nimbus")]
    plan = [ENDPOINT.format(slug=slug, dialect=name, system=system, images=pictures) for slug, name, system in wanted]
    (folder / "plan.toml").write_text('team = "acme"\n' + "".join(plan))
    with Product(folder, "serve", "--demo", "--port", "0") as product, Visitor(product) as http:
        http.set_up(product.url)
        product.run("apply", folder / "plan.toml")
        endpoint = Endpoint(product.origin, "mcp-apps")
        wait_until(
            lambda: post(endpoint.url).is_success and "Where?" in endpoint.resource("list_transactions")["text"],
            "the draft",
        )
        yield http


@pytest.fixture
def at(visitor):
    return lambda slug: Endpoint(str(visitor.base_url).rstrip("/"), slug)


def press(within, name):
    within.get_by_role("button", name=name, exact=True).first.click()


def transactions(endpoint):
    result = endpoint.call("list_transactions", {"limit": 3})
    return result, max(result["structuredContent"]["rows"], key=lambda row: row["date"])["merchant"]


def locate_a_merchant(frame, merchant):
    expect(frame.get_by_role("cell", name=merchant).first).to_be_visible()
    press(frame, "Where?")
    expect(frame.get_by_label("map").first).to_be_visible()


def test_mcp_apps_has_one_resource_for_both_kinds_of_host(at, host):
    endpoint = at("mcp-apps")
    resource, (result, merchant) = endpoint.resource("list_transactions"), transactions(endpoint)
    assert resource["mimeType"] == "text/html;profile=mcp-app"
    assert {"ui", "openai/widgetCSP"} <= set(resource["_meta"])
    view = host.open(
        resource["text"], result=result, on_call=lambda call: endpoint.call(call["name"], call["arguments"])
    )
    locate_a_merchant(view.frame, merchant)
    assert view.errors == []


def test_openai_shows_late_output_follows_the_host_and_keeps_a_run(at, page):
    endpoint = at("openai")
    resource, (result, merchant) = endpoint.resource("list_transactions"), transactions(endpoint)
    assert resource["mimeType"] == "text/html+skybridge"
    chat = Renderer(page, "openai", endpoint.call).show(resource["text"])
    expect(chat.frame.get_by_text("Waiting for the tool to run")).to_be_visible()
    output = {
        "toolInput": {"limit": 3},
        "toolOutput": result["structuredContent"],
        "toolResponseMetadata": result["_meta"],
    }
    page.evaluate("globals => setGlobals(globals)", output)
    press(chat.frame, "Open")
    expect(chat.frame.locator("html")).to_have_class("fullscreen")
    locate_a_merchant(chat.frame, merchant)
    page.evaluate("setGlobals({theme: 'dark'})")
    expect(chat.frame.locator("html")).to_have_css("color-scheme", "dark")

    chat.frame.get_by_text("Inputs").click()
    chat.frame.locator("[name=limit]").fill("5")
    press(chat.frame, "Run")
    expect(chat.frame.get_by_role("button", name="Where?")).to_have_count(5)
    press(chat.frame, "Merchant")
    [state] = chat.actions(5)[-1]["payload"]
    chat.show(resource["text"], **output, widgetState=state, displayMode="fullscreen")
    expect(chat.frame.get_by_role("button", name="Where?")).to_have_count(5)
    expect(chat.frame.locator("[aria-sort=ascending]")).to_have_text("Merchant")
    assert [name for name, _ in endpoint.calls] == ["list_transactions", "geocode_merchant", "list_transactions"]


def test_openai_shows_a_tool_that_gives_only_text(at, page):
    endpoint = at("openai")
    result = endpoint.call("exchange_rates", {})
    assert "structuredContent" not in result
    chat = Renderer(page, "openai", endpoint.call)
    chat.show(endpoint.resource("exchange_rates")["text"], toolResponseMetadata=result["_meta"])
    expect(chat.frame.get_by_role("alert")).to_contain_text("closed for maintenance")


def test_mcp_ui_shows_its_render_data_and_the_reply_to_an_action(at, page):
    endpoint = at("mcp-ui")
    result, merchant = transactions(endpoint)
    chat = Renderer(page, "mcp-ui", endpoint.call).show(result, renderData={"theme": "dark"})
    press(chat.frame, "Open")
    locate_a_merchant(chat.frame, merchant)
    expect(chat.frame.locator("html")).to_have_css("color-scheme", "dark")
    assert chat.actions() == [
        {"type": "tool", "payload": {"toolName": "geocode_merchant", "params": {"name": merchant}}}
    ]


def test_mcp_ui_says_so_when_the_host_keeps_the_answer(at, page):
    endpoint = at("mcp-ui")
    chat = Renderer(page, "mcp-ui", endpoint.call).show(transactions(endpoint)[0], answers=False)
    press(chat.frame, "Open")
    press(chat.frame, "Where?")
    expect(chat.frame.get_by_text("The call went to the chat")).to_be_visible()


@pytest.mark.parametrize("slug", ["remote-dom", "nimbus"])
def test_remote_dom_shows_rows_and_its_button_calls_a_tool(at, page, slug):
    endpoint = at(slug)
    result, merchant = transactions(endpoint)
    chat = Renderer(page, "mcp-ui", endpoint.call).show(result, manifest=slug == "nimbus" and endpoint.elements())
    expect(chat.section(0)).to_contain_text(f"Merchant: {merchant}")
    press(page, "Where?")
    expect(chat.section(1)).to_contain_text(merchant)
    assert endpoint.calls[1:] == [("geocode_merchant", {"name": merchant})]
    assert (page.locator(".nimbus-card .nimbus-card-body").count() > 3) == (slug == "nimbus")


@pytest.mark.parametrize("version", ["v0.9", "v0.8"])
def test_a2ui_runs_its_form_with_values_of_the_right_types(at, page, version):
    endpoint = at("a2ui" if version == "v0.9" else "a2ui-v08")
    result = endpoint.call("list_orders", {"limit": 2})
    validate_surface(surface_in(result))
    chat = Renderer(page, f"a2ui-{version}", endpoint.call).show(result)
    expect(page.get_by_text(result["structuredContent"]["orders"][1]["number"])).to_be_visible()
    page.locator("input[type=number]").fill("3")
    if version == "v0.8":
        page.locator(".dropdown-header").click()
    page.get_by_text("shipped", exact=True).last.click()
    press(page, "Run")
    [action] = chat.actions()
    orders = action["answer"]["structuredContent"]["orders"]
    assert action["context"] == {"status": ["shipped"], "limit": "3"}
    assert [order["status"] for order in orders] == ["shipped"] * 3
    expect(chat.section(1).get_by_text(orders[2]["number"])).to_be_visible()


@pytest.mark.parametrize("version", ["v0.9", "v0.8"])
def test_a2ui_asks_before_a_tool_changes_data(at, page, version):
    endpoint, number = at("a2ui" if version == "v0.9" else "a2ui-v08"), "A-2119" if version == "v0.9" else "A-2118"
    chat = Renderer(page, f"a2ui-{version}", endpoint.call).show(endpoint.call("cancel_order", {"number": "none"}))
    expect(page.get_by_text("There is no order none.")).to_be_visible()
    page.locator("input").fill(number)
    press(page, "Run")
    expect(chat.section(1).get_by_text("may change data")).to_be_visible()
    assert endpoint.call("get_order", {"number": number})["structuredContent"]["status"] != "cancelled"
    press(page, "Confirm")
    expect(chat.section(2).get_by_text("cancelled")).to_be_visible()


def test_a2ui_emits_a_pack_component_by_name_unless_the_client_lacks_it(at, page):
    endpoint = at("a2ui")
    assert "maps:MapView" in [element["tagName"] for element in endpoint.elements()["elements"]]
    result, merchant = transactions(endpoint)
    chat = Renderer(page, "a2ui-v0.9", endpoint.call).show(result, catalogId="urn:genui:pack:maps")
    press(page, "Where?")
    expect(page.get_by_text(f"Native map of {merchant} at")).to_be_visible()

    basic_only = {"a2ui": {"clientCapabilities": {"v0.9": {"supportedCatalogIds": []}}}}
    fallback = endpoint.ask("tools/call", name="a2ui_action", arguments=endpoint.calls[1][1], _meta=basic_only)
    validate_surface(surface_in(fallback))
    expect(chat.show(fallback).section(2).get_by_role("button", name="Open map")).to_be_visible()


def triage_at(endpoint):
    """The result that opens the demo's triage app, and the first issue that it will list."""
    wait_until(lambda: any(each["name"] == "triage" for each in endpoint.ask("tools/list")["tools"]), "the app")
    first = json.loads(endpoint.call("list_issues", {})["content"][0]["text"])["items"][0]
    return endpoint.call("triage", {}), first


def writes_to(endpoint):
    return [call for call in endpoint.calls if call[0] in ("add_comment", "close_issue")]


@pytest.mark.parametrize("slug", ["openai", "mcp-ui"])
def test_an_app_lists_opens_comments_and_closes_in_a_page(at, page, slug):
    endpoint = at(slug)
    result, issue = triage_at(endpoint)
    chat = Renderer(page, slug, endpoint.call)
    page.evaluate("window.told = ''; addEventListener('message', ({data}) => { told += JSON.stringify(data) })")
    if slug == "openai":
        chat.show(endpoint.resource("triage")["text"], toolInput={}, toolResponseMetadata=result["_meta"])
    else:
        chat.show(result)
    expect(chat.frame.get_by_text(issue["title"])).to_be_visible()
    press(chat.frame, "Open")
    row = chat.frame.locator(".things-row").filter(has_text=issue["title"])
    row.get_by_role("button", name="Details").click()
    chat.frame.locator("[name=body]").fill("Seen again")
    press(chat.frame, "Comment")
    press(chat.frame, "Confirm")
    expect(chat.frame.get_by_role("paragraph").filter(has_text="Seen again")).to_be_visible()
    press(row, "Close")
    press(chat.frame, "Confirm")
    expect(row).to_have_count(0)
    number = {"number": issue["number"]}
    assert writes_to(endpoint) == [("add_comment", number | {"body": "Seen again"}), ("close_issue", number)]
    page.wait_for_function("/close_issue [^ ]+ succeeded/.test(told)")


def test_an_app_chooses_loads_closes_and_pages_in_a2ui(at, page):
    endpoint = at("a2ui")
    result, issue = triage_at(endpoint)
    chat = Renderer(page, "a2ui-v0.9", endpoint.call).show(result)
    press(page, "All issues")
    expect(chat.section(1).get_by_text(issue["title"]).first).to_be_visible()
    chat.section(0).get_by_role("button", name="Load “").click()
    press(chat.section(2), "Load “Comments”")
    chat.actions(3)
    press(chat.section(2), "Close")
    press(page, "Confirm")
    closed = json.loads(chat.actions(5)[-1]["answer"]["content"][0]["text"])
    assert (closed["number"], closed["state"]) == (issue["number"], "closed")
    press(chat.section(2), "Next page")
    assert "cursor" in chat.actions(6)[-1]["context"]


def test_an_app_chooses_and_loads_in_remote_dom(at, page):
    endpoint = at("remote-dom")
    result, issue = triage_at(endpoint)
    chat = Renderer(page, "mcp-ui", endpoint.call).show(result)
    press(page, "All issues")
    chat.actions()
    chat.section(0).get_by_role("button", name="Load “").click()
    expect(chat.section(2)).to_contain_text(issue["title"])
    assert endpoint.calls[-2:] == [("list_issues", {"state": "all"}), ("list_issues", {"state": "open"})]


@pytest.fixture(params=["mcp-apps", "openai", "mcp-ui", "remote-dom", "nimbus", "a2ui", "a2ui-v08"])
def built(request, at, page, host):
    """Calls a builder tool and shows it. Gives where it is, and a function that waits for what the chat is told."""
    slug = request.param
    endpoint = at(slug)

    def built(tool, arguments):
        result = endpoint.call(tool, arguments)
        if slug == "mcp-apps":
            resource = endpoint.resource(tool)
            domains = resource["_meta"]["ui"].get("csp", {}).get("resourceDomains", [])
            view = host.open(
                resource["text"], arguments=arguments, result={"content": result["content"]}, images=domains
            )
            return view.frame, lambda: view.wait_for("ui/message")[0]["content"][0]["text"]
        renderer = {"openai": "openai", "a2ui": "a2ui-v0.9", "a2ui-v08": "a2ui-v0.8"}.get(slug, "mcp-ui")
        chat = Renderer(page.context.new_page(), renderer, endpoint.call)
        if slug == "openai":
            chat.show(endpoint.resource(tool)["text"], toolOutput=result["structuredContent"])
            return chat.frame, lambda: chat.actions()[0]["payload"][0]["prompt"]
        chat.show(result, manifest=slug == "nimbus" and endpoint.elements())
        if slug.startswith("a2ui"):
            validate_surface(surface_in(result))
            return chat.page, lambda: chat.actions()[0]["answer"]["content"][0]["text"]
        return chat.frame if slug == "mcp-ui" else chat.page, lambda: chat.actions()[0]["payload"]["prompt"]

    built.has_fields = slug not in ("remote-dom", "nimbus")
    return built


def test_builder_tools_show_the_models_own_data_and_report_back(built, pictures):
    shown, told = built("createProductCard", LAMP | {"imageUrl": f"{pictures}/lamp.svg"})
    expect(shown.locator("img")).to_have_js_property("naturalWidth", 90)
    press(shown, "Add to Cart")
    assert "Add Desk lamp ($49.00) to my cart." in told()

    shown, _ = built("createProductCard", LAMP | {"inStock": False, "imageUrl": "https://elsewhere.example/a.png"})
    expect(shown.get_by_text("Out of stock")).to_be_visible()
    expect(shown.get_by_role("button", name="Add to Cart", disabled=False)).to_have_count(0)
    expect(shown.locator("img")).to_have_count(0)

    shown, told = built("createForm", SIGN_UP)
    if built.has_fields:
        shown.locator("input").nth(0).fill("ada@example.com")
        shown.locator("input").nth(1).fill("2")
        press(shown, "Join")
        values = json.loads(told()[told().index("{") :])
        assert values == {"mail": "ada@example.com", "seats": 2}
        assert "submitted the form “Sign up”" in told()
    else:
        press(shown, "Answer in the chat")
        assert "Email, Seats, Note" in told()

    rows = [{"town": "Porto", "vans": 1400}, {"town": "Lyon", "vans": 21}, {"town": "Porto", "vans": 100}]
    shown, _ = built("createDataTable", {"columns": [{"key": "vans", "label": "Fleet"}], "data": rows})
    expect(shown.get_by_text("Fleet").locator("visible=true").first).to_be_visible()
    expect(shown.get_by_text("1,400")).to_be_visible()
    shown, _ = built("createChart", {"title": "Vans", "type": "bar", "x": "town", "y": ["vans"], "data": rows})
    expect(shown.get_by_label("chart").or_(shown.get_by_text("1,500")).first).to_be_visible()


def test_the_workbench_says_what_a_dialect_sends_and_loses(go, page):
    go("list_transactions")
    unfold(page, "Dialects")
    panel = page.locator("#dialects")
    panel.get_by_label("Dialect").select_option("remote-dom")
    expect(panel).to_contain_text("A card for each of the first 50 rows")
    expect(panel).to_contain_text("application/vnd.mcp-ui.remote-dom+javascript")
    panel.get_by_label("Dialect").select_option("a2ui")
    expect(panel).to_contain_text("createSurface")
    expect(panel.get_by_role("link", name="a2ui", exact=True)).to_be_visible()
