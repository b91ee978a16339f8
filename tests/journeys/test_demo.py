"""The studio's pages in Chromium, on the demo servers."""

import json
import re
import zipfile
from urllib.parse import urljoin, urlsplit

import pytest
from playwright.sync_api import expect

from genui.spec.examples import EXAMPLES
from studio.models import Role
from tests.support import desk, needs
from tests.support.answers import passed_trial
from tests.support.clients import mcp_client
from tests.support.identity import IdentityProvider
from tests.support.model import ScriptedModel, failure
from tests.support.packs import maps_with
from tests.support.product import Product, Visitor
from tests.support.specs import titled
from tests.support.waiting import wait_until
from tests.support.workbench import (
    follow,
    press,
    preview_in,
    save_spec,
    spec_editor,
    type_spec,
    unfold,
)

SERIOUS = "serious", "critical"
VIOLATIONS = "axe.run({ iframes: false, preload: false, resultTypes: ['violations'] }).then((run) => run.violations)"


@pytest.fixture(scope="module")
def visitor(tmp_path_factory):
    with (
        IdentityProvider() as provider,
        Product(
            tmp_path_factory.mktemp("demo"), "serve", "--demo", "--port", "0", settings=provider.settings
        ) as product,
        Visitor(product) as http,
    ):
        http.set_up(product.url)
        yield http


@pytest.fixture
def calls(page):
    sent = []
    page.on("request", lambda request: sent.append(request) if "/call/" in request.url else None)
    return sent


def test_a_draft_asks_outside_its_frame_and_then_shows_a_merchant_on_a_map(go, page, preview, calls):
    go("list_transactions")
    where = preview.get_by_role("button", name="Where?")
    where.first.press("Enter")
    page.get_by_role("button", name="Cancel").click()
    expect(preview.get_by_role("alert")).to_contain_text("The call was not made")
    assert calls == []
    where.nth(1).press("Enter")
    expect(page.get_by_role("dialog")).to_contain_text("maps/geocode_merchant")
    page.get_by_role("button", name="Call the tool").click()
    expect(preview.get_by_text("Natural Earth")).to_be_visible()
    assert len(calls) == 1


def test_a_flow_is_clicked_through_on_samples_and_a_missing_sample_is_taken(go, page, preview, calls):
    of_row = {"number": {"field": "number"}}
    comment = {"type": "form", "label": "Comment", "tool": "add_comment", "arguments": of_row, "fields": ["body"]}
    comments = desk.query("list_comments", of_row, id="comments")
    issues = {"type": "table", "from": "/items", "columns": ["number", "title"]}
    issues["detail"] = desk.stack(comments, comment | {"refresh": ["comments"]})
    listed = desk.query("list_issues", more={"argument": "cursor", "from": "/next_cursor"}, show=issues)
    go("list_milestones")
    page.once("dialog", lambda dialog: dialog.accept())
    press(page, "Delete Example")
    expect(page.get_by_role("button", name="Delete Example")).to_be_hidden()
    go("geocode")
    save_spec(page, json.dumps({"root": desk.stack(desk.query("list_milestones"), listed)}))
    expect(page.locator("#checks")).to_contain_text('"list_milestones" has no sample')
    page.locator("#stage").scroll_into_view_if_needed()
    expect(preview.get_by_role("alert")).to_contain_text("list_milestones has no sample")
    press(page, "Run it and save a sample")
    expect(page.locator("#checks")).not_to_contain_text("has no sample")

    exported = page.request.get(
        urljoin(page.url, page.get_by_role("link", name="HTML with the sample").get_attribute("href"))
    )
    follow(page, "See what changed")
    after, notes = preview_in(page, "[aria-label=After]"), page.locator("[aria-label=After] .stand-in-notes")
    expect(page.get_by_role("region", name="What it can write")).to_contain_text("“body” is typed by the person.")
    after.locator(".query").last.scroll_into_view_if_needed()
    press(after, "Load more")
    expect(notes).to_contain_text("paging ends here")
    expect(after.get_by_role("button", name="Load more")).to_be_hidden()
    after.locator(".table-opener button").first.press("Enter")
    after.locator("[name=body]").fill("Seen here too")
    after.get_by_role("button", name="Comment", exact=True).press("Enter")
    press(after, "Confirm")
    expect(notes).to_contain_text(re.compile("add_comment did not run.*Seen here too"))
    expect(after.locator("[name=body]")).to_have_value("")
    assert len(calls) == 1

    page.goto("about:blank")
    page.set_content(exported.text())
    expect(page.frame_locator("iframe").get_by_text("Sell digital gift cards")).to_be_attached()


