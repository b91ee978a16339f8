"""The inline form of a view, and the way from there to the full view."""

import base64

import pytest
from playwright.sync_api import expect

from tests.support.host import CAPABILITIES
from tests.support.host.views import SEARCH, button, output, result_of, show

ROWS = [{"name": f"Row {n}", "size": n * 7 % 48, "kind": "ab"[n % 2]} for n in range(48)]
TABLE = {"type": "table"}
WRITER = SEARCH | {"annotations": {}}
KEEPS_STATE = CAPABILITIES | {"viewState": {"maxBytes": 2000}}

FAULTS = """limit => {
  const main = document.querySelector("main"), faults = [];
  if (document.body.scrollHeight > limit) faults.push(`${document.body.scrollHeight} px high`);
  if (main.scrollWidth > innerWidth) faults.push(`${main.scrollWidth} px wide`);
  for (const each of main.querySelectorAll("*")) {
    if (!each.checkVisibility()) continue;
    const overflows = each.scrollHeight > each.clientHeight + 1 || each.scrollWidth > each.clientWidth + 1;
    if (overflows && /auto|scroll/.test(getComputedStyle(each).overflow)) faults.push(`${each.className} scrolls`);
    const takesFocus = each.matches(".output :is(a, button, input, select, summary, [tabindex='0'])");
    if (!takesFocus || each.closest("[inert]")) continue;
    const { left, top } = each.getClientRects()[0];
    if (!each.contains(document.elementFromPoint(left + 4, top + 6))) faults.push(`${each.outerHTML} is out of sight`);
    if (each.matches("input, select, summary, [role=tab]")) faults.push(`${each.outerHTML} is in the card`);
  }
  return faults.length ? faults : main.offsetHeight > innerHeight + 1 ? ["the frame is too short"] : [];
}"""


def card(host, data=None, root=None, **options):
    return show(host, data, root, **{"card": True, "width": 320} | options)


def assert_fits(view, limit=500):
    view.frame.wait_for_function("() => Math.abs(innerHeight - document.body.offsetHeight) <= 1")
    assert view.frame.evaluate(FAULTS, limit) == []
    assert view.errors == []


def omissions(view):
    return view.frame.locator(".omissions")


def rows(view):
    return view.frame.locator(".table-row:visible")


def test_a_card_says_what_it_leaves_out_and_builds_no_more(host):
    wide = [{f"column_{c}": f"value {r} {c}" for c in range(30)} for r in range(48)]
    view = card(host, wide, TABLE)
    expect(omissions(view)).to_contain_text("5 of 48 rows")
    shown = view.frame.locator("thead th:visible").count()
    expect(omissions(view)).to_have_text(f"5 of 48 rows · {30 - shown} more columns")
    expect(view.frame.locator("tbody tr")).to_have_count(5)
    expect(view.frame.get_by_role("button")).to_have_text(["Open"])
    assert_fits(view)
    view.send("sendToolResult", result_of(ROWS[:3]))
    expect(rows(view)).to_have_count(3)
    expect(omissions(view)).to_be_hidden()


def test_any_result_fits_the_narrowest_card(host):
    words = "Long words about nothing, as at https://example.com/more today. "
    bar = "|".join(f" heading {n} " for n in range(12))
    picture = '<svg xmlns="http://www.w3.org/2000/svg" width="900" height="3000"/>'
    image = {"type": "image", "mimeType": "image/svg+xml", "data": base64.b64encode(picture.encode()).decode()}
    results = [
        result_of(words * 400),
        result_of(words * 400, isError=True),
        result_of("# Notes\n\n" + f"## Part\n\n{words * 3}\n\n- one\n- two\n\n" * 50),
        result_of(f"# Wide\n\n> |{bar}|\n> |{'---|' * 12}\n> |{bar}|\n\n{words * 200}"),
        result_of("```python\n" + f"print('{words * 3}')\n" * 300 + "```"),
        result_of("".join(f"2026-01-05T10:00:{n:02}Z ERROR {words * 4}\n" for n in range(60))),
        result_of("--- a/f\n+++ b/f\n@@ -0,0 +1,90 @@\n" + f"+{words * 2}\n" * 90),
        result_of({f"field {n}": words * 9 for n in range(40)}),
        result_of({f"group {n}": {"rows": ROWS, "more": {"deep": [[n]]}} for n in range(9)}),
        result_of([words * 20] * 30),
        {"content": [image] * 6},
    ]
    view = card(host)
    for result in results:
        view.send("sendToolResult", result)
        view.settle()
        assert_fits(view)
        expect(omissions(view)).to_be_visible()
        assert output(view).bounding_box()["height"] > 50


