"""axe-core on a form, charts and maps while they are in use, with errors, readings and details showing."""

import pytest
from playwright.sync_api import expect

from genui.spec import STANDARD_SPEC
from genui.spec.examples import EXAMPLES
from tests.support import needs
from tests.support.host.views import page_for

pytestmark = pytest.mark.parametrize("theme", ["light", "dark"])

TEXT = {"type": "string"}
PROPERTIES = {
    "title": TEXT | {"description": "A description that goes on. " * 20},
    "day": TEXT | {"format": "date"},
    "urgent": {"type": "boolean", "default": False},
    "owner": {"type": ["string", "integer", "null"], "description": "Who it is for."},
    "days": {"items": {"enum": ["mon", "tue"]}},
    "lines": {"items": {"properties": {"sku": TEXT, "box": {"properties": {"label": TEXT}}}}},
    "tags": {"items": TEXT},
    "labels": {"type": "object"},
    **{f"option{n}": TEXT for n in range(4)},
}
ARGUMENTS = {"urgent": "maybe", "owner": None, "days": ["mon"], "lines": [{}], "tags": ["a"], "labels": {"a": [1]}}


def serious_violations(view):
    view.frame.evaluate(needs.node_module("axe-core/axe.min.js").read_text(encoding="utf-8") + ";0")
    violations = view.frame.evaluate("axe.run().then(report => report.violations)")
    serious = [violation for violation in violations if violation["impact"] in {"serious", "critical"}]
    return [(violation["id"], node["html"]) for violation in serious for node in violation["nodes"]]


def test_a_form_with_every_control_and_an_error(host, theme):
    definition = {"name": "order", "inputSchema": {"type": "object", "properties": PROPERTIES, "required": ["title"]}}
    view = host.open(page_for(STANDARD_SPEC, definition).html, arguments=ARGUMENTS, context={"theme": theme})
    view.frame.get_by_text("more options").click()
    view.frame.locator("[name=day]").fill("2030-01-31")
    view.frame.get_by_role("button", name="Run").click()
    expect(view.frame.get_by_text("This is required.")).to_be_visible()
    assert serious_violations(view) == []


@pytest.mark.parametrize("title", ["Daily visits", "Weekly revenue", "Revenue by channel", "Find address"])
def test_a_chart_or_map_with_a_point_open(host, theme, title):
    example = next(each for each in EXAMPLES if each.spec["title"] == title)
    view = host.open(page_for(example.spec, example.definition).html, result=example.result, context={"theme": theme})
    surface = view.frame.get_by_role("application")
    expect(surface.locator("text, button").first).to_be_visible()
    if example.component == "map":
        surface.get_by_role("button").click()
    else:
        surface.press("Home")
    expect(view.frame.get_by_role("figure").locator("[aria-live]")).not_to_be_empty()
    assert serious_violations(view) == []
