"""The playground in Chromium, on real servers, with a scripted model and a second origin."""

import json
import re
import threading
from contextlib import ExitStack
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from tests.support import needs
from tests.support.loopback import LoopbackServer, free_port
from tests.support.model import ScriptedModel, Stream, calling, chunk, failure
from tests.support.playground import call_of, view_of
from tests.support.playground_servers import bank_and_maps, bare_app
from tests.support.product import Product, Visitor
from tests.support.specs import titled
from tests.support.upstreams import serve_asgi, text
from tests.support.waiting import PATIENCE_SECONDS, wait_until
from tests.support.workbench import press, preview_in, save_spec

PLAYGROUND = "/t/acme/playground/"
PLAN = """
team = "acme"
servers.bank = {{ name = "Bank", url = "{bank}/mcp", trusted = true }}
servers.maps = {{ name = "Maps", url = "{maps}/mcp" }}
servers.apps = {{ name = "Apps", url = "{apps}", trusted = true }}
endpoints.other.tools = {{ "apps/outside" = {{}}, "bank/transactions" = {{}} }}

[endpoints.default.tools]
"bank/*" = {{}}
"bank/refund" = {{ fixed = {{ account = "main" }} }}
"maps/*" = {{}}
"apps/bare" = {{}}
"apps/for_model" = {{}}
"apps/for_app" = {{}}
"""


@pytest.fixture(scope="module")
def world(tmp_path_factory):
    folder, port, ran = tmp_path_factory.mktemp("playground"), free_port(), []
    bank, maps = bank_and_maps(ran)
    with ExitStack() as stack:
        model, maps_running = stack.enter_context(ScriptedModel()), stack.enter_context(ExitStack())
        declared, undeclared = (stack.enter_context(LoopbackServer(lambda _: (200, "Hello"))) for _ in range(2))
        apps = stack.enter_context(bare_app(declared.origin))
        urls = {"bank": stack.enter_context(serve_asgi(bank)), "maps": maps_running.enter_context(serve_asgi(maps))}
        settings = model.settings | {"SANDBOX_URL": f"http://localhost:{port}"}
        product = stack.enter_context(Product(folder, "serve", "--port", str(port), settings=settings))
        visitor = stack.enter_context(Visitor(product))
        visitor.set_up(product.url)
        (folder / "plan.toml").write_text(PLAN.format(**urls, apps=apps.url))
        product.run("apply", folder / "plan.toml")
        yield SimpleNamespace(
            product=product,
            visitor=visitor,
            model=model,
            ran=ran,
            apps=apps,
            declared=declared,
            undeclared=undeclared,
            stop_maps=maps_running.close,
            sandbox=settings["SANDBOX_URL"],
        )


@pytest.fixture
def visitor(world):
    return world.visitor


@pytest.fixture
def ask(page, world):
    def ask(question, *replies):
        world.model.will_answer(*replies)
        expect(page.get_by_role("button", name="Stop")).to_be_hidden()
        page.get_by_label("Message", exact=True).fill(question)
        page.get_by_label("Message", exact=True).press("Enter")

    return ask


def finished(page, words):
    expect(page.locator(".turn[data-status=done]").last).to_contain_text(words)


def last_heard(world):
    return world.model.bodies[-1]["messages"][-1]["content"]


