import re
from html import escape

import pytest
from playwright.sync_api import expect

from tests.genui.runtime.readers import answers
from tests.support.host.views import QUERY, button, output, result_of, show

ROWS = [{"name": "Ada", "city": "Porto", "total": 1.25}, {"name": "Bo", "city": "Lyon", "total": 4.25}]


def metric(aggregate, field="total"):
    return {"type": "metric", "label": aggregate, "aggregate": aggregate, "field": field}


def test_auto_chooses_from_the_data(host):
    view = show(host)
    days = [{"day": f"2026-03-0{n}", "visits": n * n} for n in range(1, 6)]
    places = [{"name": "Porto", "lat": 41.1, "lon": -8.6}, {"name": "Lyon", "lat": 45.7, "lon": 4.8}]
    for data, selectors in [
        (days, ["[aria-label*=chart i]", ".table"]),
        ([{"count": 3}], [".metric"]),
        (places, ["[aria-label*=map i]", ".table"]),
        (ROWS[0], [".record"]),
        ({"next": "b", "people": ROWS}, [".facts", ".table"]),
        (["red", "green"], [".list"]),
        ({"ada": ROWS[0], "bo": ROWS[1], "cy": ROWS[0]}, [".table"]),
        ([{"name": "src", "children": [{"name": "main.py"}]}], [".tree li li"]),
    ]:
        view.send("sendToolResult", result_of(data))
        view.settle()
        for selector in selectors:
            expect(output(view).locator(selector).first).to_be_visible()
    view.send("sendToolResult", {"content": [], "structuredContent": {"only": "structured", "n": 1}})
    expect(output(view)).to_contain_text("structured")
    assert view.errors == []


def test_a_long_figure_stays_on_one_line_in_a_narrow_view(host):
    grid = {"type": "grid", "children": [metric("sum"), metric("count")]}
    view = show(host, [{"total": 139_354_812.24}], grid, width=360)
    long, short = (figure.bounding_box() for figure in (view.frame.locator("dd").nth(n) for n in (0, 1)))
    assert long["y"] == short["y"]
    assert long["height"] < 40  # The height of one line is 32.


def test_metrics_aggregate_rows(host):
    view = show(
        host, ROWS, {"type": "grid", "children": [metric(name) for name in ("sum", "average", "min", "max", "count")]}
    )
    expect(view.frame.locator("dd")).to_have_text(["5.50", "2.75", "1.25", "4.25", "2"])


@pytest.mark.parametrize(
    ("children", "reason"),
    [
        ([metric("sum", "gone"), metric("max", "gone"), {"type": "table", "from": "/rows"}], "nothing at “/rows”"),
        ([metric("sum", "gone"), {"type": "table"}], "no field “gone”"),
        ([metric("sum", "name")], "does not hold only numbers"),
        ([{"type": "table", "columns": ["a", "b"]}], "no field “a”"),
    ],
)
def test_what_does_not_fit_gives_one_note_and_the_data_once(host, children, reason):
    view = show(host, ROWS, {"type": "stack", "children": children})
    expect(view.frame.get_by_role("note")).to_contain_text(reason)
    expect(view.frame.get_by_role("cell", name="Porto")).to_have_count(1)


def test_amounts_in_different_currencies_are_not_added(host):
    view = show(host, [ROWS[0] | {"currency": "EUR"}, ROWS[1] | {"currency": "JPY"}], metric("sum"))
    expect(view.frame.get_by_role("definition")).to_have_text(["€1.25", "¥4.25"])


def test_tabs_follow_the_arrow_keys(host):
    tabs = [{"label": name, "children": [{"type": "text", "text": "{{" + name + "}}"}]} for name in ("name", "city")]
    view = show(host, ROWS[0], {"type": "tabs", "tabs": tabs})
    view.frame.get_by_role("tab", name="name").press("ArrowLeft")
    expect(view.frame.get_by_role("tab", name="city")).to_be_focused()
    expect(view.frame.get_by_role("tabpanel")).to_have_text("Porto")


def test_markdown_is_formatted_but_loads_and_runs_nothing(host):
    text = "# Title\n**bold** snake_case_name `*x*` <b>tag</b>\n\n1. one\n   - inner\n2. two\n\n"
    text += "> quote\n\n|a|b|\n|-|-|\n|1|2|\n\n"
    links = "[good](https://example.com/a_(b)) [bad](javascript:go()) ![far](https://example.com/x.png)"
    view = show(host, {"body": text + links, "id": 1}, {"type": "markdown", "from": "/body"})
    page = output(view).locator(".markdown")
    expect(page.locator("h2, strong, code, ol ul li, blockquote, td")).to_have_text(
        ["Title", "bold", "*x*", "inner", "quote", "1", "2"]
    )
    expect(page).to_contain_text("snake_case_name *x* <b>tag</b>")
    expect(page.get_by_role("link")).to_have_text(["good", "far"])
    expect(page.get_by_role("link").first).to_have_attribute("href", "https://example.com/a_(b)")
    expect(page.locator("img, em")).to_have_count(0)


