"""A list whose rows open, take a comment and close."""

import pytest
from playwright.sync_api import expect

from tests.genui.runtime.state.tracker import ROW
from tests.support.host.views import button, output, result_of

CLOSE = {
    "label": "Close issue",
    "tool": "close_issue",
    "arguments": ROW,
    "when": {"field": "state", "is": "Open"},
    "refresh": ["result"],
}
COMMENT = {"type": "form", "label": "Comment", "tool": "add_comment", "arguments": ROW, "fields": ["body"]}
STORY = [{"type": "text", "text": "{{body}}"}, {"type": "list", "from": "/comments", "field": "body"}]
ISSUE = {
    "type": "query",
    "id": "issue",
    "tool": "get_issue",
    "arguments": ROW,
    "show": {"type": "stack", "children": [*STORY, COMMENT | {"refresh": ["issue"]}]},
}


def triage(kind="items"):
    controls = [
        {"type": "control", "state": "state", "label": "Show"},
        {"type": "control", "state": "text", "label": "Find"},
    ]
    rows = {"type": kind, "from": "/issues", "actions": [CLOSE], "detail": ISSUE}
    children = [{"type": "stack", "direction": "row", "children": controls}, rows]
    return {"more": {"argument": "cursor", "from": "/next_cursor"}, "root": {"type": "stack", "children": children}}


def row(view, title):
    return view.frame.locator(".things-row, .table-row").filter(has_text=title)


def open_row(view, title):
    row(view, title).get_by_role("button", name="Details").click()


@pytest.mark.parametrize("kind", ["items", "table"])
def test_a_refresh_keeps_the_pages_the_open_row_and_what_is_typed(host, tracker, kind):
    view = tracker.open(host, triage(kind))
    button(view, "Load more").click()
    expect(row(view, "Dates are off")).to_be_visible()
    expect(button(view, "Load more")).to_have_count(0)
    assert tracker.calls == [("list_issues", {"cursor": "3"})]

    tracker.issues.append({"number": 6, "title": "Newly filed", "state": "open"})
    open_row(view, "Export is empty")
    comment = view.frame.locator("[name=body]")
    comment.fill("Half a tho")
    row(view, "Login loops").get_by_role("button", name="Close issue").click()
    expect(view.frame.get_by_role("alertdialog")).to_contain_text("Close issue: #1 Login loops?")
    tracker.held = {"close_issue"}
    button(view, "Confirm").dblclick()
    comment.focus()
    view.answer(0, result_of(tracker.close_issue(1)))

    expect(row(view, "Login loops")).to_have_count(0)
    expect(row(view, "Newly filed")).to_be_visible()
    expect(output(view)).to_contain_text("The story of issue 2.")
    expect(comment).to_have_value("Half a tho")
    expect(comment).to_be_focused()
    expect(view.frame.locator(".toast")).to_have_text("Done. Close issue: #1 Login loops")
    assert (tracker.runs("close_issue"), tracker.runs("get_issue")) == ([{"number": 1}], [{"number": 2}])
    told = view.wait_for("ui/update-model-context")[0]["content"][0]["text"]
    assert told.endswith('- close_issue {"number":1} succeeded.')
    assert view.errors == []