def test_a_chart_a_place_through_two_servers_one_of_them_down_a_branch_and_a_reload(go, page, ask, world):
    go(PLAYGROUND)
    go_on = threading.Event()
    thought = chunk(reasoning_content="Thirty days will do.")
    ask(
        "Chart last month's sales",
        failure(400, "Invalid schema for function 'bare': <b>odd</b>."),
        calling(("daily_sales", {"days": 30}), after=[thought]),
        Stream("Sales **rose**", go_on, " all month. <img src=x>"),
    )
    expect(page.locator(".prose strong")).to_have_text("rose")
    go_on.set()
    finished(page, "all month. <img src=x>")
    page.get_by_text("2 steps").press("Enter")
    expect(page.get_by_text("Thirty days will do.")).to_be_visible()
    page.get_by_text("The model was not offered 1 tool.").press("Enter")
    expect(page.get_by_text(re.compile(r"^bare\. The provider refused.*<b>odd</b>"))).to_be_visible()

    press(view_of(page, "daily_sales"), "Open")
    chart = view_of(page, "daily_sales").locator(".chart-canvas")
    wait_until(lambda: (chart.bounding_box() or {"width": 0})["width"] > 1000, "the chart to fill the screen")
    expect(call_of(page, "daily_sales").locator("iframe")).to_be_focused()
    expect(page.locator("#composer")).to_have_attribute("inert", "")
    box = chart.bounding_box()
    page.mouse.move(box["x"] + box["width"] * 0.4, box["y"] + 100)
    page.mouse.down()
    page.mouse.move(box["x"] + box["width"] * 0.7, box["y"] + 100, steps=3)
    page.mouse.up()
    expect(view_of(page, "daily_sales").get_by_role("button", name="Reset zoom")).to_be_visible()
    expect(view_of(page, "daily_sales").get_by_role("button", name="Exit full screen")).to_have_count(0)
    press(page, "Exit full screen")
    expect(view_of(page, "daily_sales").get_by_text("of 30 rows")).to_be_visible()
    chart.evaluate("window.isFirstLoad = true")

    def locate(request):
        return calling(("geocode", {"query": re.search(r"Caf\w+ \w+", request["messages"][-1]["content"])[0]}))

    ask("Where was my last transaction?", calling("transactions"), locate, "It was in Lisbon.")
    expect(call_of(page, "geocode")).to_contain_text("its server, Maps, is not trusted")
    expect(call_of(page, "geocode")).to_be_focused()
    press(page, "Allow for this thread")
    finished(page, "It was in Lisbon.")
    expect(page.get_by_label("Message", exact=True)).to_be_focused()
    expect(view_of(page, "geocode").get_by_text("Natural Earth")).to_be_visible()
    expect(view_of(page, "geocode").get_by_text("Café Lume").first).to_be_attached()

    world.stop_maps()
    ask("And the one before?", calling(("geocode", {"query": "Nordic Paper"})), "The map service is down.")
    finished(page, "The map service is down.")
    expect(call_of(page, "geocode")).to_contain_text(re.compile("The call to Maps failed.*refused the connection"))
    world.model.will_answer(calling(("geocode", {"query": "Nordic"})), "It is still down.")
    press(page, "Fix and retry")
    finished(page, "It is still down.")
    world.model.will_answer("Its server is not running.")
    call_of(page, "geocode").get_by_role("button", name="Explain").press("Enter")
    finished(page, "Its server is not running.")
    assert "The call to Maps failed" in last_heard(world)

    world.model.will_answer("You are welcome.")
    page.get_by_role("button", name="Edit").nth(1).press("Enter")
    page.get_by_label("Edited message").fill("Thanks")
    page.keyboard.press("Enter")
    finished(page, "You are welcome.")
    expect(page.get_by_text("It was in Lisbon.")).to_have_count(0)
    assert "transaction" not in json.dumps(world.model.bodies[-1]["messages"])
    assert chart.evaluate("window.isFirstLoad")
    press(page, "Previous branch")
    expect(page.get_by_role("group", name="Branches")).to_have_text("1 / 2")

    asked = len(world.model.bodies)
    page.reload()
    finished(page, "Its server is not running.")
    press(view_of(page, "daily_sales"), "Open")
    expect(view_of(page, "daily_sales").get_by_role("button", name="Reset zoom")).to_be_visible()
    press(page, "Exit full screen")
    expect(view_of(page, "transactions").get_by_role("cell", name="Nordic Paper")).to_be_visible()
    assert (world.ran, len(world.model.bodies)) == (["daily_sales", "transactions", "geocode"], asked)

    page.get_by_label("Thread menu").click()
    with page.expect_navigation():
        press(page, "Ask again before geocode")
    place = page.get_by_role("group", name="Call of geocode").first.frame_locator("iframe").frame_locator("iframe")
    unasked = {"jsonrpc": "2.0", "id": "own", "method": "tools/call", "params": {"name": "geocode"}}
    place.locator("main").evaluate("(_, message) => parent.postMessage(message, '*')", unasked)
    expect(page.get_by_role("dialog")).to_contain_text("the tool's server is not trusted")
    press(page, "Cancel")

    page.get_by_label("Thread menu").click()
    page.get_by_label("Name of the thread").fill("Sales <b>")
    page.keyboard.press("Enter")
    expect(page.get_by_role("navigation", name="Your threads")).to_have_text("Sales <b>")
    page.once("dialog", lambda dialog: dialog.accept())
    page.get_by_label("Thread menu").click()
    page.get_by_role("button", name="Delete", exact=True).click()
    expect(page.get_by_role("navigation", name="Your threads")).to_be_empty()