def test_rich_text_keeps_its_formatting_and_its_literal_marks(host):
    literal = r"2*3*4 `a` [b](c) \_ __d__ ~~e~~ &amp; <i>"
    html = f"<p><b>{escape(literal)}</b><i>x</i>y<em>z</em>!<a href='https://example.com'>[1]</a></p>"
    html += f"<p># {escape(literal)}</p>"
    view = show(host, {"body": {"rendered": html}, "id": 1}, {"type": "markdown", "from": "/body"})
    page = output(view).locator(".markdown")
    expect(page.locator("p")).to_have_text([f"{literal}xyz![1]", f"# {literal}"])
    expect(page.locator("strong, em, a")).to_have_text([literal, "x", "z", "[1]"])


def test_rich_text_is_read_as_text_wherever_it_is_shown(host):
    document = {"type": "doc", "content": [{"type": "paragraph", "content": [{"type": "text", "text": "I can"}]}]}
    row = {"a": "It&#8217;s", "b": document, "c": "<p>One</p><p>Two</p>"}
    root = {"type": "stack", "children": [{"type": kind} for kind in ("table", "record", "tree")]}
    view = show(host, row, root)
    for component in (".table", ".record", ".tree"):
        expect(output(view).locator(component)).to_contain_text(re.compile(r"It’s.*I can.*One\s*Two", re.DOTALL))
    expect(output(view)).not_to_contain_text(re.compile("<p>|&#|paragraph"))
    output(view).locator(".tree summary").last.click()
    expect(output(view).locator(".tree")).to_contain_text(row["c"])


def test_html_is_an_article_unless_a_query_or_a_file_holds_it(host):
    html = "<h1>Tea</h1>\n<p>A &amp; B</p>"
    article = show(host, html)
    expect(output(article).locator(".markdown p")).to_have_text("A & B")
    output(article).get_by_text("Source").click()
    expect(output(article).locator("pre")).to_have_text(html)

    query = show(host, html, tool={"name": "run", "inputSchema": {"type": "object", "properties": {"sql": {}}}})
    expect(output(query).locator("pre")).to_have_text(html)
    query.send("sendToolResult", result_of([{"a": "A &amp; B"}, {"a": "<b>C</b>"}]))
    expect(output(query).locator("td[title]")).to_have_text(["A &amp; B", "<b>C</b>"])


def test_a_spec_that_does_not_fit_the_items_in_a_text_gets_the_text(host):
    view = show(host, answers.LINKS, {"type": "markdown"})
    expect(output(view).locator(".markdown li a")).to_have_text(["Brewing sencha", "Water [2026]"])
    expect(output(view).get_by_role("note")).to_have_count(0)


def test_a_bar_in_a_markdown_cell_stays_there(host):
    table = "| name | type |\n|---|---|\n| a | `int | null` |\n| b | `x \\| y` |\n| c | p|q |"
    view = show(host, {"body": table, "id": 1}, {"type": "markdown", "from": "/body"})
    expect(output(view).locator(".markdown td")).to_have_text(["a", "int | null", "b", "x | y", "c", "p|q"])


def test_markdown_keeps_columns_that_are_set_out_with_spaces(host):
    aligned = "  Tea        Cups\n  ---------- ----\n  Earl Grey  2\n  煎茶       3"
    crossed = "Tea  Cups\n---- ----\nDarjeeling 2"
    view = show(host, {"body": f"# Teas\n\n{aligned}\n\n{crossed}", "id": 1}, {"type": "markdown", "from": "/body"})
    page = output(view).locator(".markdown")
    expect(page.locator("th, td")).to_have_text(["Tea", "Cups", "Earl Grey", "2", "煎茶", "3"])
    expect(page.locator("pre")).to_have_text(crossed)


def test_a_diff_tells_changed_lines_from_file_names(host):
    patch = "--- a/q.sql\n+++ b/q.sql\n@@ -1,2 +1,2 @@\n--- old\n+++ new\n same\n"
    patch += "--- a/gone\n+++ /dev/null\n@@ -1 +0,0 @@\n-bye\n"
    view = show(host, {"patch": patch, "id": 1}, {"type": "diff", "from": "/patch"})
    expect(view.frame.locator(".diff summary .grow")).to_have_text(["q.sql", "gone"])
    expect(view.frame.locator("del")).to_have_text(["-- old", "bye"])
    expect(view.frame.locator("ins")).to_have_text(["++ new"])


def test_a_log_is_filtered_by_level_and_text(host):
    view = show(
        host, [{"level": "ERROR" if n % 5 == 0 else "INFO", "msg": f"step {n}"} for n in range(12)], {"type": "log"}
    )
    view.frame.get_by_label("Level").select_option("ERROR")
    view.frame.get_by_label("Search the log").fill("step 1")
    expect(view.frame.locator(".log .prose")).to_have_text(["step 10"])


