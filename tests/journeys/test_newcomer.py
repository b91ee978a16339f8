"""First visits, in Chromium."""

import codecs

from playwright.sync_api import expect

from tests.support.clients import mcp_client
from tests.support.product import PASSWORD, Product
from tests.support.shop import running_shop
from tests.support.waiting import wait_until
from tests.support.workbench import follow, press

VS_CODE = """{
  // Ours
  "servers": {
    "Shop": {"type": "http", "url": "%s", "headers": {"X-Key": "${input:shop-key}"},},
  },
}"""


def test_home_leads_from_nothing_to_a_connected_client(tmp_path, page, preview):
    with running_shop("list_orders") as shop, Product(tmp_path, "serve", "--port", "0") as product:
        page.goto(product.url)
        page.get_by_label("Username").fill("ada")
        page.get_by_label("Password").fill(PASSWORD)
        page.get_by_label("Team name").fill("Acme")
        press(page, "Create account and team")

        follow(page, "Import from a client")
        (file := tmp_path / "mcp.json").write_bytes(codecs.BOM_UTF8 + (VS_CODE % shop.url).encode())
        page.get_by_label("Or upload the file").set_input_files(file)
        press(page, "Preview")
        press(page, "Add the chosen servers")
        expect(page.get_by_text("Fill this in")).to_be_visible()
        page.get_by_role("textbox", name="shop-key").fill("not-for-anyone-to-see")
        press(page, "Add the chosen servers")
        expect(page.get_by_text("1 tool")).to_be_visible()

        follow(page, "Home")
        follow(page, "Run a tool and save a sample")
        follow(page, "list_orders")
        expect(page.get_by_role("link", name="v1")).to_be_visible()
        follow(page, "Standard view")
        expect(page.get_by_role("heading", name="Standard view")).to_be_visible()
        press(preview, "Run")
        press(page, "Save as sample")
        expect(page.locator("#samples")).to_contain_text("Sample 1")

        follow(page, "Home")
        follow(page, "Approve a view")
        page.get_by_role("link", name="list_orders v").press("Enter")
        press(page, "Approve version")
        expect(page.locator("#standing")).to_have_text("Approved")

        follow(page, "Home")
        follow(page, "Create a token")
        page.get_by_label("Token name").fill("Laptop")
        press(page, "Create a token")
        token, url = page.locator("#new-token").inner_text(), page.locator("#endpoint-url").inner_text()
        follow(page, "Home")
        expect(page.locator(".checklist .done")).to_have_count(4)

        with mcp_client(url, token) as client:
            wait_until(lambda: '"root":{"type":"auto"}' not in client.view("list_orders"), "the approved view")
            assert client.call_tool("list_orders", {}).structured_content["orders"][0]["customer"] == "Lumen"
        expect(page.get_by_role("heading", name="Getting started")).to_be_hidden()
        page.close()  # Before the studio stops, or the page would log that it has lost its connection.