def test_a_click_is_not_lost_to_the_slow_answer_of_an_earlier_one(go, page):
    go("list_transactions")
    history, held = page.get_by_role("region", name="History"), []
    expect(history.get_by_role("link", name="v1")).to_be_visible()
    page.route(
        re.compile(r"/\?version="),
        lambda route: held.append(route) if "hx-boosted" in route.request.headers else route.continue_(),
    )
    for name in ("v1", "Standard view"):
        history.get_by_role("link", name=name).press("Enter")
    for waiting in (2, 1):
        expect(page.locator("a.htmx-request")).to_have_count(waiting)
        wait_until(lambda: page.evaluate("true") and held).pop(0).continue_()  # Playwright calls back only in a call.
    expect(page.get_by_role("heading", name="Standard view")).to_be_visible()


def test_a_draft_of_the_dashboard_asks_for_each_query_in_turn_and_an_approved_one_for_none(go, page):
    app, question = preview_in(page, "[aria-label='Call of shop_overview']"), page.locator("#consent-tool")
    go("shop_overview")
    expect(page.get_by_role("button", name="Approve version 1")).to_be_visible()
    go("/t/acme/playground/")
    page.get_by_role("switch", name="Drafts").check()
    expect(page.locator("#tool-list")).to_contain_text("shop_overview")
    press(page, "Run a tool")
    page.keyboard.type("shop_overview\n")
    press(preview_in(page, "#tool-form"), "Run")
    expect(question).to_be_visible()
    first = question.inner_text()
    press(page, "Call the tool")
    expect(question).not_to_have_text(first)

    thread = urlsplit(page.url).path
    go("shop_overview")
    press(page, "Approve version 1")
    expect(page.get_by_role("link", name="Try it in the playground")).to_be_visible()
    go(thread)
    expect(app.get_by_text("€70,909.53")).to_be_visible()
    expect(app.get_by_text("Natural Earth")).to_be_visible()
    expect(question).to_be_hidden()


def test_a_pack_is_uploaded_seen_on_its_example_approved_and_placed(go, page, preview):
    go("/t/acme/packs/")
    page.get_by_label("Or paste the manifest").fill(json.dumps(maps_with({"namespace": "atlas"})))
    press(page, "Upload")
    expect(preview_in(page, ".stage").get_by_role("button", name="Olaria do Tejo")).to_be_visible()
    press(page, "Approve")
    expect(page.get_by_role("button", name="Withdraw")).to_be_visible()
    go("geocode_merchant")
    unfold(page, "Adjust")
    page.get_by_label("Add a part").select_option("atlas:MapView")
    press(page, "Add atlas:MapView")
    page.get_by_label("Properties that differ").fill("label = {{city}}")
    page.locator("#stage").scroll_into_view_if_needed()  # A map waits to be in sight.
    expect(preview.locator(".map").get_by_role("button", name="Lisbon")).to_be_visible()


def test_the_destructive_tool_asks_first_and_the_failing_one_says_why(go, preview, calls):
    go("cancel_order", "?version=standard")
    preview.locator("[name=number]").fill("A-2119")
    preview.get_by_role("button", name="Run").press("Enter")
    expect(preview.get_by_role("button", name="Confirm")).to_be_visible()
    assert calls == []
    preview.get_by_role("button", name="Confirm").press("Enter")
    expect(preview.get_by_role("cell", name="cancelled")).to_be_visible()

    go("exchange_rates")
    preview.get_by_role("button", name="Run").press("Enter")
    expect(preview.get_by_role("alert")).to_contain_text("closed for maintenance")


