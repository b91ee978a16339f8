import pytest
from playwright.sync_api import expect

from tests.genui.components.custom.harness import custom, on_click, show_custom
from tests.genui.runtime.readers import answers
from tests.support import host as hosting
from tests.support.host.views import output, result_of


def expect_fallback(shown, reason):
    (fault,) = shown.console.faults()
    assert fault.startswith("genui: custom code failed.")
    assert reason in fault
    expect(output(shown.view).get_by_role("note")).to_contain_text(reason)
    expect(output(shown.view).get_by_role("table")).to_contain_text("Oak & Ember")
    expect(shown.frame).to_have_count(0)


@pytest.mark.parametrize(
    ("script", "reason"),
    [
        ("\n\nview.data.rows.length", "(reading 'length') (line 3 of the script)"),
        ("if (", "SyntaxError"),
        ("setTimeout(() => missing())", "missing is not defined"),
        ("Promise.reject('<b>no</b>')", "<b>no</b>"),
        ("view.render('#nowhere', {type: 'table'})", "view.render needs an element, but got #nowhere."),
        ("view.render('body', {type: 'kanban'})", "no component of the type “kanban”"),
        ("view.render('body', {type: 'custom', html: ''})", "no component of the type “custom”"),
    ],
)
def test_an_error_is_logged_and_the_data_takes_the_components_place(host, script, reason):
    expect_fallback(show_custom(host, custom(script)), reason)


def test_a_late_error_spares_the_rest_of_the_view_and_the_next_result(host):
    root = {"type": "stack", "children": [{"type": "text", "text": "Beside"}, custom(on_click("missing()"))]}
    shown = show_custom(host, root)
    shown.click()
    expect_fallback(shown, "missing is not defined")
    expect(output(shown.view)).to_contain_text("Beside")
    shown.view.send("sendToolResult", result_of({"n": 2}))
    expect(shown.inside.get_by_role("button")).to_be_visible()


def test_a_host_that_allows_no_such_frame_gets_the_data(host, monkeypatch):
    monkeypatch.setattr(hosting, "DEFAULT_CSP", hosting.DEFAULT_CSP + "; require-trusted-types-for 'script'")
    expect_fallback(show_custom(host, custom()), "The host did not let its frame start.")


def test_a_binding_that_does_not_fit_is_marked_and_runs_no_code(host):
    shown = show_custom(host, custom(**{"from": "/tasks"}))
    expect(shown.view.frame.locator("[data-misfit]")).to_contain_text("It has nothing at “/tasks”.")
    expect(output(shown.view).get_by_role("table")).to_contain_text("Heron")
    expect(shown.frame).to_have_count(0)


def test_a_built_in_component_that_does_not_fit_is_marked_inside_the_frame(host):
    shown = show_custom(host, custom("view.render('body', {type: 'metric', field: 'tax', aggregate: 'sum'})"))
    expect(shown.inside.locator("[data-misfit]")).to_contain_text("It has no field “tax”.")


@pytest.mark.parametrize(
    ("result", "text"), [(result_of([]), "No results"), (result_of("No such shop", isError=True), "No such shop")]
)
def test_an_empty_or_failed_result_never_reaches_the_script(host, result, text):
    shown = show_custom(host, custom())
    shown.view.send("sendToolResult", result)
    expect(output(shown.view)).to_contain_text(text)
    expect(shown.frame).to_have_count(0)


def test_code_that_fails_on_the_items_in_a_text_gets_the_text(host):
    shown = show_custom(host, custom("say(view.data.split('\\n'))"), answers.LINKS)
    assert shown.console.said() == [answers.LINKS.split("\n")]
    expect(output(shown.view).get_by_role("note")).to_have_count(0)
