"""Queries and state, mostly in apps, which have no result of their own."""

import pytest
from playwright.sync_api import expect

from genui.definitions import app_definition
from genui.dialects import ToolLink
from tests.genui.runtime.state.tracker import DEFINITIONS, LINKS, ROW
from tests.support.host.views import button, output, result_of

APP = {"tool": app_definition("desk", "Shows the issues."), "result": result_of("The view shows the issues.")}
TITLES = {"type": "list", "from": "/issues", "field": "title"}
COUNT = {"type": "metric", "label": "Found", "from": "/issues", "aggregate": "count"}


def listing(show=TITLES, **arguments):
    return {"type": "query", "tool": "list_issues", "arguments": arguments, "show": show}


def stack(*children, **top):
    return {**top, "root": {"type": "stack", "children": list(children)}}


def test_equal_queries_share_a_call_and_each_other_one_fails_and_retries_alone(host, tracker):
    tracker.held = {"get_issue"}
    issue = {"type": "query", "tool": "get_issue", "arguments": {"number": 2}, "title": "Pinned"}
    view = tracker.open(host, stack(listing(), listing(COUNT), listing(COUNT, text="nothing"), issue), **APP)
    view.answer(0, result_of("Error: the pager is down"))
    expect(view.frame.get_by_role("alert")).to_contain_text("“Pinned” could not be loadedError: the pager is down")
    expect(view.frame.locator(".metric")).to_contain_text(["3", "0"])
    button(view, "Retry").click()
    view.answer(1, result_of(tracker.get_issue(2)))
    expect(output(view)).to_contain_text("The story of issue 2.")
    expect(view.frame.get_by_role("alert")).to_have_count(0)
    expect(view.frame.locator("main")).not_to_contain_text("Inputs")
    assert sorted(tracker.runs("list_issues"), key=len) == [{}, {"text": "nothing"}]  # They come into sight together.
    assert {call["_meta"]["genui/studio"]["purpose"] for call in view.sent("tools/call")} == {"query"}


def test_a_query_out_of_sight_or_of_a_tool_that_may_write_calls_nothing(host, tracker):
    rows = [{"number": 1}, {"number": 2, "note": "Far down\n" * 80}, {"number": 3}]
    issue = {"type": "query", "tool": "get_issue", "arguments": ROW, "show": {"type": "text", "text": "{{body}}"}}
    cards = {"type": "cards", "children": [{"type": "text", "text": "{{note}}"}, issue]}
    links = LINKS | {"list_issues": ToolLink("list_issues", False, DEFINITIONS["list_issues"])}
    view = tracker.open(host, stack(listing(), cards), links=links, result=result_of(rows), width=360)
    expect(output(view)).to_contain_text("The story of issue 1.")
    expect(output(view)).to_contain_text("“List issues” is not marked as read-only")
    view.settle()
    assert tracker.calls == [("get_issue", {"number": 1})]
    view.frame.locator(".query").last.scroll_into_view_if_needed()
    expect(output(view)).to_contain_text("The story of issue 3.")


def test_a_row_shows_its_own_fields_where_the_tool_that_opens_it_is_missing(host, tracker):
    issue = {"type": "query", "tool": "get_issue", "arguments": ROW}
    table = {"type": "table", "from": "/issues", "columns": ["number"], "detail": issue}
    view = tracker.open(host, stack(table), links={})
    view.frame.locator(".table-opener button").first.click()
    expect(output(view)).to_contain_text("“get_issue” is not available here")
    expect(output(view)).to_contain_text(tracker.issues[0]["title"])