def test_a_view_can_reach_neither_the_studios_page_nor_its_cookies(go, preview):
    go("get_order")
    attempts = "() => [() => top.document.title, () => parent.document.title, () => document.cookie]"
    outcomes = f"{attempts}.map((attempt) => {{ try {{ return attempt() }} catch (error) {{ return error.name }} }})"
    assert preview.locator("main").evaluate(outcomes) == ["SecurityError"] * 3


def test_a_bad_edit_is_explained_in_place_and_a_good_one_is_previewed_on_the_same_data(go, page, preview):
    go("geocode")
    save_spec(page, typed := json.dumps(titled("Mine", type="tabel")))
    expect(page.locator(".errorlist")).to_contain_text("table")
    expect(spec_editor(page)).to_have_value(typed)
    save_spec(page, json.dumps(titled("Mine", type="heading", text="It is in {{city}}")))
    expect(preview.get_by_role("heading", name="It is in Lisbon")).to_be_visible()
    page.reload()
    expect(preview.get_by_role("heading", name="It is in Lisbon")).to_be_visible()


def test_typing_outlasts_an_approval_and_a_look_at_another_version(go, page):
    go("list_orders")
    type_spec(page, "half done")
    page.get_by_role("button", name="Approve version 1").click()
    expect(page.get_by_text("Version 1 is approved")).to_be_visible()
    expect(spec_editor(page)).to_have_value("half done")
    page.get_by_role("link", name="Standard view").click()
    expect(spec_editor(page)).to_have_value(re.compile('"auto"'))
    page.get_by_role("link", name="v1").click()
    expect(spec_editor(page)).to_have_value("half done")
    expect(spec_editor(page)).to_be_visible()


@pytest.mark.console_errors("net::ERR_FAILED")
def test_a_preview_that_did_not_load_can_be_tried_again(go, page, preview):
    page.route("**/view/*", lambda route: route.abort(), times=1)
    go("daily_sales")
    held = []
    page.get_by_role("button", name="Try again").wait_for()
    page.route("**/view/*", lambda route: held.append(route), times=1)
    with page.expect_request("**/view/*"):
        page.get_by_role("button", name="Try again").click()
    expect(page.locator("#stage")).to_have_attribute("aria-busy", "true")
    wait_until(lambda: page.evaluate("true") and held, "the request")
    held[0].continue_()
    expect(preview.get_by_role("table")).to_be_visible()


def test_the_switches_change_the_preview_and_the_log_lists_its_messages(go, page, preview):
    go("list_transactions")
    expect(preview.get_by_role("table")).to_be_visible()
    page.get_by_label("Dark").check()
    expect(preview.locator("html")).to_have_css("color-scheme", "dark")
    page.get_by_label("Card", exact=True).check()
    preview.get_by_role("button", name="Open", exact=True).click()
    expect(page.get_by_label("Full view")).to_be_checked()
    page.get_by_label("Host", exact=True).select_option(label="A minimal host")
    expect(page.get_by_label("Full view")).to_be_disabled()
    preview.get_by_role("button", name="Open", exact=True).click()
    expect(preview.get_by_role("searchbox")).to_be_visible()
    expect(preview.get_by_role("button", name="Where?")).to_have_count(0)
    page.get_by_label("Host", exact=True).select_option(label="ChatGPT")
    expect(preview.get_by_role("button", name="Open", exact=True)).to_be_visible()
    expect(page.locator("#stage iframe")).to_have_css("max-height", "400px")
    page.get_by_label("Full view").check()
    expect(preview.get_by_role("button", name="Where?").first).to_be_visible()
    page.get_by_label("Phone").check()
    wait_until(lambda: preview.locator("html").evaluate("innerWidth") <= 360, "a narrow frame")
    page.get_by_label("Sample", exact=True).select_option(label="No sample")
    expect(preview.get_by_role("table")).to_be_hidden()
    unfold(page, "Messages")
    expect(page.locator("#log").get_by_text("ui/initialize").first).to_be_visible()


