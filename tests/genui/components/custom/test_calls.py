import pytest
from playwright.sync_api import expect

from tests.genui.components.custom.harness import custom, on_click, show_custom
from tests.support.host.views import SEARCH, button, result_of

ATTEMPT = "const attempt = (name, args) => view.callTool(name, args).then(say, (error) => say(error.message));"
UNASKED = "It did not follow a click or a key press."


def calling(script, **more):
    return custom(ATTEMPT + script, **{"tools": ["lookup", "refund"]} | more)


def question(shown):
    return shown.view.frame.get_by_role("alertdialog")


def test_a_click_calls_a_read_only_tool_by_its_published_name_and_gets_its_data(host):
    context = {"toolInfo": {"tool": SEARCH | {"name": "gw__search"}}}
    root = calling(on_click("attempt('lookup', {id: 9007199254740993n})"))
    shown = show_custom(host, root, on_call=lambda _: result_of("{'open': True}"), context=context)
    shown.click()
    assert shown.console.said() == [{"open": True}]
    assert shown.calls() == [("gw__shop_lookup", {"id": "9007199254740993"})]
    assert shown.view.errors == []


def test_a_key_press_is_a_gesture_too(host):
    root = calling("field.onkeyup = () => attempt('lookup', {q: field.value}); field.focus(); say('ready')")
    shown = show_custom(host, root | {"html": '<input id="field">'})
    shown.console.said()
    shown.view.page.keyboard.press("a")
    shown.console.said(2)
    assert shown.calls() == [("shop_lookup", {"q": "a"})]


def test_a_tool_that_may_write_runs_only_once_confirmed_outside_the_frame(host):
    shown = show_custom(host, calling(on_click("attempt('refund', {id: 7})")), on_call=lambda _: result_of({"id": 7}))
    shown.click()
    expect(question(shown)).to_contain_text("ID7")
    button(shown.view, "Cancel").click()
    assert shown.console.said() == ["The user declined."]
    assert shown.calls() == []
    shown.click()
    button(shown.view, "Confirm").click()
    assert shown.console.said(2)[1] == {"id": 7}
    assert shown.calls() == [("shop_refund", {"id": 7})]
    assert shown.view.errors == []


def test_questions_take_turns_and_a_stray_key_answers_none(host):
    shown = show_custom(host, calling(on_click("attempt('refund', {id: 1}); attempt('refund', {id: 2})")))
    shown.click()
    expect(button(shown.view, "Confirm")).to_be_enabled()
    for key in ("Enter", "Space"):
        shown.view.page.keyboard.press(key)
    expect(question(shown)).to_contain_text("ID1")
    shown.view.page.keyboard.press("Escape")
    button(shown.view, "Confirm").click()
    shown.console.said(2)
    assert shown.calls() == [("shop_refund", {"id": 2})]


def test_confirm_is_off_whenever_the_code_has_just_changed_the_layout(host):
    shown = show_custom(host, calling(on_click("attempt('refund')")))
    shown.click()
    confirm = button(shown.view, "Confirm")
    expect(confirm).to_be_enabled()
    confirm.evaluate("""(button) => {
      window.states = [];
      new MutationObserver(() => states.push(button.disabled)).observe(button, {attributes: true});
    }""")
    shown.inner_page.evaluate("document.body.style.paddingBottom = '400px'")
    shown.view.frame.wait_for_function("() => states[0] === true && states.at(-1) === false")


@pytest.mark.parametrize(
    "script",
    [
        "attempt('lookup')",
        "attempt('refund')",
        on_click("attempt('lookup')") + "const b = document.querySelector('button'); focus(); b.focus(); b.click()",
    ],
    ids=["read-only", "writing", "scripted click"],
)
def test_a_call_that_nobody_asked_for_is_refused_and_logged(host, script):
    shown = show_custom(host, calling(script))
    assert shown.console.said() == [UNASKED]
    assert "refused a call" in shown.console.faults()[0]
    assert shown.calls() == []
    expect(question(shown)).to_have_count(0)


def test_a_click_elsewhere_in_the_view_is_no_gesture_even_if_the_code_takes_the_focus(host):
    shown = show_custom(host, calling("view.onTheme(() => { focus(); attempt('lookup') }); say('ready')"))
    shown.console.said()
    shown.view.page.mouse.click(30, 20)
    shown.view.send("sendHostContextChange", {"theme": "dark"})
    assert shown.console.said(2)[1] == UNASKED
    assert shown.calls() == []


