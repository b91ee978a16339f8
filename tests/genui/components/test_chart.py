import json
import re
from datetime import date, timedelta
from itertools import pairwise

import pytest
from playwright.sync_api import expect

from genui.spec import validate_spec
from tests.support.host.views import page_for

DAYS = [str(date(2026, 3, 1) + timedelta(n)) for n in range(28)]
DAILY = [{"day": day, "visits": 100 + n, "bounces": 90 - n, "share": n / 100} for n, day in enumerate(DAYS)]
SALES = [
    {"day": day, "region": region, "units": units} for day in DAYS for region, units in [("North", 1), ("South", 3)]
]


def as_result(rows):
    return {"content": [{"type": "text", "text": json.dumps(rows)}]}


class Chart:
    def __init__(self, view):
        self.view = view
        self.figure = view.frame.get_by_role("figure", name="chart")
        self.canvas = self.figure.get_by_role("application")
        self.tip = self.canvas.locator("[aria-live]")

    def labels(self):
        expect(self.canvas.locator("text").first).to_be_attached()
        return self.canvas.locator("text").all_text_contents()

    def press(self, *keys):
        self.labels()
        for key in keys:
            self.canvas.press(key)
        return " ".join(self.tip.inner_text().split())

    def path(self, style):
        return self.canvas.locator(f".chart-{style}").first.get_attribute("d")

    def spot(self, across):
        self.labels()
        box = self.canvas.bounding_box()
        return box["x"] + box["width"] * across, box["y"] + 100


@pytest.fixture
def show(host):
    views = []

    def open_chart(rows, context=None, **properties):
        spec = validate_spec({"version": 1, "root": {"type": "chart", **properties}})
        html = page_for(spec, {"name": "report", "inputSchema": {"type": "object"}}).html
        views.append(host.open(html, result=as_result(rows), context=context))
        return Chart(views[-1])

    yield open_chart
    assert [error for view in views for error in view.errors] == []


def test_the_keyboard_walks_through_the_points(show):
    chart = show(DAILY, y=["visits", "bounces"])
    expect(chart.figure).to_have_accessible_name("Line chart: Visits, bounces by day")
    assert chart.press("ArrowRight", "ArrowRight") == "Mar 2, 2026 Visits 101 Bounces 89"
    assert chart.press("End") == "Mar 28, 2026 Visits 127 Bounces 63"
    assert chart.press("Escape") == ""


def test_a_mouse_and_a_finger_inspect_the_nearest_point(show):
    chart = show(DAILY)
    chart.view.page.mouse.move(*chart.spot(0.99))
    expect(chart.tip).to_contain_text("Mar 28")
    session = chart.view.page.context.new_cdp_session(chart.view.page)
    x, y = chart.spot(0.02)
    session.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [{"x": x, "y": y}]})
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    expect(chart.tip).to_contain_text("Mar 1, 2026")


@pytest.mark.parametrize("zone", ["America/Los_Angeles", "Pacific/Kiritimati"])
@pytest.mark.parametrize("suffix", ["", "T00:00:00.000Z"])
def test_a_date_stays_the_same_day_in_every_zone(show, zone, suffix):
    chart = show([{"day": day + suffix, "n": 1} for day in DAYS], {"timeZone": zone})
    assert chart.press("Home") == "Mar 1, 2026 N 1"


def test_moments_follow_the_hosts_zone_and_locale(show):
    rows = [{"at": f"2026-03-01T{hour:02}:00:00Z", "load": 1000.5} for hour in range(12, 24)]
    chart = show(rows, {"timeZone": "Asia/Kathmandu", "locale": "de-DE"})
    assert chart.press("Home") == "01.03.2026, 17:45 Load 1.000,5"
    assert {"18:00", "2. März"} <= set(chart.labels())


def test_a_day_on_which_the_clocks_change_has_23_hours(show):
    rows = [{"at": f"2026-03-{day:02}T{hour:02}:00:00Z"} for day in (7, 8, 9) for hour in range(24)]
    chart = show(rows, {"timeZone": "America/New_York"}, aggregate="count", bucket="day")
    assert chart.press("Home", "ArrowRight", "ArrowRight") == "Mar 8, 2026 Count 23"


@pytest.mark.parametrize(
    ("aggregate", "value"), [(None, "Units 28"), ("average", "Units 2"), ("max", "Units 3"), ("count", "Count 14")]
)
def test_rows_are_gathered_by_week(show, aggregate, value):
    chart = show(SALES, x="day", y=["units"], bucket="week", **({"aggregate": aggregate} if aggregate else {}))
    assert chart.press("Home", "ArrowRight") == f"Week of Mar 2, 2026 {value}"


def test_the_user_chooses_the_period_the_grouping_and_the_groups(show):
    chart = show(SALES, kind="bar", aggregate="sum")
    chart.figure.get_by_label("Period").select_option("By week")
    chart.figure.get_by_label("Group by").select_option("By region")
    expect(chart.figure).to_have_accessible_name("Bar chart: Total units by week and region")
    assert chart.press("End") == "Week of Mar 23, 2026 North 6 South 18"
    chart.figure.get_by_role("button", name="South").click()
    assert chart.press("End") == "Week of Mar 23, 2026 North 6"


