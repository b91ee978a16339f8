"""A widget as a whole view, against the official AppBridge."""

import pytest
from playwright.sync_api import expect

from genui.dialects import ToolLink
from genui.spec import SpecError, has_custom_code, tools_named, validate_spec
from tests.genui.widgets.support import WIDGET, Widget, page_of
from tests.support.host.views import button, result_of

TOOLS = {"forecast": ToolLink("weather_forecast", read_only=True), "book": ToolLink("book", read_only=False)}
ROOT = {"type": "widget", "html": WIDGET, "tools": list(TOOLS)}


@pytest.fixture
def start(host):
    def start(**changes):
        view = host.open(page_of(ROOT | changes, tools=TOOLS).html, on_call=lambda call: result_of(call["name"]))
        return view, Widget.inside(view)

    return start


def test_it_gets_everything_that_the_host_sends_errors_too(start):
    view, widget = start(renderData={"unit": "°C"})
    view.send("sendToolInputPartial", {"arguments": {"city": "Os"}})
    assert widget.render_data("data.toolInput?.city === 'Os'")["unit"] == "°C"
    view.send("sendToolInput", {"arguments": {"city": "Oslo"}})
    view.send("sendToolResult", result_of("No such city", isError=True))
    assert widget.render_data("data.toolOutput?.isError")["toolInput"] == {"city": "Oslo"}
    widget.post("ui-size-change", {"height": 410})
    expect(view.page.locator("iframe")).to_have_css("height", "410px")
    assert view.errors == []


def test_a_click_calls_a_listed_tool_and_a_change_is_confirmed(start):
    view, widget = start()
    widget.press("tool", {"toolName": "forecast", "params": {}}, "read")
    assert widget.answer("read") == {"response": result_of("weather_forecast")}
    widget.press("tool", {"toolName": "search"}, "unlisted")
    assert widget.answer("unlisted") == {"error": "“search” cannot be called from here."}
    widget.press("tool", {"toolName": "book", "params": {"nights": 2}}, "declined")
    expect(view.frame.get_by_role("alertdialog")).to_contain_text("Nights2")
    button(view, "Cancel").click()
    assert widget.answer("declined") == {"error": "The user declined."}
    widget.press("tool", {"toolName": "book"}, "confirmed")
    button(view, "Confirm").click()
    assert widget.answer("confirmed") == {"response": result_of("book")}
    assert [call["name"] for call in view.sent("tools/call")] == ["weather_forecast", "book"]


def test_what_nobody_asked_for_waits_for_the_user(start):
    view, widget = start()
    for kind, payload, question, method in [
        ("prompt", {"prompt": "Buy it"}, "Send this to the chat?", "ui/message"),
        ("link", {"url": "https://example.com/"}, "Open this link?", "ui/open-link"),
        ("tool", {"toolName": "forecast"}, "Run “Weather forecast”?", "tools/call"),
    ]:
        widget.post(kind, payload, kind)
        expect(view.frame.get_by_role("alertdialog", name=question)).to_be_visible()
        assert view.sent(method) == []
        button(view, "Confirm").click()
        assert "response" in widget.answer(kind)


def test_a_question_goes_when_the_widget_gives_up_waiting(start):
    view, widget = start(timeout=45)
    assert "timeout:45000" in view.frame.locator("iframe").get_attribute("srcdoc")
    widget.hears("ui-lifecycle-iframe-ready")
    widget.frame.evaluate("McpAppsAdapter.init({timeout: 300})")
    watch = "outlet => new MutationObserver(() => window.wasAsked = true).observe(outlet, {childList: true})"
    view.frame.locator(".outlet").evaluate(watch)
    assert "within 0.3 s" in widget.ask("tool", {"toolName": "book"})["error"]
    view.frame.wait_for_function("() => window.wasAsked")
    expect(view.frame.get_by_role("alertdialog")).to_have_count(0)
    assert view.sent("tools/call") == []


def test_it_is_custom_code_with_named_tools_and_domains():
    spec = validate_spec({"root": ROOT | {"renderData": {"type": "x", "tool": "erase"}}})
    assert (has_custom_code(spec), tools_named(spec)) == (True, set(TOOLS))
    page = page_of(
        ROOT | {"domains": ["https://*.cdn.example"]}, runs_widgets=True, widget_domains=["https://a.example"]
    )
    assert page.resource_domains == ("https://*.cdn.example",)


def test_the_largest_widget_makes_a_page_that_hosts_take():
    assert len(page_of(ROOT | {"html": "x" * 149_900}).html.encode()) < 200_000


@pytest.mark.parametrize(
    ("root", "fault"),
    [
        (
            {"type": "stack", "children": [ROOT]},
            "/root/children/0: A widget is a whole view, so it can only be the root.",
        ),
        (ROOT | {"domains": ["https://cdn.example; script-src *"]}, "/root/domains/0: Write an origin such as"),
        (ROOT | {"domains": ["http://cdn.example"]}, "/root/domains/0: Write an origin such as"),
        (ROOT | {"domain": []}, 'Did you mean "domains"'),
        (ROOT | {"html": "x" * 150_000}, "larger than 150,000 bytes"),
    ],
)
def test_a_faulty_one_is_refused(root, fault):
    with pytest.raises(SpecError, match=fault):
        validate_spec({"root": root})
