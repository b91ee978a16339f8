"""An official example of an MCP App under `wrap`, in the playground, with no model and no second origin."""

import re
import shlex

from playwright.sync_api import expect

from tests.support import needs
from tests.support.playground import call_of, view_of
from tests.support.product import Product, Visitor
from tests.support.workbench import press


def test_the_app_runs_by_hand_and_reaches_no_cookie(page, tmp_path):
    example = needs.node_module("@modelcontextprotocol/server-budget-allocator/dist/index.js")
    with (
        Product(tmp_path, "wrap", "--upstream", shlex.join(["node", str(example), "--stdio"])) as product,
        Visitor(product) as visitor,
    ):
        body = {"threadId": "t", "runId": "r", "messages": [{"id": "m", "role": "user", "content": "Hello"}]}
        assert "No model is set" in visitor.post(f"{product.url}/agui", json=body).text
        assert visitor.post(f"{product.url}/agui", json=body, headers={"forwarded": "for=far"}).status_code == 401
        visitor.set_up(re.search(r"http://\S+/setup/\S+", product.stderr)[0])
        cookies = visitor.cookies.items()
        page.context.add_cookies([{"name": name, "value": value, "url": product.origin} for name, value in cookies])

        page.goto(f"{product.origin}/t/local/playground/")
        expect(page.get_by_text("No model is set")).to_be_visible()
        press(page, "Run a tool")
        form = page.frame_locator("#tool-form iframe").frame_locator("iframe")
        form.get_by_role("button", name="Run").press("Enter")
        form.get_by_role("button", name="Confirm").press("Enter")
        app = view_of(page, "get-budget-data")
        expect(app.locator("#status-bar")).to_contain_text("$100,000 / $100,000")
        app.get_by_role("slider").first.fill("50")
        expect(app.locator("#status-bar")).to_contain_text("$125,000 / $100,000")
        assert call_of(page, "get-budget-data").frame_locator("iframe").locator("body").evaluate("origin") == "null"
        read_cookies = "() => { try { return document.cookie } catch (error) { return error.name } }"
        assert app.locator("body").evaluate(read_cookies) == "SecurityError"
        page.reload()
        expect(app.get_by_role("slider")).to_have_count(5)
