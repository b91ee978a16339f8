from playwright.sync_api import expect

from genui.dialects import ToolLink
from tests.support.host.views import SEARCH, button, output, result_of, show

ROWS = [{"id": 9007199254740993, "shop": "Oak & Ember", "site": "javascript:go()"}, {"id": 2, "shop": "Heron"}]
WHERE = {"label": "Where?", "tool": "maps/geocode", "arguments": {"query": {"field": "shop"}}, "show": {"type": "map"}}
GEOCODER = {"maps/geocode": ToolLink("maps_geocode", read_only=True)}
TO_HOST = [
    {"label": "Ask", "message": "Who is {{shop}}?"},
    {"label": "Select", "context": "Selected {{shop}}."},
    {"label": "Open", "url": "https://example.com/?q={{shop}}"},
]


def table(*actions):
    return {"type": "table", "actions": list(actions)}


def test_a_tools_answer_shows_in_place_and_its_failure_stays_in_its_row(host):
    context = {"toolInfo": {"tool": SEARCH | {"name": "gw__search"}}}
    view = show(host, ROWS, table(WHERE), tools=GEOCODER, on_call=lambda _: None, context=context)
    button(view, "Where?").first.click()
    view.answer(0, result_of({"name": "Oak & Ember", "lat": 41.15, "lon": -8.61}))
    button(view, "Where?").last.click()
    view.answer(1, error="The geocoder is down")
    below = view.frame.locator(".table-below")
    expect(below.last.get_by_role("alert")).to_contain_text("The geocoder is down")
    expect(below.last.get_by_role("alert")).not_to_contain_text("may have run")
    expect(below.first.locator("[aria-label*=map i]").first).to_be_visible()
    call = view.sent("tools/call")[0]
    assert (call["name"], call["arguments"]) == ("gw__maps_geocode", {"query": "Oak & Ember"})


def test_a_tool_that_may_write_waits_for_confirmation_and_gets_every_digit(host):
    refund = {"label": "Refund", "tool": "refund", "arguments": {"ids": [{"field": "id"}], "notify": True}}
    view = show(
        host, ROWS, table(refund), tools={"refund": ToolLink("refund", read_only=False)}, on_call=lambda _: None
    )
    button(view, "Refund").first.click()
    view.settle()
    assert view.sent("tools/call") == []
    button(view, "Confirm").click()
    assert view.wait_for("tools/call")[0]["arguments"] == {"ids": ["9007199254740993"], "notify": True}
    view.answer(0, error="Request timed out")
    expect(view.frame.get_by_role("alert")).to_contain_text("the tool may have run")
    button(view, "Refund").first.click()
    button(view, "Confirm").click()
    view.answer(1, error="The call was not made.")
    expect(view.frame.get_by_role("alert")).to_contain_text("The call was not made.")
    expect(view.frame.get_by_role("alert")).not_to_contain_text("may have run")


def test_a_rerun_changes_only_its_arguments_and_replaces_the_result(host):
    root = {"type": "button", "label": "Next", "rerun": True, "arguments": {"cursor": {"field": "next"}}}
    spec = {"type": "stack", "children": [{"type": "text", "text": "Page {{page}}"}, root]}
    view = show(host, {"page": 1, "next": "b"}, spec, on_call=lambda _: result_of({"page": 2}))
    button(view, "Next").click()
    expect(output(view)).to_contain_text("Page 2")
    button(view, "Next").click()
    expect(view.frame.get_by_role("alert")).to_contain_text("There is no field “next”")
    assert [call["arguments"] for call in view.sent("tools/call")] == [{"query": "first", "cursor": "b"}]


def test_messages_context_and_links_reach_the_host(host):
    view = show(host, ROWS, table(*TO_HOST, {"label": "Visit", "url": "{{site}}"}))
    for label in ("Ask", "Select", "Open", "Visit"):
        button(view, label).first.click()
    expect(view.frame.get_by_role("alert")).to_contain_text("not a web link")
    assert view.sent("ui/message") == [{"role": "user", "content": [{"type": "text", "text": "Who is Oak & Ember?"}]}]
    told = view.sent("ui/update-model-context")[0]["content"][0]["text"]
    assert told.startswith('Selected Oak & Ember.\n{"id":9007199254740993,')
    assert view.sent("ui/open-link") == [{"url": "https://example.com/?q=Oak%20%26%20Ember"}]
    assert view.errors == []


def test_what_the_host_or_endpoint_lacks_is_hidden(host):
    view = show(host, ROWS, table(WHERE, *TO_HOST[1:]), capabilities={"serverTools": {}, "openLinks": {}})
    expect(view.frame.locator(".actions").first.get_by_role("button")).to_have_text(["Open"])


def test_a_message_button_works_in_a_host_that_does_not_declare_messages_and_shows_a_refusal(host):
    view = show(host, ROWS, table(TO_HOST[0]), capabilities={})
    button(view, "Ask").first.click()
    expect(output(view)).to_contain_text("Sent to the chat.")
    view.page.evaluate("void (bridge.onmessage = async () => ({ isError: true }))")
    button(view, "Ask").last.click()
    expect(view.frame.get_by_role("alert")).to_contain_text("The host declined.")
