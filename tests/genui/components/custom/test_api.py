import re

import pytest
from playwright.sync_api import expect

from genui.components.custom import CUSTOM_API
from tests.genui.components.custom.harness import ROWS, custom, on_click, show_custom
from tests.support.host.views import output, result_of


def test_view_has_exactly_the_members_that_models_are_told_of(host):
    shown = show_custom(host, custom("say(Object.keys(view))"))
    assert set(shown.console.said()[0]) == set(re.findall(r"\bview\.(\w+)", CUSTOM_API))


@pytest.mark.parametrize(
    ("result", "source", "data"),
    [
        ({"rows": ROWS}, "/rows", ROWS),
        ("shop,total\nOak,12\nHeron,7", "", [{"shop": "Oak", "total": 12}, {"shop": "Heron", "total": 7}]),
        ({"id": 9007199254740993, "note": "</script>日本"}, "", {"id": "9007199254740993", "note": "</script>日本"}),
    ],
    ids=["from", "csv", "awkward"],
)
def test_data_comes_parsed_with_the_input_that_gave_it(host, result, source, data):
    shown = show_custom(host, custom("say([view.data, view.input])", **{"from": source}), result)
    assert shown.console.said() == [[data, {"query": "first"}]]
    assert shown.view.errors == []


def test_each_result_starts_the_script_afresh(host):
    shown = show_custom(host, custom("window.runs = (window.runs ?? 0) + 1; say([runs, view.input, view.data])"))
    shown.console.said()
    shown.view.send("sendToolInput", {"arguments": {"query": "second"}})
    shown.view.send("sendToolResult", result_of({"n": 2}))
    assert shown.console.said(2)[1] == [1, {"query": "second"}, {"n": 2}]


def test_each_card_has_its_own_frame_and_row(host):
    root = {"type": "cards", "children": [custom("say(view.data.shop)", title="About {{shop}}")]}
    shown = show_custom(host, root)
    assert sorted(shown.console.said(2)) == ["Heron", "Oak & Ember"]
    expect(shown.frame.last).to_have_attribute("title", "About Heron")


def test_the_theme_and_the_hosts_colours_are_followed_and_only_a_change_is_reported(host):
    root = custom("say(view.theme); view.onTheme((theme) => say([theme, view.theme]))", css="button{color:var(--text)}")
    shown = show_custom(host, root, context={"theme": "dark"})
    text = shown.inside.get_by_role("button")
    expect(text).to_have_css("color", "rgb(236, 236, 239)")
    shown.view.send("sendHostContextChange", {"styles": {"variables": {"--color-text-primary": "rgb(1, 2, 3)"}}})
    expect(text).to_have_css("color", "rgb(1, 2, 3)")
    shown.view.send("sendHostContextChange", {"theme": "light"})
    assert shown.console.said(2) == ["dark", ["light", "light"]]


def test_without_a_theme_from_the_host_the_systems_is_followed(host):
    shown = show_custom(host, custom("say(view.theme); view.onTheme(say)"), context={"theme": None})
    shown.console.said()
    shown.view.page.emulate_media(color_scheme="dark")
    assert shown.console.said(2) == ["light", "dark"]


def test_render_draws_working_components_in_the_hosts_locale(host):
    script = """view.render("#all", {type: "table"});
    view.render(document.querySelector("#one"), {type: "badge", text: "{{shop}}"}, view.data[1])"""
    shown = show_custom(host, custom(script, '<div id="all"></div><div id="one"></div>'), context={"locale": "de-DE"})
    expect(shown.inside.locator("#one")).to_have_text("Heron")
    shown.click("Total")
    expect(shown.inside.locator("tbody tr")).to_contain_text(["Heron", "12,5"])
    assert shown.view.errors == []


def test_styles_stay_on_their_own_side(host):
    html = '<p class="row notice">Mine</p><div id="theirs"></div>'
    root = custom('view.render("#theirs", {type: "badge", text: "Theirs"})', html, css="h1{display:none}")
    shown = show_custom(host, root)
    expect(shown.inside.get_by_text("Mine")).to_have_css("display", "block")
    expect(shown.inside.get_by_text("Theirs")).not_to_have_css("background-color", "rgba(0, 0, 0, 0)")
    expect(output(shown.view)).to_be_visible()
    expect(shown.view.frame.get_by_role("heading", level=1)).to_be_visible()


def test_scripts_written_for_an_ordinary_page_work(host):
    html = """<button id="first" onclick="first(1)">First</button><script>console.info('"inline"')</script>"""
    script = """document.addEventListener("DOMContentLoaded", () => say("ready"));
    function first(n) { say(n) }
    const second = (n) => say(n);
    await null;
    document.body.insertAdjacentHTML("beforeend", `<button onclick="second(2)">Second</button>`);"""
    shown = show_custom(host, custom(script, html))
    shown.click("First")
    shown.click("Second")
    assert shown.console.said(4) == ["inline", "ready", 1, 2]


def test_a_valid_form_submits_once_by_click_and_once_by_enter(host):
    script = """document.forms[0].onsubmit = (event) => say(new FormData(event.target).get("q"));"""
    shown = show_custom(host, custom(script, '<form><input name="q" required><button>Go</button></form>'))
    shown.click()
    field = shown.inside.get_by_role("textbox")
    field.fill("clicked")
    shown.click()
    field.fill("entered")
    field.press("Enter")
    assert shown.console.said(2) == ["clicked", "entered"]
    assert shown.view.errors == []


def test_a_link_does_not_end_the_component(host):
    shown = show_custom(host, custom(on_click("say('alive')"), '<a href="elsewhere">Away</a><button>Go</button>'))
    shown.inside.get_by_role("link").click()
    shown.click()
    assert shown.console.said() == ["alive"]
    assert shown.view.errors == []
