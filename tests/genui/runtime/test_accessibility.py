from contextlib import closing

import pytest
from playwright.sync_api import expect

from genui.components.custom.examples import TASK_BOARD
from genui.dialects import ToolView, build_page
from genui.spec.examples import EXAMPLES
from tests.support import needs
from tests.support.browser import PATIENCE_MS
from tests.support.host import AppHost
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
    html, answers = build_page(ToolView.of_example(example)).html, {tool.name: tool.result for tool in example.tools}
    view = host.open(html, arguments={}, result=example.result, width=360, on_call=lambda call: answers[call["name"]])
    expect(button(view, "Raw")).to_be_visible()
    expect(output(view).locator(".query[aria-busy=true]")).to_have_count(0)
    expect(output(view).locator(".notice, .placeholder")).to_have_count(0)
    assert view.frame.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert violations(view) == []
    button(view, "Exit full screen").click()
    expect(button(view, "Open")).to_be_visible()
    view.frame.wait_for_function("() => document.querySelector('main').offsetHeight <= 500")
    assert view.frame.evaluate("document.querySelector('main').scrollWidth <= innerWidth")
    assert view.frame.evaluate(SERIOUS_VIOLATIONS) == []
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


CONTRAST = """([ink, paper]) => {
  const canvas = new OffscreenCanvas(1, 1).getContext("2d"), probe = document.querySelector("h1");
  const luminance = (...colours) => {
    for (const colour of ["var(--bg)", ...colours]) {
      probe.style.color = colour;
      canvas.fillStyle = getComputedStyle(probe).color;
      canvas.fillRect(0, 0, 1, 1);
    }
    const linear = (value) => (value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4);
    const [r, g, b] = [...canvas.getImageData(0, 0, 1, 1).data].map((value) => linear(value / 255));
    return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
  };
  const [a, b] = [luminance(paper), luminance(paper, ink)];
  return Math.max(a, b) / Math.min(a, b);
}"""


def test_text_and_controls_have_the_contrast_of_wcag_aa_in_both_themes(host):
    tones = ["accent", "success", "warning", "danger"]
    texts = [(ink, paper) for ink in ["text", "muted", *tones] for paper in ["bg", "bg-subtle", "bg-hover"]]
    texts += [(ink, f"{tone}-bg") for tone in tones for ink in [tone, "text", "muted"]]
    wanted = dict.fromkeys(texts, 4.5) | {(ink, "bg"): 3 for ink in ["ring", "border-field"]}
    view = show(host)
    for theme in ("light", "dark"):
        view.send("sendHostContextChange", {"theme": theme})
        expect(view.frame.locator("html")).to_have_css("color-scheme", theme)
        pairs = [[f"var(--{name})" for name in pair] for pair in wanted]
        ratios = view.frame.evaluate(f"pairs => pairs.map({CONTRAST})", pairs)
        assert [pair for pair, ratio in zip(wanted, ratios, strict=True) if ratio < wanted[pair]] == []


SMALL_TARGETS = """() => [...document.querySelectorAll("button, select, summary, input, textarea")]
  .map((control) => control.closest("label") ?? control)
  .filter((target) => target.checkVisibility() && Math.min(target.offsetWidth, target.offsetHeight) < 44)
  .map((target) => target.outerHTML.slice(0, 120))"""


def test_a_finger_gets_targets_of_44_px(browser):
    rows = [{"day": f"2026-03-{n:02}", "visits": n * n, "site": {"pages": {"first": n}}} for n in range(1, 29)]
    parts = [{"type": "chart"}, {"type": "table", "actions": [{"label": "Go", "message": "Go"}]}, {"type": "tree"}]
    root = {"type": "tabs", "tabs": [{"label": label, "children": parts} for label in "AB"]}
    with closing(AppHost(browser, PATIENCE_MS, has_touch=True)) as phone:
        view = show(phone, rows, root, card=True, width=360)
        expect(button(view, "Open")).to_be_visible()
        assert view.frame.evaluate(SMALL_TARGETS) == []
        button(view, "Open").tap()
        button(view, "Choose columns").tap()
        view.frame.get_by_text("Inputs").tap()
        assert view.frame.evaluate(SMALL_TARGETS) == []
