"""The direct controls, posted as a browser would post their form."""

from html.parser import HTMLParser

import pytest

from tests.support.jobs import work

ROWS = [{"day": f"2026-03-0{n}", "shop": "North" if n % 2 else "South", "total": n * 2.5} for n in range(1, 7)]
TABLE = {
    "type": "table",
    "columns": ["day", {"field": "total", "label": "Sum", "currency": "EUR"}],
    "sort": {"field": "day"},
}
CHART = {"type": "chart", "kind": "bar", "x": "day", "y": ["total"], "stacked": True}


class Untouched(HTMLParser):
    """The fields of a form as it was drawn."""

    def __init__(self, html):
        super().__init__()
        self.fields = {}
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        if tag == "select":
            self._select = self.fields.setdefault(given["name"], [])
            self._select.append(None)
        elif tag == "option" and (self._select[-1] is None or "selected" in given):
            self._select[-1] = given["value"]
        elif tag == "input" and (given.get("type") != "checkbox" or "checked" in given):
            self.fields.setdefault(given["name"], []).append(given.get("value") or "")


@pytest.fixture
def adjust(visit, tool, sample):
    """The new version's spec, or else the refusal."""
    sample(tool, ROWS)

    def adjust(changes):
        client, url = visit("editor"), tool.get_absolute_url()
        response = client.post(url + "adjust/", Untouched(client.get(url + "controls/").text).fields | changes)
        work()
        tool.refresh_from_db()
        return tool.latest.spec if response.status_code == 302 else str(response.context["refusal"])

    return adjust


def test_controls_that_nobody_touched_change_nothing(adjust, tool, edit):
    assert adjust({}) == "Nothing has changed yet."
    before = edit(tool, "Sales", type="stack", children=[CHART, TABLE, {"type": "cards", "title": "{{shop}}"}]).spec
    assert adjust({}) == "Nothing has changed yet."
    assert adjust({"title": "Revenue"}) == before | {"title": "Revenue"}
    assert tool.latest.instruction == "Changes the title from “Sales” to “Revenue”."


def test_rows_are_shown_another_way_and_things_get_their_heading(adjust, tool, edit):
    edit(tool, "Sales", **TABLE)
    assert adjust({"table:layout": "items"})["root"] == {"type": "items", "sort": {"field": "day"}}
    assert adjust({}) == "Nothing has changed yet."
    assert adjust({"items:titleField": "shop"})["fields"] == {"shop": {"role": "title"}}
    assert adjust({"items:layout": "table"})["root"]["columns"][0] == "shop"


def test_columns_are_shown_ordered_labelled_formatted_and_sorted(adjust, tool, edit):
    edit(tool, "Sales", **TABLE)
    spec = adjust(
        {
            "table:field": ["shop", "total", "day"],
            "table:shown": ["shop", "total"],
            "table:label": ["Branch", "", ""],
            "table:format": ["", "money", ""],
            "table:currency": ["", "usd", ""],
            "table:sort": "total",
            "table:order": "desc",
        }
    )
    assert spec["root"] == {"type": "table", "columns": ["shop", "total"], "sort": {"field": "total", "order": "desc"}}
    assert spec["fields"] == {"shop": {"label": "Branch"}, "total": {"format": "money", "currency": "USD"}}
    assert adjust({}) == "Nothing has changed yet."
    assert "fields" not in adjust({f"table:{key}": ["", "", ""] for key in ("label", "format", "currency")})


def test_a_currency_is_set_for_the_table_and_the_metric_alike(adjust, tool, edit):
    metric = {"type": "metric", "label": "Sales", "field": "total", "aggregate": "sum"}
    edit(tool, "Sales", type="stack", children=[metric | {"currency": "USD"}, TABLE])
    spec = adjust({"table:currency": ["", "GBP", ""]})
    assert spec["fields"] == {"total": {"currency": "GBP"}}
    assert spec["root"]["children"] == [metric, TABLE | {"columns": ["day", {"field": "total", "label": "Sum"}]}]


def test_a_field_that_only_a_chart_shows_gets_a_scale_or_a_unit(adjust, tool, edit):
    edit(tool, "Sales", **CHART)
    assert "points (12.5 is 12.5%)" in adjust({"chart:format": ["percent", ""]})
    spec = adjust({"chart:format": ["percent points", ""]})
    assert (spec["fields"], spec["root"]) == ({"total": {"format": "percent", "scale": "points"}}, CHART)
    assert adjust({}) == "Nothing has changed yet."
    spec = adjust({"chart:format": ["number", ""], "chart:unit": ["mm", ""]})
    assert spec["fields"] == {"total": {"format": "number", "unit": "mm"}}


def test_a_chart_is_added_changed_and_removed(adjust, tool, edit):
    edit(tool, "Sales", **TABLE)
    chart = {"type": "chart", "kind": "bar", "x": "day", "y": ["total"]}
    assert adjust({f"new chart:{key}": chart[key] for key in ("kind", "x", "y")})["root"]["children"] == [chart, TABLE]
    changed = adjust({"chart:kind": "line", "chart:bucket": "week"})
    assert changed["root"]["children"][0] == chart | {"kind": "line", "bucket": "week"}
    assert adjust({"chart:remove": "on"})["root"]["children"] == [TABLE]


def test_buttons_are_added_and_removed(adjust, tool, edit):
    edit(tool, "Sales", **TABLE)
    button = {
        "button:does": "tool",
        "button:label": "Say",
        "button:tool": "echo",
        "button:arguments": "text = {{shop}}",
    }
    assert adjust(button)["root"]["actions"] == [
        {"label": "Say", "tool": "echo", "arguments": {"text": {"field": "shop"}}}
    ]
    swap = {"remove_button": "Say", "button:does": "message", "button:label": "Ask", "button:message": "Why {{day}}?"}
    assert adjust(swap)["root"]["actions"] == [{"label": "Ask", "message": "Why {{day}}?"}]


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"table:shown": []}, "At least one column must stay"),
        ({"table:currency": ["", "12", ""]}, "currency code"),
        ({"button:does": "url", "button:label": "Open"}, "needs its url"),
        (
            {"button:does": "url", "button:label": "Open", "button:url": "https://a.test/{{shopp}}"},
            'Did you mean "shop"',
        ),
    ],
)
def test_a_mistake_is_explained_and_makes_no_version(adjust, tool, edit, changes, reason):
    edit(tool, "Sales", **TABLE)
    assert reason in adjust(changes)
    assert tool.versions.count() == 1


def test_figures_are_added_compared_and_removed(adjust, tool, edit):
    edit(tool, "Sales", type="stack", children=[{"type": "table"}])
    adjust({"new figure:kind": "metric", "new figure:field": "total"})
    bar = {"new figure:kind": "progress", "new figure:field": "total"}
    assert "out of" in adjust(bar)
    spec = adjust({"metric:comparison": "over:day", "metric:good": "down", "new figure:max": "20"} | bar)
    grid, progress, _ = spec["root"]["children"]
    assert grid["children"] == [{"type": "metric", "label": "Total", "field": "total", "over": "day", "good": "down"}]
    assert progress == {"type": "progress", "field": "total", "max": 20}
    assert adjust({}) == "Nothing has changed yet."
    grid, _ = adjust({"metric:comparison": "", "progress:remove": "on"})["root"]["children"]
    assert grid["children"] == [{"type": "metric", "label": "Total", "field": "total", "aggregate": "sum"}]
