import pytest
from playwright.sync_api import expect

from genui.edits import apply_edits
from genui.spec import SpecError, validate_spec
from tests.genui.components.figures import faults_of, lines_of
from tests.genui.edits.orders import CHART, ROWS, SPEC, TABLE, assert_edit_gives, context_for, edit
from tests.support.host.views import show

METRIC = {"type": "metric", "label": "Figure"}
NOT_COMPARED = "Not compared, as the currency or unit differs"


@pytest.mark.parametrize(
    ("data", "options", "lines"),
    [
        ({"users": 110, "before": 100}, {}, ["110", "+10 (+10%)", "up from 100 (Before)"]),
        ({"users": 90, "before": 100}, {"good": "up"}, ["90", "−10 (−10%)", "Worse, down from 100 (Before)"]),
        ({"users": 5, "before": 5}, {"good": "up"}, ["5", "Unchanged from 5 (Before)"]),
        ({"users": 5, "before": 0}, {}, ["5", "+5", "up from 0 (Before)"]),
        ({"profit": 5, "before": -10}, {}, ["5", "+15", "up from -10 (Before)"]),
        ({"users": 5, "before": None}, {}, ["5", "No value to compare with (Before)"]),
        ({"users": 100001, "before": 100000}, {}, ["100,001", "+1 (+0.001%)", "up from 100,000 (Before)"]),
        (
            {"conversion_rate": 0.125, "before": 0.1, "currency": "EUR"},
            {},
            ["12.5%", "+2.5 points", "up from 10% (Before)"],
        ),
        ({"temp": 20, "before": 10}, {"unit": "°C"}, ["20 °C", "+10 °C", "up from 10 °C (Before)"]),
        (
            {"amount": 4200, "before": 4000, "currency": "USD"},
            {"format": "money", "scale": "minor"},
            ["$42.00", "+$2.00 (+5%)", "up from $40.00 (Before)"],
        ),
        ({"cost_usd": 4.5, "cost_eur": 4.25}, {}, ["$4.50", f"{NOT_COMPARED} (Cost EUR)"]),
        (
            {"price": 4.5, "before": 4.25, "price_currency": "USD", "before_currency": "EUR"},
            {},
            ["$4.50", f"{NOT_COMPARED} (Before)"],
        ),
        ({"took_ms": 500, "before_seconds": 2}, {}, ["500 ms", f"{NOT_COMPARED} (Before)"]),
    ],
)
def test_a_change_from_another_field(data, options, lines):
    field, against, *_ = data
    assert lines_of(data, METRIC | {"field": field, "against": against} | options) == lines


def test_a_series_is_compared_with_its_previous_value_in_time():
    days = [{"day": f"2026-03-0{day}", "errors": errors} for day, errors in [(4, None), (3, 6), (1, 99), (2, 8)]]
    root = METRIC | {"field": "errors", "over": "day", "good": "down"}
    assert lines_of(days, root) == ["6", "−2 (−25%)", "Better, down from 8 (Mar 2, 2026)", "As of Mar 3, 2026"]
    assert 'one row for each "day"' in faults_of(days * 2, root)
    priced = [{"year": 2024, "price": 5.5, "currency": "EUR"}, {"year": 2025, "price": 6.5, "currency": "USD"}]
    assert lines_of(priced, METRIC | {"field": "price", "over": "year"})[1] == f"{NOT_COMPARED} (2024)"


def test_totals_are_compared_within_each_currency():
    sales = [("EUR", 10.5, 5.5), ("EUR", None, 1.5), ("USD", 1.5, 3.0)]
    data = [{"currency": currency, "revenue": now, "last_year": before} for currency, now, before in sales]
    assert lines_of(data, METRIC | {"field": "revenue", "aggregate": "sum", "against": "last_year"}) == [
        *("€10.50", "+€3.50 (+50%)", "up from €7.00 (Last year)"),
        *("$1.50", "−$1.50 (−50%)", "down from $3.00 (Last year)"),
    ]


@pytest.mark.parametrize(
    "options", [{"good": "up"}, {"over": "day", "aggregate": "sum"}, {"against": "before", "aggregate": "count"}]
)
def test_a_change_without_two_values_is_not_valid(options):
    with pytest.raises(SpecError, match=next(iter(options))):
        validate_spec({"root": METRIC | {"field": "users"} | options})


def test_only_a_spec_makes_a_change_good_or_bad(host):
    metrics = [METRIC | {"field": "users", "against": "before", "good": good} for good in (None, "up", "down")]
    changes = show(host, {"users": 110, "before": 100}, {"type": "grid", "children": metrics}).frame.locator("dd b")
    expect(changes).to_have_text(["+10 (+10%)"] * 3)
    assert len(set(changes.evaluate_all("all => all.map(each => getComputedStyle(each).color)"))) == 3


def test_the_edits_show_and_remove_a_change():
    latest = {"type": "metric", "label": "Amount", "field": "amount", "over": "day", "good": "up"}
    assert_edit_gives(edit("show_change", good="up"), [latest, CHART, TABLE])
    undone = apply_edits(SPEC, [edit("show_change", good="up"), edit("remove_change")], context_for(ROWS))
    assert undone["root"]["children"][0] == {
        "type": "metric",
        "label": "Total amount",
        "field": "amount",
        "aggregate": "sum",
    }
