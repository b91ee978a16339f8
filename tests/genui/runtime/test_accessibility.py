import pytest
from playwright.sync_api import expect

from genui.components.custom.examples import TASK_BOARD
from genui.spec.examples import EXAMPLES
from tests.support import needs
from tests.support.host.views import SEARCH, button, output, page_for, result_of, show

SERIOUS_VIOLATIONS = """async () => (await axe.run({ resultTypes: ["violations"] })).violations
  .filter(({ impact }) => impact === "serious" || impact === "critical")
  .map(({ id, nodes }) => `${id}: ${nodes[0].html}`)"""


def violations(view, frame=None):
    frame = frame or view.frame
    frame.evaluate(needs.node_module("axe-core/axe.min.js").read_text(encoding="utf-8") + ";0")
    found = []
    for theme in ("light", "dark"):
        view.send("sendHostContextChange", {"theme": theme})
        expect(frame.locator("html")).to_have_css("color-scheme", theme)
        found += [f"{theme} {violation}" for violation in frame.evaluate(SERIOUS_VIOLATIONS)]
    return found


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda example: example.definition["name"])
def test_each_example_fits_its_data_and_a_phone_and_is_accessible_in_both_themes(host, example):
    view = host.open(page_for(example.spec, example.definition).html, arguments={}, result=example.result, width=360)
    expect(button(view, "Raw")).to_be_visible()
    expect(output(view).locator(".notice, .placeholder")).to_have_count(0)
    assert view.frame.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert violations(view) == []
    assert view.errors == []


def test_the_custom_example_fits_a_phone_and_is_accessible_inside_its_frame(host):
    view = host.open(
        page_for(TASK_BOARD.spec, TASK_BOARD.definition).html, arguments={}, result=TASK_BOARD.result, width=360
    )
    expect(view.frame.frame_locator("iframe").get_by_role("listitem")).to_have_count(6)
    (inside,) = view.frame.child_frames
    assert inside.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert violations(view, inside) == []


def test_an_error_and_a_confirmation_are_accessible(host):
    view = show(host, tool=SEARCH | {"annotations": {}}, result=result_of("No such shop", isError=True))
    button(view, "Run").click()
    expect(button(view, "Confirm")).to_be_visible()
    assert violations(view) == []
