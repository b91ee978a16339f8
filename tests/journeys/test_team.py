"""A team at work in Chromium, on PostgreSQL and Redis, and what a client then sees. Each test has a tool of its own."""

import json
import re
import threading
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from tests.support import answers, services
from tests.support.clients import mcp_client
from tests.support.model import ScriptedModel, Stream
from tests.support.product import PASSWORD, Product, Visitor
from tests.support.shop import ORDERS, running_shop
from tests.support.specs import titled
from tests.support.upstreams import ScriptedUpstream, tool
from tests.support.waiting import wait_until
from tests.support.workbench import (
    follow,
    label_field,
    open_part,
    press,
    preview_in,
    retitle,
    save_changes,
    save_spec,
    unfold,
)

TOOLS = "reviewed", "rolled_back", "drifting", "cached", "cancelled"


@pytest.fixture(scope="module")
def shop():
    with running_shop(*TOOLS) as running:
        yield running


@pytest.fixture(scope="module")
def model():
    with ScriptedModel() as scripted:
        yield scripted


@pytest.fixture(scope="module")
def product(tmp_path_factory, model):
    arguments = "serve", "--port", "0", "--web-processes", "2"
    with services.postgresql() as database, services.redis() as redis:
        settings = model.settings | {"DATABASE_URL": database, "REDIS_URL": redis}
        with Product(tmp_path_factory.mktemp("team"), *arguments, settings=settings) as running:
            assert running.url
            assert len(running.descendants("daphne")) == 2
            assert not (running.data / "studio.sqlite3").exists()
            yield running
            assert "Traceback" not in running.stderr


@pytest.fixture(scope="module")
def visitor(product, shop):
    with Visitor(product) as http:
        http.set_up(product.url)
        http.submit("/t/acme/add-server/", name="Shop", transport="http", url=shop.url)
        wait_until(lambda: http.get("/t/acme/tools/").text.count("Draft v1") == len(TOOLS), "the designs")
        yield http


@pytest.fixture(scope="module")
def connect(product, visitor):
    made = visitor.submit("/t/acme/endpoints/default/tokens/", name="Laptop")
    token = re.search(r'id="new-token">([^<]+)', made.text)[1]
    return lambda: mcp_client(f"{product.origin}/mcp/acme/default", token)


@pytest.fixture
def client(connect):
    with connect() as connected:
        yield connected


@pytest.fixture
def shown(client, host):
    """Calls a tool, and shows its result in its view, once that has `title`. None stands for the standard view."""

    def shown(tool, title):
        mark = f'"title":"{title}"' if title else '"root":{"type":"auto"}'
        html = wait_until(lambda: mark in (view := client.view(tool)) and view, f"{title} to be served")
        result = client.call_tool(tool, {}).model_dump(by_alias=True, mode="json", exclude_none=True)
        return host.open(html, arguments={}, result=result).frame

    return shown


@pytest.fixture
def invite(go, page, new_page):
    def invite(name, role):
        go("/t/acme/people/")
        page.get_by_label("Invitee").fill(name)
        page.locator("#invitations").get_by_label("Role").select_option(label=role)
        press(page, "Create a link")
        (guest := new_page()).goto(page.locator("#new-link").inner_text())
        guest.get_by_label("Username").fill(name)
        guest.get_by_label("Password").fill(PASSWORD)
        # A second press while the first is under way, after which the browser has dropped the first response.
        guest.locator("main form").evaluate(
            "form => { form.requestSubmit(); setTimeout(() => form.requestSubmit(), 50) }"
        )
        expect(guest.get_by_text("Welcome to Acme")).to_be_visible()
        return guest

    return invite


@pytest.fixture
def second_person_rule(visitor):
    visitor.submit("/t/acme/settings/", name="Acme", requires_second_person="on")
    yield
    visitor.submit("/t/acme/settings/", name="Acme")


def paste_sample(page):
    follow(page, "Paste a sample")
    page.get_by_label("Result").fill(json.dumps({"orders": ORDERS}))
    press(page, "Save")
    expect(preview_in(page).get_by_text("Lumen").first).to_be_visible()


def ask(page, instruction):
    page.get_by_label("What should change?").fill(instruction)
    page.get_by_role("button", name="Ask the model").press("Enter")


def approve(page):
    page.get_by_role("button", name="Approve version").press("Enter")
    expect(page.locator("#review header")).to_contain_text("Approved")


