"""The form inside a view, in a sandbox that allows no form to be submitted."""

import pytest
from playwright.sync_api import expect

from genui.spec import STANDARD_SPEC
from tests.support.host.views import page_for

DEFINITION = {
    "name": "search",
    "annotations": {"readOnlyHint": True},
    "inputSchema": {
        "type": "object",
        "properties": {"query": {"type": "string", "description": "<b>Words</b> to find."}, "id": {"type": "integer"}},
        "required": ["query"],
    },
}


@pytest.fixture
def view(host):
    return host.open(page_for(STANDARD_SPEC, DEFINITION).html)


def run(view):
    view.frame.get_by_role("button", name="Run").click()


def sent(view, count):
    return [call["arguments"] for call in view.wait_for("tools/call", count)]


@pytest.mark.parametrize("submit", [run, lambda view: view.page.keyboard.press("Enter")], ids=["click", "enter"])
def test_submitting_makes_exactly_one_call(view, submit):
    view.frame.get_by_label("Query").fill("tea")
    submit(view)
    expect(view.frame.get_by_text("No results")).to_be_visible()
    assert sent(view, 1) == [{"query": "tea"}]


def test_nothing_is_sent_while_a_field_has_an_error(view):
    query, number = view.frame.locator("[name=query]"), view.frame.locator("[name=id]")
    number.fill("9007199254740993")
    run(view)
    expect(query).to_have_accessible_description("This is required. <b>Words</b> to find.")
    query.fill("tea")
    run(view)
    number.fill("7")
    run(view)
    assert sent(view, 1) == [{"query": "tea", "id": 7}]


def test_a_line_break_does_not_run_the_tool(view):
    view.frame.get_by_label("Query").fill("a")
    for key in ["Shift+Enter", "b", "Enter", "c"]:
        view.page.keyboard.press(key)
    run(view)
    assert sent(view, 1) == [{"query": "a\nb\nc"}]
