"""Asking a model for changes in Chromium, with a real worker and its browser checks."""

import re
import threading

import pytest
from playwright.sync_api import expect

from tests.support import answers
from tests.support.model import ScriptedModel, Stream
from tests.support.product import FINDING_A_BROWSER, Product, Visitor

BOARD = """
for (const order of view.data.orders) {
  const card = document.querySelector("ul").appendChild(document.createElement("li"));
  card.textContent = `Card ${order.number}`;
}
"""


@pytest.fixture(scope="module")
def model():
    with ScriptedModel() as scripted:
        yield scripted


@pytest.fixture(scope="module")
def visitor(tmp_path_factory, model):
    arguments = "serve", "--demo", "--port", "0"
    with (
        Product(tmp_path_factory.mktemp("demo"), *arguments, settings=model.settings | FINDING_A_BROWSER) as product,
        Visitor(product) as http,
    ):
        http.set_up(product.url)
        yield http


def ask(page, instruction):
    page.get_by_label("What should change?").fill(instruction)
    page.get_by_role("button", name="Ask the model").press("Enter")


def test_progress_streams_to_the_page_and_the_job_can_be_cancelled(go, page, model):
    go("get_order")
    ask(page, "Make it calmer")
    rest = threading.Event()
    model.will_answer(Stream(*["word "] * 200, rest, answers.retitle("Unwanted")))
    expect(page.locator("#job")).to_contain_text(re.compile(r"\d+ tokens"))
    page.get_by_role("button", name="Cancel").click()
    expect(page.get_by_role("alert")).to_contain_text("cancelled. The view is unchanged")
    rest.set()
    expect(page.get_by_label("What should change?")).to_have_value("Make it calmer")


def test_code_that_throws_is_repaired_and_the_page_shows_its_checks(go, page, preview, model):
    go("list_orders")
    ask(page, "Show it as a board")
    model.will_answer(*(answers.custom_code("<ul></ul>", script) for script in ("view.data.boom()", BOARD)))
    expect(preview.frame_locator("iframe").get_by_text("Card A-2119")).to_be_visible(timeout=90_000)
    expect(page.get_by_text("This version holds custom code")).to_be_visible()
    assert "boom" in model.prompts[-1]
    screenshot = page.get_by_role("link", name="Dark screenshot")
    assert page.request.get(screenshot.evaluate("link => link.href")).body().startswith(b"\x89PNG")
