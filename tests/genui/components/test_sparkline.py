from playwright.sync_api import expect

from tests.genui.components.figures import faults_of, lines_of, misfit_of
from tests.genui.edits.orders import CHART, TABLE, TOTAL, assert_edit_gives, edit
from tests.support.host.views import show

LINE = {"type": "sparkline", "field": "revenue"}
NEWEST_FIRST = [
    {"day": f"2026-03-{day:02}", "revenue": revenue, "currency": "EUR"}
    for day, revenue in [(11, 30.5), (4, 10.5), (3, None), (2, 50.5), (1, 20.5)]
]


def test_the_latest_value_is_that_of_the_latest_date():
    assert lines_of(NEWEST_FIRST, LINE) == [
        "€30.50",
        "4 values from €20.50 to €30.50. Lowest €10.50, highest €50.50. 1 missing.",
        "Mar 1, 2026 – Mar 11, 2026",
    ]


def test_plain_numbers_take_their_unit_from_their_name():
    root = {"type": "sparkline", "from": "/latency_ms"}
    assert lines_of({"latency_ms": [250, 120, None]}, root)[0] == "120 ms"
    assert lines_of({"latency_ms": [None]}, root) == ["–"]


def test_rows_that_are_not_one_series_are_refused():
    assert "not one series" in misfit_of(NEWEST_FIRST * 2, LINE)
    assert 'one row for each "day"' in faults_of(NEWEST_FIRST * 2, LINE)
    dollars = {"day": "2026-03-12", "revenue": 9.5, "currency": "USD"}
    assert "several currencies" in misfit_of([dollars, *NEWEST_FIRST], LINE)
    assert "identifier" in faults_of([{"id": 1}, {"id": 2}], LINE | {"field": "id"})


def test_the_line_is_spaced_by_time_and_breaks_at_a_missing_value(host):
    line = show(host, NEWEST_FIRST, LINE).frame.get_by_role("img", name="4 values from €20.50 to €30.50")
    expect(line.locator("path").first).to_have_attribute("d", "M0 75L10 0M30 100L100 50")


def test_the_edit_puts_it_beside_the_metrics():
    line = {"type": "sparkline", "field": "amount"}
    assert_edit_gives(edit("add_sparkline", field="amount"), [TOTAL, line, CHART, TABLE])