def test_a_part_is_clicked_in_the_preview_which_then_follows_its_fields(go, page, preview):
    go("list_orders", "?version=standard")
    unfold(page, "Adjust")
    expect(page.get_by_role("group", name="Parts")).to_be_visible()
    preview.get_by_role("searchbox").click()
    expect(page.get_by_role("heading", name="Table “Orders”")).to_be_visible()
    expect(preview.locator("[data-component=table]")).to_have_css("outline-style", "dashed")

    press(page, "Clear all")
    expect(page.get_by_role("alert")).to_contain_text("Tick the fields to show")
    page.get_by_label("Search the fields").fill("tot")
    page.locator("#field-list").get_by_role("checkbox").check()
    page.get_by_label("Search the fields").clear()
    page.get_by_role("checkbox", name="number", exact=True).check()
    headers = preview.get_by_role("columnheader")
    expect(headers).to_have_text(["Details", "Number", "Total"])
    first_row = page.locator("#field-list > li").first
    page.get_by_role("button", name="Move total").drag_to(first_row, target_position={"x": 10, "y": 2})
    expect(headers).to_have_text(["Details", "Total", "Number"])
    page.evaluate(needs.node_module("axe-core/axe.min.js").read_text())
    assert faults_at(page, "dark", 360) == []
    press(page, "Undo")
    expect(headers).to_have_text(["Details", "Number", "Total"])


def test_a_newcomer_makes_and_approves_a_triage_view_in_few_clicks(go, page, preview, visitor, host):
    clicks = []

    def click(role, name):
        clicks.append(name)
        page.get_by_role(role, name=name, exact=True).click()

    wait_until(lambda: "Approve version 1" in visitor.get(visitor.tool_path("list_issues")).text, "the design")
    go("/t/acme/")
    click("link", "Tools")
    click("link", "list_issues")
    click("heading", "Adjust")
    expect(page.get_by_label("number for Add Close", exact=True)).to_have_value("field:number")
    click("button", "Add a comment box")
    expect(page.get_by_role("button", name="Form “Comment”")).to_be_visible()
    click("button", "Add Close")
    expect(preview.get_by_role("button", name="Close").first).to_be_visible()
    expect(page.get_by_role("button", name="Approve version 1")).to_be_hidden()
    click("button", "Save changes")
    click("button", "Approve version 2")
    expect(page.get_by_text("Version 2 is approved")).to_be_visible()
    assert len(clicks) <= 15

    made = visitor.submit("/t/acme/endpoints/default/tokens/", name="Laptop")
    token = re.search(r'id="new-token">([^<]+)', made.text)[1]
    with mcp_client(f"{str(visitor.base_url).rstrip('/')}/mcp/acme/default", token) as client:

        def call(params):
            result = client.call_tool(params["name"], params.get("arguments", {}))
            return result.model_dump(by_alias=True, mode="json", exclude_none=True)

        html = wait_until(lambda: "close_issue" in (served := client.view("list_issues")) and served, "the view")
        view = host.open(html, arguments={}, result=call({"name": "list_issues"}), on_call=call).frame
        row = view.locator("[data-row]", has_text="Let customers add a gift message")
        row.get_by_role("button", expanded=False).press("Enter")
        view.locator("[name=body]").fill("Shipped on Tuesday.")
        press(view, "Comment")
        press(view, "Confirm")
        expect(view.locator("[data-component=thread]")).to_contain_text("Shipped on Tuesday.")
        row.get_by_role("button", name="Close").first.press("Enter")
        press(view, "Confirm")
        expect(row).to_have_count(0)
        expect(view.get_by_text("Card payment fails")).to_be_visible()


