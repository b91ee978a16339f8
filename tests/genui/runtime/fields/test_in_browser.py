"""What only a page has: a time zone, a locale, filters, an export and measured text."""

import pytest
from playwright.sync_api import expect

from tests.genui.runtime.fields.support import rows
from tests.support.host.views import button, output, show

MIDNIGHTS = ["2026-03-02T00:00:00Z", "2026-03-09T00:00:00Z"]
CLIPPED_LABELS = """svg => {
  const frame = svg.getBoundingClientRect();
  const isInside = (box) => box.left >= frame.left && box.right <= frame.right && box.bottom <= frame.bottom;
  const labels = [...svg.querySelectorAll("text")];
  return labels.filter((label) => !isInside(label.getBoundingClientRect())).map((label) => label.textContent);
}"""


def names_shown(view):
    return view.frame.locator(".table-row td:nth-child(2)")


def test_a_moment_at_midnight_moves_to_the_hosts_zone_and_a_day_does_not(host):
    data = rows(starts_at=MIDNIGHTS, order_date=MIDNIGHTS, kickoff=MIDNIGHTS)
    view = show(host, data, context={"timeZone": "America/Los_Angeles"})
    expect(view.frame.locator(".table-row").first.locator("td")).to_have_text(
        ["", "Alder", "Mar 1, 2026, 4:00 PM", "Mar 2, 2026", "Mar 2, 2026, 12:00 AM UTC"]
    )


def test_a_rows_detail_shows_a_field_as_its_column_does(host):
    view = show(host, rows(due=["03/12/2025", "28/01/2026"], price=[1200, 20.25], currency=["EUR", "EUR"]))
    button(view, "Details").first.click()
    expect(view.frame.locator(".record td")).to_have_text(["Alder", "Dec 3, 2025", "€1,200.00", "EUR"])


@pytest.mark.parametrize(
    ("field", "values", "bound", "locale"),
    [
        ("size", ["15 KB", "900 MB", "1.2 GB"], "1 GB", "en-US"),
        ("size_bytes", [15_000, 900_000_000, 1_200_000_000], "1 GB", "en-US"),
        ("latency_ms", [250, 900, 2500], "2 s", "en-US"),
        ("price", ["$95.50", "$310.00", "$1,200.00"], "1000", "en-US"),
        ("price_cents_usd", [100, 200, 300], "2,5", "de-DE"),
        ("conversion_rate", [0.01, 0.02, 0.07], "7", "en-US"),
        ("due", ["03/12/2025", "28/01/2026", "15/02/2026"], "2026-02-01", "en-US"),
    ],
)
def test_a_filter_takes_a_bound_as_the_column_shows_its_values(host, field, values, bound, locale):
    view = show(host, rows(**{field: values}), {"type": "table", "filters": [field]}, context={"locale": locale})
    view.frame.locator(".table-filter input").first.fill(bound)
    expect(names_shown(view)).to_have_text(["Cedar"])


def test_a_filter_asks_about_a_bound_that_is_ambiguous(host):
    view = show(host, rows(visits=[1, 2000]), {"type": "table", "filters": ["visits"]})
    view.frame.get_by_label("Visits from").fill("1,234")
    expect(output(view)).to_contain_text("This can be read in two ways.")
    expect(names_shown(view)).to_have_count(2)


@pytest.mark.parametrize("width", [360, 720])
@pytest.mark.parametrize("font", ["sans-serif", "monospace"])
def test_no_axis_label_is_clipped(host, width, font):
    data = [{"name": f"WWWWWW MMMM WAREHOUSE {n}", "revenue": n * 10**8, "size_bytes": n * 10**9} for n in range(9)]
    context = {"styles": {"variables": {"--font-sans": font}}}
    view = show(host, data, {"type": "chart", "y": ["revenue", "size_bytes"]}, width=width, context=context)
    drawing = view.frame.locator(".chart-picture > svg")
    expect(drawing).to_contain_text("500M")
    assert drawing.evaluate(CLIPPED_LABELS) == []


def test_a_chart_gives_each_currency_its_own_axis_and_a_donut_shows_one_at_a_time(host):
    data = rows(price=[900.5, 20_000, 99.5], currency=["EUR", "JPY", "EUR"])
    view = show(host, data, {"type": "chart", "kind": "bar", "x": "name", "y": ["price"], "stacked": True})
    expect(view.frame.locator(".chart-name")).to_have_text(["Price (EUR)", "Price (JPY)"])
    view = show(host, data, {"type": "chart", "kind": "donut", "x": "name", "y": ["price"], "aggregate": "sum"})
    expect(view.frame.locator(".chart-total")).to_have_text("€1,000.00")
    expect(output(view)).to_contain_text("Shown apart: Price (JPY).")
    button(view, "Price (JPY)").click()
    expect(view.frame.locator(".chart-total")).to_have_text("¥20,000")
