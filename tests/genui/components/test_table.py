from playwright.sync_api import expect

from tests.support.host import CAPABILITIES
from tests.support.host.views import button, output, show

ROWS = [
    {"name": f"Item {n}", "status": "paid" if n % 10 else "failed", "total": n + 0.5, "at": f"2026-03-{n:02}T23:00:00Z"}
    for n in range(1, 31)
]
TABLE = {"type": "table"}


def names(view):
    return view.frame.locator(".table-row > td:nth-child(2)")


def test_paging_and_sorting_by_value(host):
    view = show(host, [*ROWS, {"name": "Unpriced", "total": None}], TABLE | {"pageSize": 2})
    button(view, "Next page").click()
    expect(names(view)).to_have_text(["Item 3", "Item 4"])
    expect(output(view)).to_contain_text("3–4 of 31 rows")
    for order, first in [("ascending", ["Item 1", "Item 2"]), ("descending", ["Item 30", "Item 29"])]:
        button(view, "Total").press("Enter")
        expect(view.frame.get_by_role("columnheader", name="Total")).to_have_attribute("aria-sort", order)
        expect(names(view)).to_have_text(first)


def test_large_integers_are_shown_and_sorted_exactly(host):
    view = show(host, [{"id": 2**53 + 1}, {"id": 2**53}], TABLE | {"sort": {"field": "id"}})
    expect(names(view)).to_have_text(["9007199254740992", "9007199254740993"])


def test_search_and_filters_narrow_the_rows_together(host):
    view = show(host, ROWS, TABLE | {"filters": ["status"]}, context={"timeZone": "Asia/Tokyo"})
    view.frame.get_by_label("Status", exact=True).select_option("failed")
    expect(names(view)).to_have_text(["Item 10", "Item 20", "Item 30"])
    view.frame.get_by_label("Add a filter").select_option("Total")
    view.frame.get_by_label("Total from").fill("15")
    expect(names(view)).to_have_text(["Item 20", "Item 30"])
    view.frame.get_by_label("Add a filter").select_option("At")
    view.frame.get_by_label("At from").fill("2026-03-31")
    expect(names(view)).to_have_text(["Item 30"])
    for column in ("Status", "Total", "At"):
        button(view, f"Remove the filter on {column}").click()
    view.frame.get_by_label("Search rows").fill("ÍTEM 17.5")
    expect(names(view)).to_have_text(["Item 17"])
    expect(output(view)).to_contain_text("1 row, filtered from 30")


def test_formats_column_choice_and_row_detail(host):
    row = {
        "price": 5,
        "share": 0.25,
        "day": "2026-03-01",
        "by": {"name": "Ada"},
        "url": "https://example.com",
        "x": "extra",
    }
    columns = [{"field": "price", "currency": "EUR"}, {"field": "share", "format": "percent"}, "day", "/by/name", "url"]
    view = show(host, [row], TABLE | {"columns": columns})
    cells = view.frame.locator(".table-row > td:not(:first-child)")
    expect(cells).to_have_text(["€5.00", "25%", "Mar 1, 2026", "Ada", "https://example.com"])
    view.frame.get_by_role("link").click()
    assert view.wait_for("ui/open-link") == [{"url": "https://example.com"}]
    button(view, "Choose columns").click()
    view.frame.get_by_label("X", exact=True).check()
    view.frame.get_by_label("Price").uncheck()
    expect(cells).to_have_text(["25%", "Mar 1, 2026", "Ada", "https://example.com", "extra"])
    cells.first.click()
    expect(view.frame.get_by_role("rowheader", name="Price")).to_be_visible()


def test_export_and_copy_keep_cells_as_text(host):
    rows = [{"note": "=1+1", "n": -2}, {"note": 'a, "b"', "n": None}]
    view = show(host, rows, TABLE, capabilities=CAPABILITIES | {"downloadFile": {}})
    button(view, "Export CSV").click()
    saved = view.wait_for("ui/download-file")[0]["contents"][0]["resource"]["text"]
    assert saved == '\ufeffnote,n\r\n\'=1+1,-2\r\n"a, ""b""",'

    view = show(host, rows[:1], TABLE)
    view.frame.evaluate("() => { window.copied = []; addEventListener('copy', (e) => copied.push(e.target.value)); }")
    button(view, "Copy").click()
    button(view, "Export CSV").click()
    expect(output(view)).to_contain_text("CSV copied")
    assert view.frame.evaluate("copied") == ["note\tn\n'=1+1\t-2", "note,n\n'=1+1,-2"]


def test_actions_and_their_header_stay_in_sight_in_a_narrow_table(host):
    rows = [{f"column_{n}": "some wide words" for n in range(6)}] * 2
    view = show(host, rows, TABLE | {"actions": [{"label": "Ask", "message": "Why?"}]}, width=360)
    cell = button(view, "Ask").first.locator("xpath=ancestor::td").bounding_box()
    header = view.frame.get_by_role("columnheader", name="Actions").bounding_box()
    assert cell["x"] + cell["width"] <= 360
    assert (header["x"], header["width"]) == (cell["x"], cell["width"])
