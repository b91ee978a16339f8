"""The adapter by itself, against the official AppBridge."""

import pytest
from playwright.sync_api import expect

from genui.widgets import adapt_widget, domains_needed
from tests.genui.widgets.support import RENDER_DATA, WIDGET, Widget
from tests.support.host.views import result_of

READY = "ui-lifecycle-iframe-ready"


@pytest.fixture
def start(host):
    def start(html=WIDGET, timeout_seconds=30, **options):
        view = host.open(adapt_widget(html, timeout_seconds=timeout_seconds), **options)
        return view, Widget(view.frame)

    return start


def said(text):
    return {"role": "user", "content": [{"type": "text", "text": text}]}


def test_it_shakes_hands_signals_ready_and_passes_on_the_call_and_the_context(start):
    view, widget = start(context={"theme": "dark", "containerDimensions": {"maxHeight": 500, "width": 600}}, card=True)
    look = {"theme": "dark", "locale": "en-US", "displayMode": "inline", "maxHeight": 500}
    assert widget.render_data("true") == look
    assert widget.types_heard == [READY, RENDER_DATA]
    view.send("sendToolInputPartial", {"arguments": {"city": "Os"}})
    assert widget.render_data("data.toolInput")["toolInput"] == {"city": "Os"}
    view.send("sendToolInput", {"arguments": {"city": "Oslo"}})
    view.send("sendToolResult", result_of("Snow", structuredContent={"degrees": -3}))
    expect(view.frame.locator("output")).to_have_text("Snow")
    view.send("sendHostContextChange", {"theme": "light"})
    expected = {"toolInput": {"city": "Oslo"}, "toolOutput": result_of("Snow", structuredContent={"degrees": -3})}
    assert widget.render_data("data.theme === 'light'") == look | expected | {"theme": "light"}
    widget.post("ui-request-render-data", message_id="again")
    assert widget.hears(RENDER_DATA, "again")["payload"]["renderData"]["toolInput"] == {"city": "Oslo"}
    view.send("sendToolCancelled", {"reason": "Enough"})
    assert widget.hears("ui-lifecycle-tool-cancelled")["payload"] == {"reason": "Enough"}
    view.settle()
    assert widget.types_heard[-1] == "ui-lifecycle-teardown"
    assert len(view.sent("ui/notifications/initialized")) == 1
    assert view.errors == []


def test_each_action_becomes_its_request_and_is_answered(start):
    view, widget = start(on_call=lambda params: result_of(f"Rain in {params['arguments']['city']}"))
    call = {"toolName": "forecast", "params": {"city": "Bergen"}}
    assert widget.ask("tool", call, "t") == {"response": result_of("Rain in Bergen")}
    assert widget.types_heard[-2:] == ["ui-message-received", "ui-message-response"]
    assert widget.ask("prompt", {"prompt": "Umbrella?"}, "p") == {"response": {}}
    assert widget.ask("intent", {"intent": "book", "params": {"nights": 2}}, "i") == {"response": {}}
    assert widget.ask("link", {"url": "https://example.com/a"}, "l") == {"response": {}}
    assert widget.ask("notify", {"message": "Saved"}, "n") == {"response": {}}
    view.frame.get_by_role("link").click()
    assert view.wait_for("ui/open-link", 2) == [{"url": "https://example.com/a"}, {"url": "https://example.com/more"}]
    assert view.sent("tools/call") == [{"name": "forecast", "arguments": {"city": "Bergen"}}]
    assert view.sent("ui/message") == [said("Umbrella?"), said('Intent: book. Parameters: {"nights":2}')]
    assert view.sent("notifications/message") == [{"level": "info", "data": "Saved"}]
    assert view.page.evaluate("messages.every(m => m.jsonrpc === '2.0')")
    assert view.errors == []


def test_answers_find_their_message_in_any_order_and_failures_are_answers_too(start):
    view, widget = start(on_call=lambda params: None)
    for name in ("first", "second"):
        widget.post("tool", {"toolName": name}, name)
    view.answer(1, result_of("Two"))
    view.answer(0, error="No such city")
    assert widget.answer("second") == {"response": result_of("Two")}
    assert "No such city" in widget.answer("first")["error"]
    assert widget.ask("link", {"url": "javascript:alert(1)"}, "bad") == {"error": "This is not a web link."}
    assert "ui-request-data" in widget.ask("ui-request-data", {}, "odd")["error"]
    assert view.sent("ui/open-link") == []


def test_an_unanswered_request_times_out_once(start):
    assert "start({timeout:30000})" in adapt_widget(WIDGET)
    view, widget = start(timeout_seconds=25, on_call=lambda params: None)
    widget.hears(READY)
    view.frame.evaluate("McpAppsAdapter.initWithConfig({timeout: 200})")
    assert widget.ask("tool", {"toolName": "slow"}) == {"error": "Timeout: the host did not answer within 0.2 s."}
    view.wait_for("notifications/cancelled")
    view.answer(0, result_of("Late"))
    view.settle()
    assert widget.types_heard.count("ui-message-response") == 1


def test_a_silent_host_leaves_the_widget_to_draw_and_its_actions_fail(page):
    page.set_content("<iframe sandbox='allow-scripts'></iframe>")
    page.evaluate("html => document.querySelector('iframe').srcdoc = html", adapt_widget(WIDGET, timeout_seconds=0.2))
    expect(page.frame_locator("iframe").get_by_role("heading")).to_have_text("Größe 日本")
    widget = Widget(page.frames[1])
    widget.hears(READY)
    assert widget.ask("tool", {"toolName": "any"}) == {"error": "Timeout: the host did not answer within 0.2 s."}