def test_a_tall_spec_loses_whole_rows_from_its_end_and_gets_them_back(host):
    parts = [{"type": "table", "title": title} for title in ("First", "Second", "Third")]
    view = card(host, ROWS, {"type": "stack", "children": parts})
    expect(output(view).get_by_role("heading")).to_have_text(["First", "Second"])
    at_first = rows(view).count()
    expect(omissions(view)).to_have_text(f"{at_first} of 144 rows")
    assert_fits(view)
    insets = {"top": 20, "right": 0, "bottom": 20, "left": 0}
    view.send("sendHostContextChange", {"containerDimensions": {"maxHeight": 280}, "safeAreaInsets": insets})
    expect(output(view).get_by_role("heading")).to_have_text(["First"])
    assert_fits(view, 280)
    view.send("sendHostContextChange", {"containerDimensions": {}, "safeAreaInsets": dict.fromkeys(insets, 0)})
    expect(rows(view)).to_have_count(at_first)
    assert max(report["height"] for report in view.sent("ui/notifications/size-changed")) <= 500


def test_a_card_has_no_tabs_or_folds_and_two_actions_at_most(host):
    folded = {"type": "section", "title": "Folded", "collapsed": True, "children": [TABLE]}
    buttons = [{"type": "button", "label": f"Ask {n}", "message": "Hello"} for n in range(4)]
    tabs = [{"label": "One", "children": [*buttons, folded]}, {"label": "Two", "children": [TABLE]}]
    view = card(host, ROWS, {"type": "tabs", "tabs": tabs})
    expect(output(view).get_by_role("button")).to_have_text(["Ask 0", "Ask 1"])
    expect(omissions(view)).to_have_text("2 more actions · 1 more tab · more details")
    assert_fits(view)
    expect(rows(card(host, ROWS, folded))).to_have_count(5)
    view = card(host, ROWS[:2], TABLE | {"actions": [{"label": "Ask", "message": "Hello"}]})
    expect(omissions(view)).to_have_text("Row actions")
    expect(output(view).get_by_role("button")).to_have_count(0)


def test_a_figure_that_cannot_fit_gives_way_to_what_follows(host):
    root = {"type": "stack", "children": [{"type": "chart", "kind": "donut", "x": "kind", "y": ["size"]}, TABLE]}
    view = card(host, ROWS, root, context={"containerDimensions": {"maxHeight": 300}})
    expect(omissions(view)).to_have_text("5 of 48 rows · 1 more chart")
    assert_fits(view, 300)


def test_trouble_beyond_the_first_rows_is_counted(host):
    jobs = [{"job": f"Job {n}", "status": "failed" if n > 17 else "done"} for n in range(20)]
    expect(card(host, jobs, TABLE).frame.get_by_text("2 failed")).to_be_visible()


def test_tall_custom_code_is_a_preview_that_takes_no_focus(host):
    html = "<div id=rows></div>" + "<p><button>Press</button></p>" * 40
    view = card(host, ROWS, {"type": "custom", "html": html, "script": "view.render('#rows', {type: 'table'})"})
    expect(omissions(view)).to_have_text("5 of 48 rows · more details")
    expect(view.frame.locator("iframe")).to_have_attribute("inert", "")
    assert_fits(view)
    button(view, "Open").click()
    expect(view.frame.frame_locator("iframe").get_by_label("Search rows")).to_be_visible()
    expect(view.frame.locator("iframe")).not_to_have_attribute("inert", "")


def test_open_asks_for_full_screen_and_escape_leaves_it(host):
    view = card(host, ROWS, TABLE)
    button(view, "Open").press("Enter")
    expect(output(view)).to_be_focused()
    search = view.frame.get_by_label("Search rows")
    search.fill("Row 4")
    search.press("Escape")
    expect(button(view, "Exit full screen")).to_be_visible()
    search.press("Escape")
    expect(button(view, "Open")).to_be_focused()
    assert view.sent("ui/request-display-mode") == [{"mode": "fullscreen"}, {"mode": "inline"}]
    view.send("sendHostContextChange", {"displayMode": "fullscreen", "containerDimensions": {"height": 1230}})
    expect(rows(view)).to_have_count(30)


@pytest.mark.parametrize("modes", [["inline"], ["inline", "fullscreen"]], ids=["has none", "refuses"])
def test_without_full_screen_a_card_expands_in_place(host, modes):
    view = card(host, ROWS, TABLE, context={"availableDisplayModes": modes}, refuses_modes=True)
    rows(view).nth(2).click()
    expect(view.frame.get_by_role("button", name="Details", expanded=True)).to_have_count(1)
    expect(view.frame.locator(".fields")).to_contain_text("Row 2")
    assert len(view.sent("ui/request-display-mode")) == len(modes) - 1
    button(view, "Collapse").click()
    expect(rows(view)).to_have_count(5)