def test_a_draft_speaks_to_the_chat_and_asks_in_the_page_before_a_real_call(go, page, ask, world):
    actions = [
        {"label": "Ask", "message": "Tell me about {{merchant}}"},
        {"label": "Note", "context": "The user chose {{merchant}}"},
        {"label": "Sales", "tool": "daily_sales"},
        {"label": "Peek", "tool": "transactions"},
        {"label": "Site", "url": f"{world.declared.origin}/site"},
    ]
    go(PLAYGROUND)
    ask("My transactions", calling("transactions"), "Two.")
    finished(page, "Two.")
    thread = page.url
    press(page, "Save as sample")
    expect(page.get_by_text("Saved as a sample")).to_be_visible()
    page.get_by_role("link", name="Refine this view").press("Enter")
    expect(page.frame_locator("#stage iframe").frame_locator("iframe").get_by_text("Café Lume").first).to_be_visible()
    save_spec(page, json.dumps(titled("A draft", type="table", actions=actions)))
    expect(page.locator("#checks header .badge")).to_contain_text("Passed", timeout=90_000)

    page.goto(thread)
    view = view_of(page, "transactions")
    expect(view.get_by_role("heading", name="Transactions")).to_be_visible()
    page.get_by_role("switch", name="Drafts").check()
    expect(view.get_by_role("heading", name="A draft")).to_be_visible()
    expect(call_of(page, "transactions")).to_contain_text(re.compile(r"Draft \d"))

    press(view, "Open")
    world.ran.clear()
    for answer in ("Cancel", "Call the tool"):
        assert world.ran == []
        view.get_by_role("button", name="Sales").first.press("Enter")
        page.get_by_role("button", name=answer).click()
        expect(view.get_by_text("The call was not made")).to_have_count(int(answer == "Cancel"))
    expect(view.locator(".chart-canvas")).to_be_visible()
    view.get_by_role("button", name="Peek").first.press("Enter")
    page.get_by_role("button", name="Call the tool").click()
    expect(view.locator(".answer").get_by_text("Nordic Paper").first).to_be_visible()
    expect(call_of(page, "transactions")).not_to_contain_text("Ran again")
    with page.context.expect_page() as opened:
        view.get_by_role("button", name="Site").last.press("Enter")
    expect(opened.value).to_have_url(f"{world.declared.origin}/site")
    opened.value.close()

    view.get_by_role("button", name="Note").last.press("Enter")
    expect(page.locator("#context")).to_contain_text("The user chose Nordic Paper")
    world.model.will_answer("A café.")
    view.get_by_role("button", name="Ask").first.press("Enter")
    finished(page, "A café.")
    assert re.search("The user chose Nordic Paper.*Tell me about Café Lume$", last_heard(world), re.DOTALL)
    expect(page.locator("#context")).to_be_empty()
    world.model.will_answer("One is larger.")
    press(page, "Explain this")
    finished(page, "One is larger.")
    assert last_heard(world).startswith("Explain the result of transactions.")


def test_a_failed_run_keeps_its_inputs_and_a_rerun_outlasts_a_reload_and_a_renaming(go, page, world):
    errors = []
    page.on("console", lambda line: line.type == "error" and errors.append(line.text))
    go(PLAYGROUND)
    press(page, "Daily sales")
    form = preview_in(page, "#tool-form")
    expect(form.get_by_text("No result yet")).to_be_visible()
    form.get_by_label("Days").fill("400")
    form.get_by_label("Days").press("Escape")
    expect(page.locator("#picker")).to_be_hidden()
    press(page, "Daily sales")
    expect(form.get_by_label("Days")).to_have_value("400")
    press(form, "Run")
    expect(call_of(page, "daily_sales")).to_be_focused()
    press(page, "Edit inputs")
    expect(form.get_by_label("Days")).to_have_value("400")
    expect(form.get_by_role("alert")).to_contain_text("one year")
    form.get_by_label("Days").fill("7")
    press(form, "Run")
    press(page, "Save as sample")
    expect(page.get_by_text("Saved as a sample")).to_be_visible()

    view = view_of(page, "daily_sales")
    view.locator("details:not([open]) > summary", has_text="Inputs").press("Enter")
    view.get_by_label("Days").fill("3")
    press(view, "Run")
    expect(page.get_by_role("button", name="Save as sample")).to_be_visible()
    settings = world.visitor.tool_path("daily_sales").replace("/tools/", "/endpoints/default/tools/")
    world.visitor.submit(settings, name="sales")
    wait_until(lambda: page.reload() and call_of(page, "sales").text_content().startswith("sales"), "the new name")
    press(call_of(page, "sales"), "Details")
    expect(call_of(page, "sales").locator("pre").first).to_contain_text('"days": 3')
    view = view_of(page, "sales")
    view.locator("details:not([open]) > summary", has_text="Inputs").press("Enter")
    expect(view.get_by_label("Days")).to_have_value("3")
    view.get_by_label("Days").fill("2")
    press(view, "Run")
    expect(call_of(page, "sales").locator("pre").first).to_contain_text('"days": 2')
    world.visitor.submit(settings, name="daily_sales")
    assert errors == []