def test_a_long_list_is_drawn_in_steps(host):
    view = show(host, [f"item {n}" for n in range(50)])
    expect(view.frame.get_by_role("listitem")).to_have_count(40)
    button(view, "Show more").click()
    expect(view.frame.get_by_role("listitem")).to_have_count(50)
    expect(button(view, "Show more")).to_have_count(0)


def test_rows_come_before_what_describes_them(host):
    view = show(host, {"meta": {"source": "cache", "region": "north"}, "rows": ROWS})
    expect(view.frame.get_by_role("cell", name="Porto")).to_be_visible()
    expect(view.frame.get_by_text("cache")).to_be_hidden()
    view.frame.get_by_text("Meta", exact=True).click()
    expect(view.frame.get_by_text("cache")).to_be_visible()


@pytest.mark.parametrize(
    ("text", "selector"),
    [
        ("--- a/x\n+++ b/x\n@@ -1 +1 @@\n-old\n+new\n", "ins"),
        ("name,cups\nAda,1\nBo,2\n", ".table"),
        ("# Plan\n\nPack **well**.", ".markdown strong"),
        ('<svg xmlns="http://www.w3.org/2000/svg" width="8" height="8"></svg>', "img"),
    ],
)
def test_text_inside_data_is_read_too(host, text, selector):
    view = show(host, {"path": "/notes", "content": text})
    expect(output(view).locator(selector)).to_be_visible()
    expect(output(view)).to_contain_text("/notes")


def test_a_list_of_cells_is_shown_as_its_sheet(host):
    grid = [["name", "city"], ["Ada", "Porto"], ["Bo", "Lyon"]]
    cells = [{"row": y, "column": x, "value": value} for y, line in enumerate(grid) for x, value in enumerate(line)]
    expect(show(host, cells).frame.get_by_role("columnheader")).to_have_text(["Details", "Name", "City"])


def test_the_members_of_a_rows_inner_record_become_columns(host):
    view = show(host, [{"name": f"row {n}", "fields": row} for n, row in enumerate(ROWS)], tool=QUERY)
    expect(view.frame.get_by_role("columnheader")).to_have_text(["Details", "Name", "fields.name", "City", "Total"])


def test_an_envelope_with_an_empty_list_says_so_and_keeps_its_facts(host):
    view = show(host, {"items": [], "mode": "recent"})
    expect(view.frame.get_by_role("status")).to_contain_text("No results")
    expect(output(view)).to_contain_text("recent")


def test_words_that_nothing_was_found_keep_their_advice_and_lose_their_rules(host):
    view = show(host, "Did you mean oolong?\n\n---\n\nNo teas found.")
    expect(view.frame.get_by_role("status")).to_contain_text("Did you mean oolong? No teas found.")


def test_a_table_with_no_rows_inside_a_field_says_so(host):
    view = show(host, {"shop": "Porto", "report": "| Tea | Cups |\n|---|---|\n"})
    expect(view.frame.get_by_role("status")).to_contain_text("No results")
    expect(output(view)).to_contain_text("Tea, Cups")


def test_an_envelope_in_an_envelope_has_one_line_of_facts_unless_names_clash(host):
    view = show(host, {"cached": True, "data": {"rows": ROWS, "count": 2}})
    expect(output(view).locator(".facts")).to_have_text(["Count2CachedYes"])
    view.send("sendToolResult", result_of({"count": 9, "data": {"rows": ROWS, "count": 2}}))
    expect(output(view).locator(".facts")).to_have_text(["Count2", "Count9"])


def test_small_nested_records_under_names_make_one_table(host):
    view = show(host, {name: {"types": [{"kind": "text"}]} for name in ("tea", "pot", "cup")})
    expect(view.frame.get_by_role("columnheader")).to_have_text(["Details", "Key", "Types"])
    expect(view.frame.get_by_role("cell", name="kind: text")).to_have_count(3)


def test_keys_that_are_names_keep_their_spelling(host):
    view = show(host, {"tea_pots": {"id": "INTEGER", "made_at": "TEXT"}, "cups": {"size_ml": "REAL", "hue": "TEXT"}})
    expect(output(view).locator("h2, th")).to_have_text(["tea_pots", "id", "made_at", "cups", "size_ml", "hue"])


def test_a_lone_row_stays_a_record_whatever_lists_it_has(host):
    view = show(host, [{"name": "Ada", "teas": list("abcdef")}])
    expect(view.frame.get_by_role("cell", name="Ada")).to_be_visible()


def test_cards_show_each_row_in_order_inside_a_folded_section(host):
    cards = {"type": "cards", "title": "{{name}}", "fields": ["city"], "sort": {"field": "total", "order": "desc"}}
    view = show(host, ROWS, {"type": "section", "title": "People", "collapsed": True, "children": [cards]})
    expect(view.frame.locator(".cards")).to_be_hidden()
    view.frame.get_by_text("People").click()
    expect(view.frame.locator(".card:visible")).to_have_text(["BoCityLyon", "AdaCityPorto"])
