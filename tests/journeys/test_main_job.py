"""From a new studio to an approved view in a real client, in Chromium, with `serve` as a separate process."""

import json

import httpx2
import pytest
from playwright.sync_api import expect

from tests.support import answers
from tests.support.clients import MODES, mcp_client
from tests.support.model import ScriptedModel
from tests.support.product import FINDING_A_BROWSER, PASSWORD, Product
from tests.support.upstreams import TIME_SERVER
from tests.support.waiting import wait_until
from tests.support.workbench import save_spec

TOOL = "get_current_time"
CREDENTIAL = "not-for-anyone-to-see"
HEADING = {"type": "heading", "text": "It is {{day_of_week}} in {{timezone}}"}
ADD_HEADING = {"op": "insert", "component": HEADING, "to": "top"}
CODE = {"type": "custom", "html": "<p></p>", "script": "document.body.append(`Clock of ${view.data.timezone}`)"}
WITH_CODE = {"version": 1, "title": "Second thoughts", "root": {"type": "stack", "children": [HEADING, CODE]}}


@pytest.fixture
def model():
    with ScriptedModel() as scripted:
        yield scripted


@pytest.fixture
def product(tmp_path, model):
    with Product(tmp_path, "serve", "--port", "0", settings=model.settings | FINDING_A_BROWSER) as running:
        assert running.url
        assert len(running.descendants("daphne")) == 1
        assert (running.data / "studio.sqlite3").exists()
        yield running
        assert "Traceback" not in running.stderr


@pytest.mark.quick
def test_register_refine_approve_and_use(product, model, page, preview, host):
    def press(name):
        page.get_by_role("button", name=name).click()

    # 1. Sign in and add a server. A mistake is explained, and what was typed stays.
    page.goto(product.url)
    page.get_by_label("Username").fill("ada")
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_label("Team name").fill("Acme")
    press("Create account and team")
    page.locator(".menu summary").click()
    press("Sign out")
    page.get_by_label("Username").fill("ada")
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    press("Sign in")
    page.get_by_role("link", name="Add a server").click()
    page.get_by_label("Name").fill("Clock")
    page.get_by_label("stdio").check()
    page.get_by_label("Command").fill("no-such-program")
    page.get_by_label("Environment").fill(f"CLOCK_KEY={CREDENTIAL}")
    press("Connect")
    expect(page.get_by_role("alert")).to_contain_text("no-such-program was not found")
    expect(page.get_by_label("Environment")).to_have_value(f"CLOCK_KEY={CREDENTIAL}")
    page.get_by_label("Command").fill(TIME_SERVER)
    press("Connect")

    # 2. Its tools are there, each with a view.
    expect(page.get_by_role("link", name="convert_time")).to_be_visible()
    assert CREDENTIAL not in page.content()
    page.get_by_role("link", name=TOOL).click()
    page.get_by_role("link", name="Standard view").click()
    expect(page.get_by_role("heading", name="Standard view")).to_be_visible()

    # 3. Run calls the real tool, and the result becomes a sample.
    preview.locator("[name=timezone]").fill("Asia/Tokyo")
    preview.get_by_role("button", name="Run").press("Enter")
    expect(preview.get_by_role("cell", name="Asia/Tokyo")).to_be_visible()
    page.get_by_label("Sample name").fill("Tokyo")
    press("Save as sample")
    expect(page.get_by_label("Sample", exact=True)).to_contain_text("Tokyo")

    # 4. An instruction becomes a version. The model answers only once its progress has reached the page.
    page.get_by_label("What should change?").fill("Say which day it is")
    press("Ask the model")
    expect(page.get_by_text("Asking scripted")).to_be_visible()
    model.will_answer((401, {}))
    expect(page.get_by_role("alert")).to_contain_text("refused the API key")
    expect(page.get_by_label("What should change?")).to_have_value("Say which day it is")
    press("Ask the model")
    expect(page.get_by_text("Asking scripted")).to_be_visible()
    model.will_answer(answers.edits({"op": "rename_view", "title": "World clock"}, ADD_HEADING))
    expect(preview.get_by_role("heading", name="day in Asia/Tokyo")).to_be_visible()
    assert "Say which day it is" in model.prompts[0]
    assert "Asia/Tokyo" in model.prompts[0]
    assert CREDENTIAL not in model.prompts[0]
    first_version = page.url

    # 6. The endpoint needs a token, and serves the standard view until someone approves.
    page.get_by_role("link", name="Endpoint").click()
    page.get_by_label("Token name").fill("Laptop")
    press("Create a token")
    token, url = page.locator("#new-token").inner_text(), page.locator("#endpoint-url").inner_text()
    page.reload()
    assert token not in page.content()
    assert httpx2.post(url, json={}, trust_env=False).status_code == 401

    def served_views():
        views = []
        for revision in MODES:
            with mcp_client(url, token, revision) as client:
                views.append(client.view(TOOL))
        return views

    def wait_for_title(title):
        wait_until(lambda: all(title in view for view in served_views()), f"{title} to be served")

    assert not any("World clock" in view for view in served_views())

    # 5. Approve it, approve another that holds code, and restore the first. Each is served without a restart.
    page.goto(first_version)
    press("Approve version")
    wait_for_title("World clock")
    expect(page.get_by_role("button", name="Approve version")).to_be_hidden()
    save_spec(page, json.dumps(WITH_CODE))
    expect(preview.frame_locator("iframe").get_by_text("Clock of Asia/Tokyo")).to_be_visible()
    expect(page.get_by_text("This version holds custom code")).to_be_visible()
    screenshot = page.get_by_role("link", name="Dark screenshot", exact=True)
    assert page.request.get(screenshot.evaluate("link => link.href")).body().startswith(b"\x89PNG")
    second_version = page.url
    page.get_by_role("link", name="See what changed").press("Enter")
    expect(page.get_by_role("heading", name="This version holds custom code")).to_be_visible()
    expect(screenshot).to_be_visible()
    page.get_by_role("button", name="Approve version").press("Enter")
    wait_for_title("Second thoughts")
    page.goto(second_version)
    page.get_by_role("link", name="Say which day it is").click()
    press("Restore version")
    wait_for_title("World clock")

    # 6. A real client's call, shown by the official AppBridge, and run again from inside the view.
    for revision in MODES:
        with mcp_client(url, token, revision) as client:

            def call(params, client=client):
                result = client.call_tool(params["name"], params["arguments"])
                return result.model_dump(by_alias=True, mode="json", exclude_none=True)

            arguments = {"timezone": "Europe/Lisbon"}
            result = call({"name": TOOL, "arguments": arguments})
            view = host.open(client.view(TOOL), arguments=arguments, result=result, on_call=call)
            expect(view.frame.get_by_role("heading", name="in Europe/Lisbon")).to_be_visible()
            view.frame.get_by_text("Inputs").click()
            view.frame.locator("[name=timezone]").fill("America/Lima")
            view.frame.get_by_role("button", name="Run").press("Enter")
            expect(view.frame.get_by_role("heading", name="in America/Lima")).to_be_visible()
            assert view.errors == []
