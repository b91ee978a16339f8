import pytest
from playwright.sync_api import expect

from genui.dialects import DIALECTS, ToolView
from genui.spec import STANDARD_SPEC, validate_spec
from tests.support.host.views import SEARCH, result_of
from tests.support.renderers import Renderer

OPENAI = DIALECTS["openai"]


def test_a_row_reaches_the_chat_the_browser_and_the_model(page):
    actions = [
        {"label": "Ask", "message": "Explain {{name}}"},
        {"label": "Open", "url": "https://example.com/{{name}}"},
        {"label": "Share", "context": "Look at this"},
    ]
    html = OPENAI.page(ToolView(validate_spec({"root": {"type": "record", "actions": actions}}), SEARCH)).html
    chat = Renderer(page, "openai", None).show(html, toolOutput={"name": "Ada", "age": 36}, displayMode="fullscreen")
    for action in actions:
        chat.frame.get_by_role("button", name=action["label"]).click()
    assert chat.actions(3) == [
        {"type": "sendFollowUpMessage", "payload": [{"prompt": "Explain Ada"}]},
        {"type": "openExternal", "payload": [{"href": "https://example.com/Ada"}]},
        {"type": "setWidgetState", "payload": [{"modelContent": 'Look at this\n{"name":"Ada","age":36}'}]},
    ]


@pytest.mark.parametrize("answer", [result_of("Second"), {"result": "Second"}, {"structuredContent": {"a": "Second"}}])
def test_the_whole_result_is_taken_where_the_host_keeps_it_and_a_run_in_any_shape(page, answer):
    chat = Renderer(page, "openai", lambda *_: answer)
    html = OPENAI.page(ToolView(STANDARD_SPEC, SEARCH)).html
    chat.show(html, toolInput={"query": "a"}, toolResponseMetadata={"mcp_tool_result": result_of("First")})
    expect(chat.frame.locator(".output")).to_have_text("First")
    chat.frame.get_by_text("Inputs").click()
    chat.frame.get_by_role("button", name="Run").click()
    expect(chat.frame.locator(".output")).to_contain_text("Second")
    page.evaluate("setGlobals({theme: 'dark'})")
    expect(chat.frame.locator("html")).to_have_css("color-scheme", "dark")
    expect(chat.frame.locator(".output")).to_contain_text("Second")


@pytest.mark.parametrize(
    ("visibility", "aliases"),
    [
        (["model", "app"], {"openai/widgetAccessible": True}),
        (["model"], {"openai/widgetAccessible": False}),
        (["app"], {"openai/widgetAccessible": True, "openai/visibility": "private"}),
    ],
)
@pytest.mark.parametrize("name", ["openai", "mcp-apps"])
def test_the_aliases_follow_the_tools_visibility(name, visibility, aliases):
    meta = DIALECTS[name].link(SEARCH | {"_meta": {"ui": {"visibility": visibility}}}, "ui://a")["_meta"]
    assert {key: value for key, value in meta.items() if key.startswith("openai/")} == aliases | {
        "openai/outputTemplate": "ui://a"
    }


def test_a_tool_that_its_server_closed_to_views_stays_closed():
    closed = SEARCH | {"_meta": {"openai/widgetAccessible": False}}
    access = [OPENAI.link(each, "ui://view")["_meta"]["openai/widgetAccessible"] for each in (SEARCH, closed)]
    assert access == [True, False]