def test_a_picked_row_feeds_a_query_and_a_late_answer_is_dropped(host, tracker):
    pick = {"label": "Pick", "set": {"picked": {"field": "number"}}}
    close = {"type": "button", "label": "Close", "tool": "close_issue", "arguments": {"number": {"$state": "picked"}}}
    story = {"type": "stack", "children": [{"type": "text", "text": "{{body}}"}, close | {"label": "Close this"}]}
    issue = {"type": "query", "tool": "get_issue", "arguments": {"number": {"$state": "picked"}}, "show": story}
    hint = {"type": "text", "text": "Picked: {{$state.picked}}", "when": {"state": "picked", "isNot": ""}}
    view = tracker.open(host, stack(TITLES | {"actions": [pick]}, hint, issue, close, state={"picked": None}))
    button(view, "Close").click()
    expect(view.frame.get_by_role("alert")).to_contain_text("Choose a value for “picked” first.")
    expect(output(view)).not_to_contain_text("Picked")

    button(view, "Pick").first.click()
    expect(output(view)).to_contain_text("The story of issue 1.")
    tracker.held = {"get_issue"}
    button(view, "Pick").nth(1).click()
    view.wait_for("tools/call", 2)
    # The old answer is still on show, and its button must not act on the new choice.
    button(view, "Close this").press("Enter")
    expect(view.frame.get_by_role("alertdialog")).to_have_count(0)
    button(view, "Pick").nth(2).click()
    view.answer(1, result_of(tracker.get_issue(3)))
    view.answer(0, result_of(tracker.get_issue(2)))
    view.settle()
    expect(output(view)).to_contain_text("Picked: 3The story of issue 3.")
    expect(button(view, "Pick").nth(2)).to_have_attribute("aria-pressed", "true")


def test_an_answer_stays_with_the_arguments_that_it_is_for(host, tracker):
    pick = {"label": "Pick", "set": {"picked": {"field": "number"}}}
    read = {"type": "button", "label": "Read", "tool": "get_issue", "arguments": {"number": {"$state": "picked"}}}
    view = tracker.open(host, stack(TITLES | {"actions": [pick]}, read, state={"picked": 1}))
    button(view, "Read").click()
    expect(output(view)).to_contain_text("The story of issue 1.")
    button(view, "Pick").nth(1).click()
    expect(output(view)).not_to_contain_text("The story of issue 1.")
    button(view, "Pick").first.click()
    expect(output(view)).to_contain_text("The story of issue 1.")


def test_a_card_names_the_choice_and_has_its_answers_when_it_opens(host, tracker):
    control = {"type": "control", "state": "which", "label": "Show"}
    spec = stack(control, listing(state={"$state": "which"}), state={"which": "closed"})
    view = tracker.open(host, spec, card=True, **APP)
    expect(output(view)).to_contain_text("Show: closedOld banner")
    button(view, "Open").click()
    expect(view.frame.get_by_label("Show").locator("option")).to_have_text(["open", "closed"])
    expect(output(view)).to_contain_text("Old banner")
    assert len(tracker.calls) == 1


@pytest.mark.parametrize(
    ("more", "arguments", "pages", "asked"),
    [
        ({"step": 1}, {}, [[1, 2], [3, 4], []], [2, 3]),
        ({"step": 1}, {"at": 4, "per_page": 2}, [[1, 2], [2, 3], [4]], [5, 6]),
        ({"step": 1}, {}, [[1, 2], [1, 2]], [2]),
        ({"step": 1}, {"per_page": 3}, [[1, 2]], []),
        ({"step": 50}, {"limit": 2}, [[1, 2], [3, 4], [5]], [2, 4]),
    ],
    ids=["empty", "overlapping then short", "repeated", "short at once", "offset with another page size"],
)
def test_paging_by_number_skips_no_row_and_ends(host, tracker, more, arguments, pages, asked):
    results = [result_of([{"id": number, "name": f"Row {number}"} for number in page]) for page in pages]
    spec = {"more": {"argument": "at", **more}, "root": {"type": "list", "field": "name"}}
    view = tracker.open(host, spec, arguments=arguments, result=results[0], on_call=lambda _: None)
    for index, result in enumerate(results[1:]):
        button(view, "Load more").click()
        view.answer(index, result)
    names = [f"Row {number}" for number in sorted({number for page in pages for number in page})]
    expect(view.frame.get_by_role("listitem")).to_have_text(names)
    expect(button(view, "Load more")).to_have_count(0)
    assert [call["arguments"]["at"] for call in view.sent("tools/call")] == asked


def test_an_error_does_not_start_the_queries_that_wait_for_a_click(host, tracker):
    tabs = [{"label": state, "children": [listing(state=state)]} for state in ("open", "closed")]
    view = tracker.open(host, stack({"type": "tabs", "tabs": tabs}), result=result_of("Down", isError=True))
    expect(output(view)).to_contain_text("Login loops")
    expect(view.frame.locator(".query")).to_have_count(1)