def test_adjust_loads_if_it_was_opened_before_its_script(go, page):
    go("daily_sales")
    held = []
    page.route(re.compile(r"adjust/panel\b"), lambda route: held.append(route), times=1)
    page.reload(wait_until="commit")
    page.get_by_role("heading", name="Adjust", exact=True).click()
    wait_until(lambda: page.evaluate("true") and held, "the request").pop().continue_()
    expect(page.locator("#adjust .screen")).to_be_visible()


def test_an_error_in_the_spec_selects_its_line(go, page):
    go("get_order")
    save_spec(page, json.dumps(titled("Mine", type="heading", text="A", level="huge"), indent=2))
    expect(spec_editor(page)).to_be_focused()
    assert "huge" in spec_editor(page).evaluate("box => box.value.slice(box.selectionStart, box.selectionEnd)")


def test_tools_are_searched_as_one_types_and_exported_together(go, page):
    go("/t/acme/tools/")
    page.get_by_label("Search").fill("merchant")
    expect(page.get_by_role("link", name="list_orders")).to_be_hidden()
    page.get_by_label("Select this page").check()
    with page.expect_download() as download:
        press(page, "Export specs")
    with zipfile.ZipFile(download.value.path()) as archive:
        assert "demo/geocode.view.json" in archive.namelist()
        assert "demo/list_orders.view.json" not in archive.namelist()


def test_an_exported_page_opens_from_disk_with_its_sample(go, page, tmp_path):
    go("list_transactions")
    with page.expect_download() as download:
        follow(page, "HTML with the sample")
    download.value.save_as(file := tmp_path / download.value.suggested_filename)
    page.goto(file.as_uri())
    expect(page.frame_locator("iframe").get_by_role("cell", name="Olaria do Tejo").first).to_be_visible()


def test_a_refresh_shows_its_outcome_without_a_reload(go, page):
    go("/t/acme/servers/demo/")
    page.get_by_role("button", name="Refresh tools").click()
    expect(page.get_by_role("button", name="Refresh tools")).to_be_enabled()
    expect(page.get_by_role("alert")).to_have_count(0)


def test_the_gallery_shows_each_component_at_work(go, page):
    go("/t/acme/gallery/")
    expect(page.locator("article")).to_have_count(len(EXAMPLES))
    page.get_by_role("link", name="diff", exact=True).click()
    example = page.frame_locator("iframe[title='Example of diff']").frame_locator("iframe")
    expect(example.locator("ins").first).to_be_visible()
    page.get_by_role("link", name="query", exact=True).click()
    example = page.frame_locator("iframe[title='Example of query']").frame_locator("iframe")
    expect(example.get_by_text("SO-2047")).to_be_visible()


def test_a_model_is_listed_chosen_tested_saved_and_removed(go, page):
    def click(name):
        page.get_by_role("button", name=name, exact=True).click()

    with ScriptedModel() as model:
        go("/t/acme/")
        page.get_by_role("navigation").get_by_text("More").click()
        page.get_by_role("link", name="Model", exact=True).click()
        in_use = page.get_by_role("region", name="Current model")
        expect(in_use).to_contain_text("No model is set")

        page.get_by_label("Provider").select_option("ollama")
        expect(page.get_by_text("OLLAMA_CONTEXT_LENGTH")).to_be_visible()
        page.get_by_label("URL").fill(model.origin)
        page.get_by_label("API key").fill("typed-once")
        click("List models")
        page.get_by_label("Choose from 2 models").select_option("another")

        model.pages["/api/ps"] = 200, {"models": [{"name": "another", "context_length": 32_768}]}
        model.will_answer(failure(404, "Not pulled."), *passed_trial())
        click("Test")
        expect(page.get_by_role("alert")).to_contain_text("Not pulled.")
        click("Test")
        expect(page.get_by_text("Calling a tool works")).to_be_visible()
        assert {request.headers["authorization"] for request in model.requests} == {"Bearer typed-once"}

        click("Save model")
        expect(in_use).to_contain_text("another · Ollama")
        expect(page.get_by_label("API key")).to_be_empty()
        expect(page.get_by_role("region", name="Usage and limits")).to_contain_text("2,820 tokens this month")

        page.once("dialog", lambda dialog: dialog.accept())
        click("Remove")
        expect(in_use).to_contain_text("No model is set")


