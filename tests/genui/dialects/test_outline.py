"""What the dialects that draw on the host's side are given."""

import json

import pytest
import quickjs

from genui.dialects import ToolLink, ToolView, outline
from genui.spec import validate_spec
from genui.spec.examples import EXAMPLES
from tests.genui.runtime.readers import answers
from tests.support.host.views import SEARCH, result_of
from tests.support.modules import bundle

ORDERS = [
    {"number": "A-10", "day": "2026-03-02", "total": 1200.5, "currency": "EUR"},
    {"number": "A-9", "day": "2026-03-10", "total": 80, "currency": "EUR"},
    {"number": "A-2", "day": "2026-03-11", "total": 20, "currency": "EUR"},
]


def blocks(data, root=None, *, kind=None, tools=None, result=None, **options):
    view = ToolView(validate_spec({"root": root or {"type": "auto"}}), SEARCH, tools or {}, **options)
    return [
        each
        for each in flat(outline.outline(view, {"query": "q"}, result or result_of(data)))
        if kind in (None, each["kind"])
    ]


def flat(block):
    yield block
    inner = [*block.get("children", ()), *(tab["child"] for tab in block.get("tabs", ()))]
    for child in inner + [button for row in block.get("rows", ()) for button in row["buttons"]]:
        yield from flat(child)


def words(found):
    return [each["text"] for each in found if "text" in each]


def cells(found):
    [table] = [each for each in found if each["kind"] == "table"]
    return [table["columns"], *(row["cells"] for row in table["rows"])]


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda example: example.definition["name"])
def test_every_example_of_the_catalog_fits(example):
    found = list(flat(outline.outline(ToolView.of_example(example), {}, example.result)))
    assert not [text for text in words(found) if "does not fit" in text or "too large" in text]
    assert len(found) > 2


def test_a_table_has_the_specs_columns_formats_and_order():
    table = {
        "type": "table",
        "columns": [{"field": "number", "label": "Order"}, "day", "total"],
        "sort": {"field": "number"},
    }
    assert cells(blocks(ORDERS, table)) == [
        ["Order", "Day", "Total"],
        ["A-2", "Mar 11, 2026", "€20.00"],
        ["A-9", "Mar 10, 2026", "€80.00"],
        ["A-10", "Mar 2, 2026", "€1,200.50"],
    ]


def test_a_chart_gives_the_points_that_it_would_draw():
    chart = {"type": "chart", "x": "day", "y": ["total"], "bucket": "week"}
    assert cells(blocks(ORDERS, chart)[:4])[1:] == [
        ["Week of Mar 2, 2026", "€1,200.50"],
        ["Week of Mar 9, 2026", "€100.00"],
    ]


def test_text_formats_are_read_and_large_integers_stay_exact():
    assert cells(blocks("id,name\n9007199254740993,Ada\n2,Bo\n3,Cy"))[1] == ["9007199254740993", "Ada"]


def test_what_is_left_out_is_counted():
    found = blocks([{f"field{n}": f"{row}/{n}" for n in range(14)} for row in range(70)])
    assert (len(cells(found)), len(cells(found)[0])) == (51, 12)
    assert words(found)[1:] == ["The first 50 of 70 rows.", "Left out: 2 columns (Field12, Field13)."]


def test_a_result_that_does_not_fit_is_shown_all_the_same():
    found = blocks({"state": "idle"}, {"type": "table", "from": "/rows"})
    assert "It has nothing at “/rows”." in words(found)[1]
    assert found[-1]["pairs"] == [["State", "idle"]]


def test_what_the_spec_does_not_bind_follows_it():
    found = blocks({"rows": ORDERS, "warning": "Partial"}, {"type": "table", "from": "/rows"})
    assert (words(found)[-1], found[-1]["pairs"]) == ("Also in this result", [["Warning", "Partial"]])


def test_an_error_and_an_empty_result_say_so():
    assert words(blocks(None, result=result_of("Denied", isError=True)))[1:] == ["The tool reported an error", "Denied"]
    assert words(blocks([]))[1:] == ["No results"]


def test_custom_code_gives_way_to_its_data():
    found = blocks({"rows": ORDERS}, {"type": "custom", "from": "/rows", "html": "<b>x</b>", "script": "secret()"})
    assert len(cells(found)) == 4
    assert "secret" not in json.dumps(found)


def test_a_button_is_there_only_if_it_can_work():
    actions = [
        {"label": "Find {{number}}", "tool": "geo", "arguments": {"q": {"field": "number"}}},
        {"label": "More", "rerun": True, "arguments": {"page": 2}},
        {"label": "Not on the endpoint", "tool": "gone"},
        {"label": "No such field", "message": "Ship {{address}}"},
        {"label": "Not a web link", "url": "{{number}}"},
    ]
    found = blocks(
        ORDERS[0], {"type": "record", "actions": actions}, kind="button", tools={"geo": ToolLink("maps_geo", False)}
    )
    assert {each["label"]: each["effect"] for each in found} == {
        "Find A-10": {"tool": "maps_geo", "readOnly": False, "arguments": {"q": "A-10"}},
        "More": {"tool": "search", "readOnly": True, "arguments": {"query": "q", "page": 2}},
    }


@pytest.mark.parametrize(
    ("url", "kind"),
    [
        ("https://img.example.com/a.png", "image"),
        ("https://a.b.cdn.example/a.png", "image"),
        ("data:image/png;base64,AAAA", "image"),
        ("https://img.example.com.other.example/a.png", "button"),
        ("https://img.example.com@other.example/a.png", "button"),
        ("https://other.example\\.cdn.example/a.png", "button"),
        ("https://notcdn.example/a.png", "button"),
        ("http://img.example.com/a.png", "button"),
    ],
)
def test_a_picture_loads_only_from_an_allowed_domain(url, kind):
    allowed = ["https://img.example.com", "https://*.cdn.example"]
    assert (
        blocks({"url": url}, {"type": "image", "url": "{{url}}", "alt": "A"}, image_domains=allowed)[-1]["kind"] == kind
    )


def test_a_result_past_the_limits_gets_a_note(monkeypatch):
    monkeypatch.setattr(outline, "MEMORY_LIMIT_BYTES", 2**20)
    assert "too large" in words(blocks(ORDERS * 500))[0]


def test_numbers_are_written_as_a_browser_writes_them(page):
    values = [0, 1, -1, 0.5, 0.005, 0.00001234, 1e-9, 999.9996, 1234567.891, -0.25, 1e21, "12345678901234567890.55"]
    options = [
        {"maximumSignificantDigits": 4},
        {"maximumFractionDigits": 4},
        {"minimumFractionDigits": 2, "maximumFractionDigits": 6},
        {"style": "percent", "maximumFractionDigits": 2},
        *({"style": "currency", "currency": code} for code in ("USD", "eur", "JPY", "CHF", "KWD")),
    ]
    # The runtime asks for significant digits only of fractions.
    cases = [[value, each] for value in values for each in options if each is not options[0] or abs(float(value)) < 1]
    write = '(cases) => cases.map(([value, options]) => new {}.NumberFormat("en-US", options).format(value))'
    script, _ = bundle("outline/intl.js")
    written = f"{script}; JSON.stringify(({write.format('exported.plainIntl')})({json.dumps(cases)}))"
    assert json.loads(quickjs.Context().eval(written)) == page.evaluate(write.format("Intl"), cases)


def test_a_spec_that_does_not_fit_the_items_in_a_text_gets_the_text():
    assert words(blocks(answers.LINKS, {"type": "markdown"}))[1:] == [answers.LINKS]