def test_a_thread_shows_its_results_after_its_endpoint_is_removed(go, page, ask, world):
    go(f"{PLAYGROUND}other/")
    ask("My transactions", calling("transactions"), "Two.")
    finished(page, "Two.")
    world.visitor.submit("/t/acme/endpoints/other/remove/")
    page.reload()
    expect(page.get_by_text("The endpoint other has been removed.")).to_be_visible()
    expect(view_of(page, "transactions").get_by_text("Nordic Paper").first).to_be_visible()


def test_a_view_reaches_neither_the_studio_nor_beyond_its_endpoint_and_its_declaration(go, browser, page, world):
    context = browser.new_context()  # Not `page`, for which a breach of a policy is a failure.
    go(PLAYGROUND)
    context.add_cookies(page.context.cookies())
    tab = context.new_page()
    tab.goto(page.url)
    world.model.will_answer(calling("bare"), "Here.")
    tab.get_by_label("Message", exact=True).fill("Open the app")
    tab.keyboard.press("Enter")
    finished(tab, "Here.")
    expect(tab.get_by_label("Message", exact=True)).to_have_value("Unasked words")
    app = view_of(tab, "bare").locator("main")

    attempts = (
        "() => [() => top.document.title, () => parent.document.title, () => document.cookie, () => localStorage]"
    )
    outcomes = f"{attempts}.map((attempt) => {{ try {{ return attempt() }} catch (error) {{ return error.name }} }})"
    assert app.evaluate(outcomes) == ["SecurityError"] * 4
    assert call_of(tab, "bare").frame_locator("iframe").locator("body").evaluate("origin") == world.sandbox
    fetch = "(_, url) => fetch(url, {mode: 'no-cors'}).then(() => 'reached', () => 'blocked')"
    places = [world.declared.origin, world.undeclared.origin, f"{world.product.origin}/t/acme/"]
    assert [app.evaluate(fetch, place) for place in places] == ["reached", "blocked", "blocked"]
    assert world.undeclared.requests == []

    def call(name):
        return app.evaluate("(_, name) => ask('tools/call', {name})", name)

    app.evaluate("() => void ask('tools/call', {name: 'for_app'})")
    expect(tab.get_by_role("dialog")).to_contain_text("This view acts by itself")
    tab.get_by_role("button", name="Cancel").click()
    app.click()
    for name in ("outside", "for_model", "transactions"):
        assert call(name)["message"] == f"This view may not call {name}."
    assert call("for_app") == text("ran")
    assert [each["name"] for each in world.apps.calls] == ["bare", "for_app"]
    assert [each for each in app.evaluate("heard") if "tool" in each] == [
        "ui/notifications/tool-input",
        "ui/notifications/tool-result",
    ]
    with tab.expect_console_message(lambda line: line.text == "Torn down"):
        tab.get_by_role("switch", name="Drafts").check()
    context.close()

    paths = ("/sandbox/", "/t/acme/", "/accounts/login/", "/static/studio/host.js", "/mcp/acme/default", "/healthz")
    assert [world.visitor.get(world.sandbox + path).status_code for path in paths] == [200, *[404] * 5]


def test_a_view_hears_that_its_call_was_stopped(go, page, ask, world, monkeypatch):
    answered = threading.Event()
    monkeypatch.setattr(world.apps, "on_call", lambda _: answered.wait(PATIENCE_SECONDS) and text("Late"))
    go(PLAYGROUND)
    ask("Open the app", calling("bare"))
    app = view_of(page, "bare").locator("main")
    expect(app).to_be_visible()
    press(page, "Stop")
    expect(call_of(page, "bare")).to_contain_text("may or may not have done its work")
    answered.set()
    wait_until(lambda: "ui/notifications/tool-cancelled" in app.evaluate("heard"), "the view to hear of it")