def test_a_draft_stays_with_its_row_outlasts_a_failure_and_is_sent_once(host, tracker):
    view = tracker.open(host, triage())
    comment = view.frame.locator("[name=body]")
    open_row(view, "Export is empty")
    comment.fill("Seen on Tuesday")
    open_row(view, "Search is slow")
    expect(output(view)).to_contain_text("The story of issue 3.")
    button(view, "Comment").click()
    expect(output(view)).to_contain_text("This is required.")
    open_row(view, "Export is empty")
    expect(comment).to_have_value("Seen on Tuesday")

    tracker.held = {"add_comment"}
    for attempt, ending in enumerate([{"error": "Timed out"}, {"result": result_of("Locked", isError=True)}]):
        button(view, "Comment").click()
        button(view, "Confirm").click()
        view.answer(attempt, **ending)
        expect(view.frame.get_by_role("alert")).to_contain_text("may have run")
        expect(comment).to_have_value("Seen on Tuesday")

    tracker.held = set()
    comment.press("Control+Enter")
    expect(view.frame.get_by_role("alertdialog")).to_contain_text("which may change data.Number2BodySeen on Tuesday")
    button(view, "Confirm").click()
    expect(view.frame.locator(".list li")).to_have_text(["Seen on Tuesday"])
    expect(comment).to_have_value("")
    assert len(tracker.runs("add_comment")) == 3
    assert tracker.runs("get_issue") == [{"number": 2}, {"number": 3}, {"number": 2}]


def test_a_control_reruns_from_the_first_page_after_a_pause_and_stays_when_nothing_is_found(host, tracker):
    view = tracker.open(host, triage(), arguments={"cursor": "3"}, result=result_of(tracker.list_issues(cursor="3")))
    view.frame.get_by_label("Show").select_option("closed")
    expect(row(view, "Old banner")).to_be_visible()
    expect(button(view, "Close issue")).to_have_count(0)
    find = view.frame.get_by_label("Find")
    find.focus()
    # One script types all the letters, so that a busy machine cannot put a pause between them.
    find.evaluate("input => [...'xyz'].forEach(key => document.execCommand('insertText', false, key))")
    expect(output(view)).to_contain_text("No results")
    expect(find).to_be_focused()
    assert tracker.runs("list_issues") == [{"state": "closed"}, {"state": "closed", "text": "xyz"}]

    tracker.held = {"list_issues"}
    for text in ("late", "ban"):
        find.fill(text)
        find.press("Enter")
    view.answer(1, result_of(tracker.list_issues("closed")))
    view.answer(0, result_of(tracker.list_issues("open")))
    view.settle()
    expect(view.frame.locator(".things-row")).to_have_count(1)
    expect(find).to_have_value("ban")

    find.fill("broken")
    find.press("Enter")
    view.answer(2, error="The tracker is down")
    expect(view.frame.get_by_role("alert")).to_contain_text("The tracker is down")
    expect(find).to_be_visible()


def after_a_failed_refresh(host, tracker):
    view = tracker.open(host, triage())
    tracker.held = {"list_issues"}
    button(view, "Close issue").first.click()
    button(view, "Confirm").click()
    view.answer(0, error="The tracker is down")
    expect(view.frame.get_by_role("alert")).to_contain_text("could not be refreshed")
    return view


def test_a_refresh_waits_for_an_open_question_and_a_failed_one_keeps_the_rows(host, tracker):
    view = after_a_failed_refresh(host, tracker)
    button(view, "Retry").click()
    button(view, "Close issue").last.click()
    view.answer(1, result_of(tracker.list_issues()))
    view.settle()
    expect(view.frame.get_by_role("alertdialog")).to_contain_text("Search is slow")
    button(view, "Cancel").click()
    expect(row(view, "Login loops")).to_have_count(0)


def test_a_hosts_echo_of_a_later_page_does_not_replace_the_first(host, tracker):
    view = tracker.open(host, triage())
    button(view, "Load more").click()
    expect(row(view, "Dates are off")).to_be_visible()
    view.send("sendToolInput", {"arguments": {"cursor": "3"}})
    view.send("sendToolResult", result_of(tracker.list_issues(cursor="3")))
    view.settle()
    expect(view.frame.locator(".things-row")).to_have_count(4)