@pytest.mark.usefixtures("second_person_rule")
def test_an_edit_goes_live_only_with_a_second_persons_approval(invite, client, shown):
    author, reviewer = invite("grace", "Reviewer"), invite("linus", "Reviewer")
    follow(author, "Tools")
    follow(author, "reviewed")
    paste_sample(author)
    unfold(author, "Adjust")
    author.get_by_label("Title", exact=True).fill("Open orders")
    open_part(author, "Table")
    label_field(author, "customer", "Buyer")
    save_changes(author)
    expect(author.get_by_role("button", name="Approve version")).to_be_hidden()
    expect(author.locator("#review")).to_contain_text("second person")

    reviewer.get_by_role("link", name="Reviews").press("Enter")
    reviewer.get_by_role("link", name="reviewed v").press("Enter")
    before, after = (preview_in(reviewer, f"[aria-label={side}]") for side in ("Before", "After"))
    expect(before.get_by_role("columnheader", name="Customer")).to_be_visible()
    expect(after.get_by_role("columnheader", name="Buyer")).to_be_visible()
    expect(reviewer.get_by_role("region", name="What changes")).to_contain_text("Open orders")
    reviewer.get_by_label("Comment").fill("Put the biggest first")
    press(reviewer, "Request changes")

    expect(author.locator("#review")).to_contain_text("linus: Put the biggest first")
    open_part(author, "Table")
    author.get_by_label("Sort by").select_option("total")
    author.get_by_label("Direction").select_option("desc")
    save_changes(author)
    assert "Open orders" not in client.view("reviewed")

    reviewer.get_by_role("link", name="Reviews").press("Enter")
    reviewer.get_by_role("link", name="reviewed v").press("Enter")
    press(reviewer, "Approve version")
    expect(author.locator("#review header")).to_contain_text("Approved")
    view = shown("reviewed", "Open orders")
    expect(view.get_by_role("columnheader", name="Buyer")).to_be_visible()
    expect(view.get_by_role("row").nth(1)).to_contain_text("Norte")


def test_an_earlier_version_is_restored_without_a_model_and_then_withdrawn(go, page, model, shown):
    asked = len(model.prompts)
    go("rolled_back")
    for title in ("Good", "Regrettable"):
        retitle(page, title)
        approve(page)
    expect(shown("rolled_back", "Regrettable").get_by_text("Regrettable")).to_be_visible()

    follow(page, "History")
    page.get_by_label("Version 3 as before").check()
    page.get_by_label("Version 2 as after").check()
    press(page, "Compare")
    expect(page.get_by_role("region", name="What changes")).to_contain_text("Good")
    press(page, "Restore version 2")
    expect(shown("rolled_back", "Good").get_by_text("Good")).to_be_visible()

    page.once("dialog", lambda question: question.accept())
    press(page, "Withdraw")
    expect(shown("rolled_back", None).get_by_role("cell", name="Lumen")).to_be_visible()
    assert len(model.prompts) == asked


def test_a_view_that_no_longer_fits_gives_way_until_its_repair_is_approved(go, page, shop, shown):
    go("drifting")
    paste_sample(page)
    save_spec(page, json.dumps(titled("Buyers", type="table", columns=["customer", "total"], **{"from": "/orders"})))
    expect(preview_in(page).get_by_text("Buyers")).to_be_visible()
    approve(page)
    expect(shown("drifting", "Buyers").get_by_role("cell", name="Lumen")).to_be_visible()

    shop.offer("drifting", "number", "total")
    follow(page, "Shop")
    press(page, "Refresh tools")
    follow(page, "Home")
    page.get_by_role("region", name="Views that no longer fit").get_by_role("link").press("Enter")
    expect(page.locator(".diff")).to_contain_text("customer")
    expect(shown("drifting", None).get_by_role("cell", name="A-1")).to_be_visible()

    follow(page, "Review the proposed repair")
    press(page, "Approve version")
    expect(shown("drifting", "Buyers").get_by_role("columnheader")).to_have_text(["Details", "Total"])


def test_an_invalidation_empties_the_cache_and_reaches_every_client(go, page, product, model, connect, shown):
    def ask_for_a_name():
        go("cached", "?version=1")
        ask(page, "Name it")

    model.will_answer(answers.retitle("First answer"))
    ask_for_a_name()
    expect(preview_in(page).get_by_text("First answer")).to_be_visible()
    approve(page)

    with ExitStack() as stack:
        clients = [stack.enter_context(connect()) for _ in range(6)]  # So that both web processes have some.
        wait_until(lambda: all("First answer" in each.view("cached") for each in clients))
        listeners = [stack.enter_context(each.list_changes()) for each in clients]
        uris = [clients[0].view_uri("cached")]

        def wait_for_a_new_uri():
            wait_until(lambda: all(listeners), "a list change for every client")
            wait_until(lambda: all(each.view_uri("cached") not in uris for each in clients), "a new URI")
            uris.append(clients[0].view_uri("cached"))
            for heard in listeners:
                heard.clear()

        go("/admin/studio/cacheentry/")
        page.get_by_role("row", name="cached").get_by_role("checkbox").check()
        page.get_by_label("Action:").select_option(label="Invalidate the cache")
        press(page, "Go")
        expect(page.get_by_text("0 cache entries")).to_be_visible()
        wait_for_a_new_uri()
        assert "Invalidated cached" in product.run("invalidate", "acme", "--tool", "cached")
        wait_for_a_new_uri()
        assert "First answer" in clients[0].read_resource(uris[0]).contents[0].text

    def answer_once_the_job_has_ended(route):
        """So the page never shows the job as waiting, and must open its version all the same."""
        accepted = route.fetch(max_redirects=0)
        wait_until(lambda: "Version 3 is ready" in page.request.get(page.url).text(), "the job to end")
        route.fulfill(response=accepted)

    model.will_answer(answers.retitle("Second answer"))
    page.route("**/refine/*", answer_once_the_job_has_ended, times=1)
    ask_for_a_name()
    expect(preview_in(page).get_by_text("Second answer")).to_be_visible()
    approve(page)
    expect(shown("cached", "Second answer").get_by_role("cell", name="Lumen")).to_be_visible()