def test_single_sign_on_admits_a_colleague_as_a_caller(visitor, page):
    origin = str(visitor.base_url).rstrip("/")
    page.goto(origin)
    press(page, "Continue with Acme ID")
    expect(page.get_by_text("No team allows your e-mail domain")).to_be_visible()

    visitor.submit("/t/acme/settings/", name="Acme", caller_domains="acme.test")
    page.goto(origin)
    press(page, "Continue with Acme ID")
    expect(page.locator(".menu summary")).to_have_text("grace")
    page.goto(f"{origin}/accounts/")
    expect(page.get_by_role("region", name="Teams")).to_contain_text("Acme Caller")
    assert page.goto(f"{origin}/t/acme/tools/").status == 404


@pytest.fixture(scope="module")
def pages(visitor):
    """Every page, with whether one must be signed in to see it."""
    tool = visitor.tool_path("list_transactions")
    invitation = visitor.submit("/t/acme/invitations/", invitee="grace", role=Role.EDITOR.value).text
    of_team = """tools/ tools/import/ reviews/ servers/ add-server/ import-servers/ servers/demo/ servers/demo/edit/
        servers/demo/remove/ model/ people/ settings/ audit/ gallery/ endpoints/ endpoints/default/
        endpoints/default/tools/ endpoints/default/activity/ endpoints/default/settings/ packs/ packs/1/ add-app/"""
    private = [
        *(f"/t/acme/{path}" for path in ["", *of_team.split()]),
        *(tool + path for path in ("", "review/", "history/", "definition/", "samples/new/", "widget/")),
        tool.replace("/tools/", "/endpoints/default/tools/"),
        *("/connections/", "/oauth/authorize/", "/accounts/", "/accounts/password/change/", "/new-team/", "/t/nobody/"),
        *("/admin/", "/admin/studio/tool/"),
    ]
    public = ["/accounts/login/", "/accounts/password/reset/", re.search(r"/join/[^/]+/", invitation)[0], "/setup/old/"]
    return dict.fromkeys(private, True) | dict.fromkeys(public, False)


def faults_at(page, scheme, width):
    page.emulate_media(color_scheme=scheme)
    page.set_viewport_size({"width": width, "height": 900})
    # The admin fades its colours, and their contrast is poor on the way.
    page.evaluate("document.getAnimations().forEach((each) => each instanceof CSSTransition && each.finish())")
    faults = [(v["id"], v["nodes"][0]["html"]) for v in page.evaluate(VIOLATIONS) if v["impact"] in SERIOUS]
    if page.evaluate("document.documentElement.scrollWidth") > width:
        faults.append("too wide")
    if len(page.locator(".top nav > :visible").evaluate_all("all => [...new Set(all.map((a) => a.offsetTop))]")) > 1:
        faults.append("the navigation takes several rows")
    return [(scheme, width, fault) for fault in faults]


def test_pages_fit_a_phone_and_a_desk_and_have_no_serious_accessibility_fault(go, page, pages):
    axe = needs.node_module("axe-core/axe.min.js").read_text()
    looks, faults, hosts = [("light", 1280), ("dark", 360)], [], set()
    page.on("request", lambda request: hosts.add(urlsplit(request.url).hostname))
    for where, is_private in pages.items():
        if not is_private:
            page.context.clear_cookies()
        go(where)
        if page.locator("#adjust").count():
            unfold(page, "Adjust")
            expect(page.get_by_role("group", name="Parts")).to_be_visible()
        page.evaluate(axe)
        faults += [(where, *fault) for look in looks for fault in faults_at(page, *look)]
        looks.reverse()  # The next page loads in the look that this one was left in.
    assert faults == []
    assert hosts == {"127.0.0.1"}
