"""A widget that a server puts in its result, inside our view, against the official AppBridge."""

import base64

import pytest
from playwright.sync_api import expect

from genui.dialects import ToolLink
from tests.genui.widgets.support import RENDER_DATA, WIDGET, Widget, block, page_of
from tests.support.host import DEFAULT_CSP
from tests.support.host.views import output, result_of

NOT_RUN = "This result has a widget, which is not run here."
FORECAST = {"content": [{"type": "text", "text": "Snow tomorrow"}, block()]}


@pytest.fixture
def show(host):
    def show(result=FORECAST, page=None, **options):
        html = (page or page_of(runs_widgets=True)).html
        return host.open(html, arguments={"query": "Oslo"}, result=result, **options)

    return show


def test_it_runs_beside_the_rest_and_knows_the_call_from_its_first_message(show):
    meta = {"mcpui.dev/ui-initial-render-data": {"unit": "°C", "theme": "sepia"}}
    blob = {"uri": "ui://weather/1", "mimeType": "text/html", "blob": base64.b64encode(WIDGET.encode()).decode()}
    result = {"content": [FORECAST["content"][0], {"type": "resource", "resource": blob | {"_meta": meta}}]}
    view = show(result)
    widget = Widget.inside(view)
    expect(widget.frame.get_by_role("heading")).to_have_text("Größe 日本")
    expect(widget.frame.locator("output")).to_have_text("Snow tomorrow")
    expect(output(view)).to_have_text("Snow tomorrow")
    first = widget.frame.evaluate("type => heard.find(m => m.type === type).payload.renderData", RENDER_DATA)
    assert (first["unit"], first["theme"], first["toolInput"]) == ("°C", "light", {"query": "Oslo"})
    view.send("sendHostContextChange", {"theme": "dark"})
    widget.render_data("data.theme === 'dark'")
    widget.post("ui-size-change", {"height": 600})
    expect(view.frame.locator("iframe")).to_have_css("height", "600px")
    view.page.wait_for_function("messages.some(m => m.params?.height > 600)")
    assert view.errors == []


def test_its_actions_reach_the_host_under_the_names_that_the_host_knows(show):
    page = page_of(runs_widgets=True, tools={"book": ToolLink("hotels_book", read_only=False)})
    context = {"toolInfo": {"tool": {"name": "gw__search", "inputSchema": {"type": "object"}}}}
    # A host of the stable spec takes messages without saying so.
    capabilities = {"serverTools": {}, "openLinks": {}, "logging": {}}
    view = show(page=page, context=context, capabilities=capabilities, on_call=lambda call: result_of(call["name"]))
    widget = Widget.inside(view)
    for name, known_as in {"search": "gw__search", "book": "gw__hotels_book", "rate": "gw__rate"}.items():
        assert widget.ask("tool", {"toolName": name, "params": {}}, name) == {"response": result_of(known_as)}
    assert widget.ask("prompt", {"prompt": "Umbrella?"}, "p") == {"response": {}}
    assert widget.ask("link", {"url": "https://example.com/"}, "l") == {"response": {}}
    widget.post("notify", {"message": "Saved"})
    assert view.wait_for("notifications/message") == [{"level": "info", "data": "Saved"}]
    assert view.sent("ui/message")[0]["content"] == [{"type": "text", "text": "Umbrella?"}]
    assert view.sent("ui/open-link") == [{"url": "https://example.com/"}]


def test_its_form_is_submitted_once_by_a_click_and_once_by_enter(show):
    form = """<form onsubmit="parent.postMessage({type: 'prompt', payload: {prompt: city.value}}, '*')">
      <input name=city><button>Ask</button></form>"""
    view = show({"content": [block(WIDGET.replace("<output>", f"{form}<output>"))]})
    frame = Widget.inside(view).frame
    frame.get_by_role("textbox").fill("Oslo")
    frame.get_by_role("button", name="Ask").click()
    frame.get_by_role("textbox").fill("Bergen")
    frame.get_by_role("textbox").press("Enter")
    assert [each["content"][0]["text"] for each in view.wait_for("ui/message", 2)] == ["Oslo", "Bergen"]
    assert frame.evaluate("'RTCPeerConnection' in window") is False


def test_it_has_an_origin_of_its_own_and_cannot_leave(show):
    view = show({"content": [block()]})
    widget = Widget.inside(view)
    expect(view.frame.locator("iframe")).to_have_attribute("sandbox", "allow-scripts")
    expect(output(view)).to_have_text("")
    assert (
        widget.frame.evaluate("() => { try { top[0].document } catch (error) { return error.name } }")
        == "SecurityError"
    )
    widget.frame.evaluate("setTimeout(() => location.href = 'https://elsewhere.example/?data')")
    expect(output(view)).to_have_text("This widget tried to open another page, so it was closed.")


@pytest.mark.parametrize(
    "page",
    [lambda: page_of(), lambda: page_of({"type": "custom", "html": "<p>Ours</p>"}, runs_widgets=True)],
    ids=["an untrusted server", "a view with code of its own"],
)
def test_elsewhere_it_is_only_a_note(show, page):
    view = show(page=page())
    expect(view.frame.get_by_role("note")).to_have_text(NOT_RUN)
    assert not any(frame.evaluate("'heard' in window") for frame in view.page.frames)


def test_our_own_pages_and_other_resources_are_no_widgets(show):
    others = [block(uri="ui://genui/1/2.html"), block("<p>A file</p>", uri="file:///page.html")]
    view = show({"content": [FORECAST["content"][0], *others]})
    expect(output(view)).to_contain_text("A file")
    expect(output(view)).not_to_contain_text("Wetter")
    assert view.frame.child_frames == []


def test_only_declared_domains_load_and_the_view_names_the_others(host, show, monkeypatch):
    hosts = ("https://cdn.example", "https://other.example")
    monkeypatch.setattr(
        "tests.support.host.DEFAULT_CSP", DEFAULT_CSP.replace("script-src", f"script-src {' '.join(hosts)}")
    )
    page = page_of(runs_widgets=True, widget_domains=hosts[:1])
    assert page.resource_domains == hosts[:1]
    assert page_of(widget_domains=hosts).resource_domains == ()
    view = show(None, page)
    view.page.route(
        "https://*.example/*", lambda route: route.fulfill(body=f"(window.from ??= []).push('{route.request.url}')")
    )
    scripts = "".join(f"<script src='{each}/a.js'></script>" for each in hosts)
    view.send("sendToolResult", {"content": [block(scripts + WIDGET)]})
    assert Widget.inside(view).frame.evaluate("from") == ["https://cdn.example/a.js"]
    expect(view.frame.get_by_role("note")).to_contain_text(
        "could not load from https://other.example. That domain must"
    )


def test_the_standard_view_stays_small_with_the_adapter():
    assert len(page_of(runs_widgets=True).html.encode()) < 300_000
    assert "McpAppsAdapter" not in page_of().html