def test_a_question_takes_the_room_it_needs_and_its_answer_outlasts_the_card(host):
    record = {f"field {n}": "Some words. " * 9 for n in range(9)}
    root = {"type": "record", "actions": [{"label": "Redo", "rerun": True, "show": TABLE}]}
    view = card(host, record, root, tool=WRITER, on_call=lambda _: None)
    button(view, "Redo").click()
    expect(button(view, "Confirm")).to_be_in_viewport(ratio=1)
    assert_fits(view)
    button(view, "Confirm").click()
    button(view, "Open").click()
    expect(button(view, "Exit full screen")).to_be_visible()
    expect(button(view, "Redo")).to_be_disabled()
    view.answer(0, result_of(ROWS))
    expect(rows(view)).to_have_count(15)
    button(view, "Exit full screen").click()
    expect(rows(view)).to_have_count(5)
    assert_fits(view)
    assert len(view.sent("tools/call")) == 1


def test_a_question_that_no_card_can_hold_opens_the_view(host):
    action = {"type": "button", "label": "Redo", "rerun": True, "arguments": {"query": "word " * 1200 + "end"}}
    view = card(host, ROWS, action, tool=WRITER)
    button(view, "Redo").click()
    expect(button(view, "Exit full screen")).to_be_visible()
    expect(view.frame.get_by_role("alertdialog")).to_contain_text("word end")
    expect(button(view, "Confirm")).to_be_focused()


def test_a_card_waits_with_a_skeleton_and_can_run_its_tool(host):
    view = card(host, on_call=lambda _: None)
    expect(view.frame.get_by_role("status")).to_have_text("Waiting for the tool to run")
    view.frame.get_by_text("Inputs").click()
    view.frame.locator("[name=query]").press("Enter")
    bar = view.frame.locator(".skeleton i").first
    expect(bar).to_have_css("animation-name", "pulse")
    view.page.emulate_media(reduced_motion="reduce")
    expect(bar).to_have_css("animation-name", "none")
    view.answer(0, result_of(ROWS))
    expect(omissions(view)).to_contain_text("of 48")
    expect(button(view, "Run")).to_be_hidden()
    assert view.sent("ui/request-display-mode") == []


def test_a_form_that_no_card_can_hold_opens_the_view(host):
    properties = {f"argument_{n}": {"type": "string"} for n in range(12)}
    tool = SEARCH | {"inputSchema": {"type": "object", "properties": properties, "required": list(properties)}}
    view = card(host, ROWS, tool=tool)
    view.frame.get_by_text("Inputs").click()
    expect(button(view, "Exit full screen")).to_be_visible()
    expect(button(view, "Run")).to_be_visible()
    button(view, "Exit full screen").click()
    expect(button(view, "Open")).to_be_visible()
    assert_fits(view)


def test_what_the_person_chose_survives_a_reload_of_the_same_result(host):
    root = {"type": "tabs", "tabs": [{"label": label, "children": [TABLE | {"pageSize": 4}]} for label in "AB"]}
    view = show(host, ROWS, root, capabilities=KEEPS_STATE)
    view.frame.get_by_role("tab", name="B").click()
    panel = view.frame.get_by_role("tabpanel")
    panel.get_by_role("button", name="Size").click()
    panel.get_by_label("Search rows").fill("row")
    panel.get_by_label("Add a filter").select_option("Size")
    panel.get_by_label("Size from").fill("20")
    panel.get_by_role("button", name="Next page").click()
    panel.get_by_role("button", name="Details").nth(1).click()
    view.page.wait_for_function("messages.some(m => JSON.stringify(m).includes('#open'))")
    saved = {"viewState": view.sent("ui/set-view-state")[-1]["state"]}

    again = show(host, ROWS, root, capabilities=KEEPS_STATE, context=saved)
    expect(output(again)).to_contain_text("5–8 of 28 rows, filtered from 48")
    assert output(again).inner_text() == output(view).inner_text()
    expect(again.frame.get_by_role("searchbox")).to_have_value("row")
    again.send("sendToolResult", result_of(ROWS[1:]))
    expect(again.frame.get_by_role("tab", selected=True)).to_have_text("A")


@pytest.mark.parametrize(("allowed", "saved"), [({"maxBytes": 2000, "readOnly": True}, 0), ({"maxBytes": 60}, 1)])
def test_state_is_saved_only_as_the_host_allows(host, allowed, saved):
    view = show(host, ROWS, TABLE, capabilities=CAPABILITIES | {"viewState": allowed})
    view.frame.get_by_label("Search rows").fill("x" * 80)
    view.settle()
    assert view.sent("ui/set-view-state")[:1] == [{"state": None}] * saved