def test_a_metric_of_another_size_gets_an_axis_of_its_own(show):
    chart = show(DAILY)
    assert "0.2" not in chart.labels()
    chart.figure.get_by_role("button", name="Share").click()
    assert {"0.2", "120", "Visits", "Share"} <= set(chart.labels())
    chart.figure.get_by_role("button", name="Visits").click()
    assert chart.press("End") == "Mar 28, 2026 Share 0.27"


def test_dragging_zooms_and_reset_undoes_it(show):
    chart = show(DAILY)
    whole, mouse = chart.labels(), chart.view.page.mouse
    mouse.move(*chart.spot(0.52))
    mouse.down()
    mouse.move(*chart.spot(0.7), steps=3)
    mouse.up()
    reset = chart.figure.get_by_role("button", name="Reset zoom")
    expect(reset).to_be_visible()
    assert [label for label in chart.labels() if "Mar" in label] == [f"Mar {day}" for day in range(15, 20)]
    reset.click()
    assert chart.labels() == whole


def test_a_zoomed_chart_follows_the_inspected_point(show):
    chart = show(DAILY)
    chart.press("Home", "+", "+")
    assert "Mar 3" in chart.labels()
    assert chart.press("End").startswith("Mar 28")
    assert "Mar 3" not in chart.labels()


def test_bars_run_from_zero_in_both_directions(show):
    chart = show([{"team": "A", "margin": 300}, {"team": "B", "margin": -100}], kind="bar")
    assert chart.labels() == ["-100", "0", "100", "200", "300", "A", "B"]
    (base, up), (same_base, down) = [map(float, bar) for bar in re.findall(r" (\S+?)V(\S+?)h", chart.path("bars"))]
    assert base == same_base
    assert base - up == pytest.approx(3 * (down - base), abs=0.5)


def test_a_missing_value_or_a_long_pause_breaks_the_line(show):
    rows = [row | {"visits": None if n == 5 else 1} for n, row in enumerate(DAILY) if not 12 < n < 20]
    chart = show([*rows, {"day": None, "visits": 1}], x="day", y=["visits"])
    assert chart.path("line").count("M") == 3
    expect(chart.figure).to_contain_text("Left out: 1 row with no day.")


def test_a_donut_gathers_its_smallest_slices(show):
    chart = show([{"name": f"Shop {n}", "sales": n} for n in range(1, 11)], kind="donut")
    assert chart.labels() == ["55"]
    assert chart.press("Home") == "Shop 10 10"
    assert chart.press("End") == "All others 6"


def test_a_donut_of_negative_values_becomes_bars(show):
    chart = show([{"team": "A", "margin": 3}, {"team": "B", "margin": -1}], kind="donut")
    expect(chart.figure).to_have_accessible_name("Bar chart: Margin by team")


def test_a_scatter_keeps_rows_that_share_an_x(show):
    rows = [{"name": name, "weight": 2, "height": height} for name, height in [("Ash", 5), ("Elm", 9)]]
    chart = show(rows, kind="scatter", x="weight", y=["height"])
    assert chart.press("End") == "Elm Weight 2 Height 9"


def test_a_chart_adapts_to_changed_columns_and_gives_way_to_other_data(show):
    chart = show(DAILY, x="day", y=["visits"])
    chart.view.send("sendToolResult", as_result([{"day": day, "orders": 7} for day in DAYS]))
    expect(chart.figure).to_contain_text("This result has no visits to chart.")
    assert chart.press("Home") == "Mar 1, 2026 Orders 7"
    chart.view.send("sendToolResult", as_result([{"name": "Ash"}, {"name": "Elm"}]))
    expect(chart.view.frame.get_by_text("Elm")).to_be_visible()
    expect(chart.figure).to_have_count(0)


def test_ten_thousand_rows_make_a_short_path_that_keeps_a_spike(show):
    chart = show([{"time": 1_780_000_000 + 60 * n, "load": 50 if n == 6001 else n % 7} for n in range(10_000)])
    heights = [float(y) for y in re.findall(r" ([\d.]+)", chart.path("line"))]
    assert len(heights) < 3000
    assert heights.count(min(heights)) == 1
    assert chart.canvas.locator("*").count() < 60


def test_labels_stay_apart_when_the_frame_narrows(show):
    chart = show(DAILY)
    chart.labels()
    chart.view.page.set_viewport_size({"width": 360, "height": 900})
    chart.view.frame.wait_for_function("() => document.querySelector('.chart-picture svg').clientWidth <= 360")
    boxes = [label.bounding_box() for label in chart.canvas.get_by_text("Mar").all()]
    assert len(boxes) > 1
    assert all(left["x"] + left["width"] < right["x"] for left, right in pairwise(boxes))


@pytest.mark.parametrize("kind", ["line", "area", "bar", "scatter", "donut"])
def test_awkward_numbers_are_drawn(show, kind):
    chart = show(DAILY, kind=kind, x="day", y=["n"])
    for numbers in [[5], [0, 0], [-3, -3], [1e-320, 2e-320], [1e300, -1e300], [2**60, 2**60 + 1], ["1.5", "n/a"]]:
        rows = [{"day": day, "n": number, "spare": None} for day, number in zip(DAYS, numbers, strict=False)]
        chart.figure.evaluate("figure => figure.remove()")
        chart.view.send("sendToolResult", as_result(rows))
        assert re.match(r"Mar [12], 2026", chart.press("Home"))
        assert not re.search("NaN|Infinity", chart.figure.inner_html())
