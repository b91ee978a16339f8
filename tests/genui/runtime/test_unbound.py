"""Whatever its spec, a view drops nothing of a result."""

import pytest
from playwright.sync_api import expect

from tests.support.host.views import button, output, result_of, show

ROWS = [{"name": "Ada", "cups": 1}, {"name": "Bo", "cups": 4}]
SHOP = {"city": "Porto", "cups": 5, "people": ROWS}
PEOPLE = {"type": "table", "from": "/people"}
CITY = {"type": "heading", "text": "{{city}}"}
CUPS = {"type": "metric", "label": "Cups", "field": "cups"}


def stack(*children):
    return {"type": "stack", "children": list(children)}


def fold(view):
    return output(view).locator("details", has_text="Also in this result")


def test_text_and_links_beside_the_data_are_shown(host):
    result = result_of("Only the first two are listed.", structuredContent={"people": ROWS})
    result["content"].append({"type": "resource_link", "uri": "https://example.com/all", "name": "Everyone"})
    view = show(host, root=PEOPLE, result=result)
    expect(fold(view).get_by_text("Only the first two are listed.")).to_be_visible()
    expect(fold(view).get_by_role("link", name="Everyone")).to_be_visible()
    expect(view.frame.get_by_role("cell", name="Ada")).to_have_count(1)


@pytest.mark.parametrize(
    ("data", "root", "named", "value"),
    [
        (SHOP, stack(PEOPLE, CUPS), "City", "Porto"),
        (SHOP, {"type": "record", "fields": ["city", "cups"]}, "People", "Ada"),
        (ROWS, CUPS | {"aggregate": "sum"}, "2 items", "Ada"),
    ],
)
def test_unbound_data_is_named_and_a_click_away(host, data, root, named, value):
    summary = fold(view := show(host, data, root)).locator("summary")
    expect(summary.locator(".muted")).to_have_text(named)
    expect(output(view).get_by_text(value, exact=True)).to_have_count(0)
    summary.click()
    expect(fold(view).get_by_text(value, exact=True).first).to_be_visible()


@pytest.mark.parametrize(
    ("data", "root"),
    [
        (SHOP, stack(CITY, CUPS, PEOPLE)),
        (
            SHOP,
            {"type": "tabs", "tabs": [{"label": "A", "children": [CITY, CUPS]}, {"label": "B", "children": [PEOPLE]}]},
        ),
        (SHOP, {"type": "table", "from": "/gone"}),
        ("Just words.", {"type": "markdown"}),
    ],
    ids=["all bound", "bound in a tab", "already shown by the fallback", "text"],
)
def test_nothing_is_repeated(host, data, root):
    view = show(host, data, root)
    expect(button(view, "Raw")).to_be_visible()
    expect(fold(view)).to_have_count(0)
    assert view.errors == []