def test_a_reloaded_view_that_has_written_does_not_show_the_old_result(host, tracker):
    before = result_of(tracker.list_issues())
    can = {"serverTools": {}, "viewState": {"maxBytes": 4000}}
    view = tracker.open(host, triage(), capabilities=can)
    button(view, "Close issue").first.click()
    button(view, "Confirm").click()
    expect(row(view, "Login loops")).to_have_count(0)
    saved = len(view.wait_for("ui/set-view-state"))
    view.frame.get_by_label("Show").select_option("closed")
    open_row(view, "Old banner")
    state = view.wait_for("ui/set-view-state", saved + 1)[-1]["state"]
    again = tracker.open(host, triage(), result=before, capabilities=can, context={"viewState": state})
    expect(row(again, "Dates are off")).to_be_visible()
    expect(row(again, "Login loops")).to_have_count(0)


def test_a_form_edits_values_and_keeps_a_password_out_of_the_question_and_the_chat(host, tracker):
    values = {"title": {"field": "title"}, "body": {"field": "body"}}
    edit = COMMENT | {"label": "Save", "tool": "edit_issue", "fields": ["title", "body"], "values": values}
    signed = COMMENT | {"fields": ["pin"], "arguments": ROW | {"body": "Signed"}}
    spec = {"fields": {"body": {"label": "Story"}}, "root": {"type": "stack", "children": [edit, signed]}}
    view = tracker.open(host, spec, result=result_of(tracker.get_issue(1)))
    view.frame.get_by_label("Story").fill("")
    button(view, "Save").click()
    button(view, "Confirm").click()
    view.frame.get_by_label("Pin").fill("hunter2")
    button(view, "Comment").click()
    expect(view.frame.get_by_role("alertdialog")).not_to_contain_text("hunter2")
    button(view, "Confirm").click()
    told = view.wait_for("ui/update-model-context", 2)[-1]["content"][0]["text"]
    assert "edit_issue" in told
    assert "hunter2" not in told
    assert tracker.calls == [
        ("edit_issue", {"number": 1, "title": "Login loops", "body": ""}),
        ("add_comment", {"number": 1, "body": "Signed", "pin": "hunter2"}),
    ]


def test_a_draft_that_only_its_first_values_tie_to_a_row_stays_with_that_row(host, tracker):
    values = ROW | {"title": {"field": "title"}}
    edit = {"type": "form", "label": "Save", "tool": "edit_issue", "fields": list(values), "values": values}
    view = tracker.open(host, {"root": {"type": "items", "from": "/issues", "detail": edit}})
    open_row(view, "Login loops")
    view.frame.locator("[name=title]").fill("Sign-in loops")
    open_row(view, "Search is slow")
    expect(view.frame.locator("[name=number]")).to_have_value("3")
    open_row(view, "Login loops")
    expect(view.frame.locator("[name=title]")).to_have_value("Sign-in loops")


def test_load_more_after_a_failed_refresh_does_not_pass_old_rows_off_as_fresh(host, tracker):
    view = after_a_failed_refresh(host, tracker)
    tracker.held = set()
    button(view, "Load more").click()
    expect(row(view, "Login loops")).to_have_count(0)


def test_a_draft_stays_when_a_control_changes_and_goes_with_a_picked_row(host, tracker):
    given = {"number": {"$state": "picked"}, "title": {"$state": "mood"}}
    parts = [
        {"type": "items", "from": "/issues", "actions": [{"label": "Pick", "set": {"picked": {"field": "number"}}}]},
        {"type": "control", "state": "mood", "label": "Mood", "options": ["calm", "cross"]},
        {"type": "form", "label": "Save", "tool": "edit_issue", "arguments": given, "fields": ["body"]},
    ]
    view = tracker.open(host, {"state": {"picked": 1, "mood": "calm"}, "root": {"type": "stack", "children": parts}})
    body = view.frame.locator("[name=body]")
    body.fill("About the first")
    view.frame.get_by_label("Mood").select_option("cross")
    button(view, "Pick").nth(1).click()
    expect(body).to_have_value("")
    button(view, "Pick").first.click()
    button(view, "Save").click()
    button(view, "Confirm").click()
    assert view.wait_for("tools/call")[0]["arguments"] == {"number": 1, "title": "cross", "body": "About the first"}