def test_what_a_widget_says_as_it_loads_waits_for_the_handshake(start):
    early = "<script>parent.postMessage({type: 'prompt', payload: {prompt: 'Hi'}}, '*')</script>"
    view, _ = start(WIDGET.replace("<title>", f"{early}<title>"))
    view.wait_for("ui/message")
    methods = [each for each in view.page.evaluate("messages.map(m => m.method)") if "size" not in each]
    assert methods == ["ui/initialize", "ui/notifications/initialized", "ui/message"]


def test_the_height_is_the_contents_until_the_widget_names_one(start):
    view, widget = start()
    frame = view.page.locator("iframe")
    view.frame.evaluate("document.body.style.cssText = 'margin:0;display:flow-root;height:400px'")
    expect(frame).to_have_css("height", "400px")
    widget.post("ui-size-change", {"width": 300, "height": 250})
    expect(frame).to_have_css("height", "250px")
    assert view.sent("ui/notifications/size-changed")[-1] == {"height": 250}


@pytest.mark.parametrize(("is_clicked", "rows"), [(True, 5), (False, 3)], ids=["by clicks", "by itself"])
def test_a_list_that_grows_by_equal_rows_is_not_cut_off(start, is_clicked, rows):
    grow = "window.grow = () => document.body.style.height = `${document.body.offsetHeight + 40}px`"
    view, _ = start(WIDGET.replace("<body>", "<body style='margin:0;display:flow-root;height:200px'>"))
    expect(view.page.locator("iframe")).to_have_css("height", "200px")
    view.frame.evaluate(f"{grow}; void (document.querySelector('h1').onclick = grow)")
    for count in range(1, rows + 1):
        if is_clicked:
            view.frame.get_by_role("heading").click()
        else:
            view.frame.evaluate("grow()")
        expect(view.page.locator("iframe")).to_have_css("height", f"{200 + 40 * count}px")


def test_a_height_that_follows_the_frame_comes_to_rest(start):
    view, _ = start(WIDGET.replace("<body>", "<body style='min-height:100vh;margin:8px'>"))
    # For longer than the adapter waits before its last try.
    view.frame.evaluate("async () => { for (let n = 0; n < 90; n++) await new Promise(requestAnimationFrame) }")
    assert 0 < len(view.sent("ui/notifications/size-changed")) < 7


def test_the_flag_leaves_installing_to_the_widget_and_uninstalling_undoes_it(host):
    flag = """<script>
      window.MCP_APPS_ADAPTER_NO_AUTO_INSTALL = true;
      addEventListener("load", () => setTimeout(() => {
        window.wasLeftAlone = window.parent === window.top;
        McpAppsAdapter.init();
      }, 50));
    </script>"""
    for html in (adapt_widget(WIDGET.replace("<title>", f"{flag}<title>")), flag + adapt_widget(WIDGET)):
        view = host.open(html, on_call=lambda params: None)
        widget = Widget(view.frame)
        assert view.frame.evaluate("wasLeftAlone && McpAppsAdapter.init() && window.parent !== window.top")
        widget.post("tool", {"toolName": "slow"}, "open")
        view.wait_for("tools/call")
        view.frame.evaluate("addEventListener('message', e => window.last = e.data), McpAppsAdapter.uninstall()")
        view.frame.wait_for_function("() => window.last?.payload.error === 'The adapter was uninstalled.'")
        widget.post("prompt", {"prompt": "Raw"})
        view.page.wait_for_function("messages.some(m => m.type === 'prompt')")
        assert (len(view.sent("ui/initialize")), view.sent("ui/message")) == (1, [])


def test_a_blocked_script_is_reported_with_its_domain(start):
    view, _ = start(WIDGET.replace("<title>", "<script src='https://cdn.example/chart.js'></script><title>"))
    [warning] = view.wait_for("notifications/message")
    assert warning["level"] == "warning"
    assert "https://cdn.example. That domain must be declared" in warning["data"]


@pytest.mark.parametrize(
    ("opening", "rest"),
    [
        ("", "<p>Hi</p>"),
        ("", "<header>Hi</header><script>'<head>'</script>"),
        ("<!-- <head> --><!DOCTYPE html>\n<html data-x='a>b'>\n<HEAD id=h>", "<title>Hi</title>"),
        ("<!doctype html><html>", "<body>Hi"),
    ],
)
def test_the_widgets_text_is_kept_and_the_adapter_comes_first_in_a_head(opening, rest):
    before, _, after = adapt_widget(opening + rest).partition('<meta charset="utf-8"><script>')
    assert opening in before
    assert after.partition("</script>")[2] == rest
    assert "<!doctype html>" in before.lower()
    assert before.lower().endswith(("<head>", "<head id=h>"))


@pytest.mark.parametrize("seconds", [0, -1, 601, float("nan")])
def test_a_senseless_timeout_is_refused(seconds):
    with pytest.raises(ValueError, match="more than 0 and at most 600 seconds"):
        adapt_widget(WIDGET, timeout_seconds=seconds)


def test_the_domains_that_a_widget_needs_are_those_that_it_loads_from():
    html = """<link rel=stylesheet href="//Fonts.example/a.css">
      <style>p { background: url(https://img.example:8443/a) }</style>
      <script src="https://cdn.example/a.js"></script><script type=module>import x from "https://esm.example/x"</script>
      <link rel="shortcut icon" href="https://icons.example/a.ico"><link rel=canonical href="https://own.example/">
      <script>credit.textContent = "Data from https://source.example"</script>
      <a href="https://elsewhere.example">A link</a><img src="data:image/png;base64,AA">"""
    hosts = ["cdn.example", "esm.example", "fonts.example", "img.example:8443"]
    assert domains_needed(html) == [f"https://{each}" for each in hosts]