def test_an_endpoint_of_its_own_serves_one_tool_as_curated(go, page, product):
    go("/t/acme/endpoints/")
    page.get_by_label("Name").fill("support")
    press(page, "Create an endpoint")
    page.get_by_label("Select cached of Shop").check()
    press(page, "Include")
    follow(page, "cached")
    page.get_by_label("Name").fill("orders")
    page.get_by_label("Description").fill("The open orders.")
    press(page, "Save")
    follow(page, "Connect")
    press(page, "Test the connection")
    expect(page.locator("#findings")).to_contain_text("lists 1 tool")
    page.get_by_label("Token name").fill("Desk")
    press(page, "Create a token")
    token = page.locator("#new-token").inner_text()
    unfold(page, "Cursor")
    [entry] = json.loads(page.locator("details[open] pre").inner_text())["mcpServers"].values()
    assert entry["headers"] == {"Authorization": f"Bearer {token}"}
    with mcp_client(entry["url"], token) as client:
        assert [(tool.name, tool.description) for tool in client.tools().values()] == [("orders", "The open orders.")]
        assert "Lumen" in client.text_of("orders")
    wait_until(lambda: "Token Desk" in page.request.get(f"{product.origin}/t/acme/endpoints/support/activity/").text())


def test_progress_streams_to_the_page_and_the_job_can_be_cancelled(go, page, model):
    go("cancelled")
    ask(page, "Make it calmer")
    rest = threading.Event()
    model.will_answer(Stream(*["word "] * 200, rest, answers.retitle("Unwanted")))
    expect(page.locator("#job")).to_contain_text(re.compile(r"\d+ tokens"))
    page.get_by_role("button", name="Cancel").click()
    expect(page.get_by_role("alert")).to_contain_text("cancelled. The view is unchanged")
    rest.set()
    expect(page.get_by_label("What should change?")).to_have_value("Make it calmer")


def test_unsaved_adjustments_outlast_the_model_other_versions_and_deleted_samples(go, page, preview, visitor, model):
    def paste(name):
        rows = [{"merchant": name, "amount": 5, "city": "Lisbon"}, {"merchant": "Olaria", "amount": 7, "city": "Porto"}]
        result = json.dumps({"content": [], "structuredContent": {"rows": rows}})
        visitor.submit(f"{visitor.tool_path('refund')}samples/", name=name, arguments="{}", result=result)

    def expect_the_changes():
        expect(preview.get_by_role("columnheader")).to_have_text(["Details", "Town", "Merchant"])

    with ScriptedUpstream([tool("refund")]) as bank:
        visitor.submit("/t/acme/add-server/", name="Bank", transport="http", url=bank.url)
    for name in ("Older", "Newer"):
        paste(name)
    page.on("dialog", lambda dialog: dialog.accept())
    go("refund", "?version=standard")
    unfold(page, "Adjust")
    page.get_by_label("Title", exact=True).fill("Mine")
    open_part(page, "Table")
    label_field(page, "city", "Town")
    page.get_by_role("checkbox", name="amount", exact=True).press("Space")
    page.get_by_role("button", name="Move city").press("Home")
    expect_the_changes()

    model.will_answer(answers.retitle("Theirs"))
    page.locator("#id_instruction").fill("Call it Theirs")
    press(page, "Ask the model")
    expect(page.locator("[data-made-by]")).to_be_visible()
    expect_the_changes()
    page.locator("[data-made-by]").press("Enter")
    expect(page.get_by_label("Title", exact=True)).to_have_value("Theirs")
    page.get_by_role("link", name="Standard view Unsaved changes").press("Enter")
    expect_the_changes()

    press(page, "Delete Newer")
    expect(preview.get_by_text("Older").first).to_be_visible()
    expect(page.locator("#sample-switch option")).to_have_text(["Older", "No sample"])
    press(page, "Delete Older")
    expect(page.get_by_text("can be set once refund has a sample")).to_be_visible()
    page.get_by_label("Title", exact=True).fill("Still mine")
    expect(preview.get_by_text("Still mine")).to_be_visible()
    paste("Again")
    page.reload()
    expect_the_changes()
    expect(page.get_by_label("Title", exact=True)).to_have_value("Still mine")
    press(page, "Discard")
    expect(preview.get_by_role("columnheader")).to_contain_text(["Merchant", "Amount", "City"])
    expect(page.locator("[data-unsaved]")).to_have_count(0)