def test_a_browser_that_cannot_vouch_for_a_gesture_asks_first(host):
    shown = show_custom(host, calling(on_click("attempt('lookup')")))
    shown.view.frame.evaluate("delete MessageEvent.prototype.userActivation; delete Navigator.prototype.userActivation")
    shown.click()
    expect(question(shown)).to_contain_text("Run “Shop lookup”?")
    assert shown.calls() == []
    button(shown.view, "Confirm").click()
    shown.console.said()
    assert shown.calls() == [("shop_lookup", {})]


@pytest.mark.parametrize("name", ["refund", "shop_lookup", "search", "constructor"])
def test_only_the_components_own_tools_are_relayed(host, name):
    neighbour = {"type": "button", "label": "Refund", "tool": "refund"}
    root = {"type": "stack", "children": [calling(on_click(f"attempt('{name}')"), tools=["lookup"]), neighbour]}
    shown = show_custom(host, root)
    shown.click()
    assert shown.console.said() == ['It is not among the component\'s "tools".']
    assert f"refused a call to “{name}”" in shown.console.faults()[0]
    assert shown.calls() == []


@pytest.mark.parametrize(
    ("arguments", "options", "reason"),
    [
        ("[1]", {}, "Its arguments must be an object."),
        ("{id: 2 ** 60}", {}, "“id” is too large to send exactly."),
        ("{}", {"tools": {}}, "This tool cannot be called from here."),
        ("{}", {"capabilities": {}}, "This tool cannot be called from here."),
    ],
    ids=["a list", "a rounded number", "not on the endpoint", "not in this host"],
)
def test_a_call_that_cannot_be_made_says_why(host, arguments, options, reason):
    shown = show_custom(host, calling(on_click(f"attempt('lookup', {arguments})")), **options)
    shown.click()
    expect(shown.view.frame.get_by_role("alert")).to_contain_text(reason)
    assert shown.calls() == []


def test_a_failed_call_is_shown_by_the_view_and_can_be_tried_again(host):
    shown = show_custom(host, calling(on_click("say(await view.callTool('lookup'))")), on_call=lambda _: None)
    alert = shown.view.frame.get_by_role("alert")
    shown.click()
    shown.view.answer(0, error="The shop is down")
    expect(alert).to_contain_text("The shop is down")
    shown.click()
    shown.view.answer(1, result_of("No such shop", isError=True))
    expect(alert).to_contain_text("No such shop")
    shown.click()
    shown.view.answer(2, result_of([]))
    assert shown.console.said() == [[]]
    expect(alert).to_have_count(0)
    assert shown.view.errors == []


def test_a_double_click_makes_one_call(host):
    shown = show_custom(host, calling(on_click("attempt('lookup')")), on_call=lambda _: None)
    shown.inside.get_by_role("button").dblclick()
    expect(shown.view.frame.get_by_role("status")).to_have_text("Working…")
    shown.view.answer(0, result_of({"n": 1}))
    assert shown.console.said(2) == [{"n": 1}, {"n": 1}]
    assert len(shown.calls()) == 1


def test_a_call_may_follow_the_answer_to_another(host):
    script = on_click("await view.callTool('refund'); attempt('lookup')")
    shown = show_custom(host, calling(script), on_call=lambda _: None)
    shown.click()
    button(shown.view, "Confirm").click()
    shown.view.frame.get_by_role("heading", level=1).click()
    shown.view.answer(0, result_of({"n": 1}))
    shown.view.answer(1, result_of({"n": 2}))
    assert shown.console.said() == [{"n": 2}]


def test_one_click_allows_only_so_many_calls(host):
    shown = show_custom(host, calling(on_click("for (let n = 0; n < 12; n++) attempt('lookup', {n})")))
    shown.click()
    assert shown.console.said(12).count("There were too many calls at once.") == 2
    assert len(shown.calls()) == 10


def test_a_built_in_action_goes_the_same_way_and_shows_its_answer_in_place(host):
    script = """view.render("body", {type: "stack", children: [
      {type: "button", label: "Refund", tool: "refund", arguments: {shop: {field: "shop"}}},
      {type: "button", label: "Other", tool: "other"},
      {type: "button", label: "Chat", message: "Hello"},
    ]}, view.data[1])"""
    shown = show_custom(host, calling(script), on_call=lambda _: result_of("Refunded in full"))
    expect(shown.inside.get_by_role("button")).to_have_text(["Refund"])
    shown.click("Refund")
    button(shown.view, "Confirm").click()
    expect(shown.inside.locator(".answer")).to_contain_text("Refunded in full")
    assert shown.calls() == [("shop_refund", {"shop": "Heron"})]