@pytest.mark.console_errors("status of 404")
def test_a_phone_closes_the_list_of_threads_and_hears_that_its_thread_is_gone(go, page, ask, world):
    page.set_viewport_size({"width": 360, "height": 740})
    go(PLAYGROUND)
    ask("Refund it", calling(("refund", {"merchant": "Café Lume", "account": "savings"})))
    expect(call_of(page, "refund")).to_contain_text("The endpoint adds its own value for account.")
    expect(call_of(page, "refund")).not_to_contain_text(re.compile("savings|main"))
    assert page.locator("#composer").bounding_box()["height"] < 70
    press(page, "Run a tool")
    expect(page.locator("#tool-form")).to_be_hidden()
    page.keyboard.type("refund\n")
    preview_in(page, "#tool-form").get_by_label("Merchant").fill("Half typed")
    expect(page.locator("#tool-list")).to_be_hidden()
    press(page, "Close")
    press(page, "Run a tool")
    press(page, "Refund refund")
    expect(preview_in(page, "#tool-form").get_by_label("Merchant")).to_have_value("Half typed")
    press(page, "Close")
    page.get_by_role("button", name="Threads").click()
    expect(page.get_by_role("link", name="Refund it")).to_be_focused()
    page.mouse.click(350, 400)
    expect(page.get_by_role("link", name="Refund it")).to_be_hidden()

    world.visitor.submit(f"{page.url}delete/")
    press(page, "Approve")
    expect(page.get_by_text("This thread was deleted, or you are signed out.")).to_be_visible()
    expect(call_of(page, "refund")).to_contain_text("Not known")


@pytest.mark.console_errors("net::ERR_")
def test_approving_stopping_retrying_and_a_restart_in_the_middle_of_an_answer(go, page, ask, world):
    go(PLAYGROUND)
    world.ran.clear()
    ask("Refund both", calling(("refund", {"merchant": "Café Lume"}), ("refund", {"merchant": "Nordic Paper"})))
    expect(call_of(page, "refund")).to_contain_text("Queued")
    expect(page.get_by_role("button", name="Approve")).to_have_count(1)
    page.reload()
    press(page, "Decline")
    expect(call_of(page, "refund")).to_be_focused()
    world.model.will_answer("One is refunded.")
    assert world.ran == []
    press(page, "Approve")
    finished(page, "One is refunded.")
    expect(view_of(page, "refund").get_by_text("Refunded at Nordic Paper.")).to_be_visible()

    axe, faults = needs.node_module("axe-core/axe.min.js").read_text(), []
    for scheme, width in [("dark", 360), ("light", 1280)]:
        page.emulate_media(color_scheme=scheme)
        page.set_viewport_size({"width": width, "height": 900})
        page.evaluate(axe)
        faults += page.evaluate("axe.run({iframes: false, preload: false})")["violations"]
        assert page.evaluate("document.documentElement.scrollWidth") <= width
    assert [(fault["id"], fault["nodes"][0]["html"]) for fault in faults] == []

    never = threading.Event()
    ask("Tell a story", Stream("Once upon", never))
    expect(page.get_by_text("Once upon")).to_be_visible()
    page.reload()
    expect(page.get_by_text("Once upon")).to_be_visible()
    press(page, "Stop")
    world.model.will_answer(failure(402), Stream("A long time ago", never))
    page.get_by_role("status").filter(has_text="You stopped").get_by_role("button", name="Retry", exact=True).press(
        "Enter"
    )
    page.get_by_role("alert").filter(has_text="out of credit").get_by_role("button", name="Retry", exact=True).press(
        "Enter"
    )
    expect(page.get_by_role("group", name="Branches")).to_have_text("3 / 3")
    wait_until(lambda: "A long time ago" in world.visitor.get(page.url).text, "the words to be stored")

    world.product.descendants("daphne")[0].kill()
    expect(page.get_by_text("This answer was cut off")).to_be_visible(timeout=60_000)
    never.set()
    page.reload()
    expect(page.locator(".turn").last).to_contain_text(re.compile("A long time ago.*This answer was cut off"))
    expect(view_of(page, "refund").get_by_text("Refunded at Nordic Paper.")).to_be_visible()
    assert world.ran == ["refund"]
