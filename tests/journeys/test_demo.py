"""The studio's pages in Chromium, on the demo server."""

import json
import re

import pytest
from playwright.sync_api import expect

from genui.spec.examples import EXAMPLES
from tests.support import needs
from tests.support.product import Product, Visitor
from tests.support.specs import titled
from tests.support.workbench import save_spec, type_spec


@pytest.fixture(scope="module")
def visitor(tmp_path_factory):
    with (
        Product(tmp_path_factory.mktemp("demo"), "serve", "--demo", "--port", "0") as product,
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
    expect(page.get_by_role("dialog")).to_contain_text("geocode")
    page.get_by_role("button", name="Call the tool").click()
    expect(preview.get_by_text("Natural Earth")).to_be_visible()
    assert len(calls) == 1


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
    expect(page.get_by_label("Spec")).to_have_value(typed)
    save_spec(page, json.dumps(titled("Mine", type="heading", text="It is in {{city}}")))
    expect(preview.get_by_role("heading", name="It is in Lisbon")).to_be_visible()
    page.reload()
    expect(preview.get_by_role("heading", name="It is in Lisbon")).to_be_visible()


def test_typing_outlasts_an_approval_and_a_look_at_another_version(go, page):
    go("list_orders")
    type_spec(page, "half done")
    page.get_by_role("button", name="Approve version 1").click()
    expect(page.get_by_text("Version 1 is approved")).to_be_visible()
    expect(page.get_by_label("Spec")).to_have_value("half done")
    page.get_by_role("link", name="Standard view").click()
    expect(page.get_by_label("Spec")).to_have_value(re.compile('"auto"'))
    page.get_by_role("link", name="v1").click()
    expect(page.get_by_label("Spec")).to_have_value("half done")
    expect(page.get_by_label("Spec")).to_be_visible()


def test_a_preview_that_did_not_load_can_be_tried_again(go, page, preview):
    page.route("**/view/*", lambda route: route.abort(), times=1)
    go("daily_sales")
    page.get_by_role("button", name="Try again").click()
    expect(preview.get_by_role("table")).to_be_visible()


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


@pytest.mark.parametrize(("scheme", "width"), [("light", 1280), ("dark", 360)])
def test_pages_fit_the_screen_and_have_no_serious_accessibility_fault(go, page, scheme, width):
    page.emulate_media(color_scheme=scheme)
    page.set_viewport_size({"width": width, "height": 900})
    axe = needs.node_module("axe-core/axe.min.js").read_text()
    pages = ["", "add-server/", "servers/demo/", "endpoints/default/", "model/", "gallery/"]
    for where in [*(f"/t/acme/{path}" for path in pages), "/accounts/login/", "list_transactions"]:
        go(where)
        page.wait_for_load_state("networkidle")
        page.evaluate(axe)
        found = page.evaluate("axe.run({iframes: false, preload: false})")["violations"]
        serious = [(v["id"], v["nodes"][0]["html"]) for v in found if v["impact"] in ("serious", "critical")]
        assert (where, serious) == (where, [])
        assert page.evaluate("document.documentElement.scrollWidth") <= width, where
