"""A large result is read only as far as it is drawn, and nothing is made of the part that was read."""

import base64
import copy
import json
from collections import OrderedDict

import pytest

from genui import engine
from genui.dialects import ToolLink, abridging
from tests.genui.dialects.test_outline import blocks, cells, words
from tests.support.host.views import result_of

NOTE = "This result is large, so only its start is read here. All of it is in the tool's answer."
ROWS = [{"id": 1000 + n, "name": f"Customer {n}", "total": n + 0.5} for n in range(8000)]
HEAD, LINES = "id,name,total", [",".join(map(str, row.values())) for row in ROWS]
CSV, JSON = "\n".join([HEAD, *LINES]), json.dumps(ROWS)
PROSE = "\n\n".join(f"Order {n} went out on time, and it came back within the week." for n in range(4000))
SAVE = {"save": ToolLink("save", False)}


def structured(data, *texts):
    return {"content": [{"type": "text", "text": text} for text in texts], "structuredContent": data}


def resource(**members):
    return {"content": [{"type": "resource", "resource": {"uri": "file:///a", **members}}]}


COUNTED = {
    "structured": structured({"rows": ROWS}),
    "a subclass of dict": structured(OrderedDict(rows=ROWS)),
    "text": result_of(JSON),
    "both": structured({"rows": ROWS}, json.dumps({"rows": ROWS}, indent=2)),
    "wrapped text": structured({"result": JSON}, JSON),
    "wrapped block": structured({"result": result_of(JSON)["content"]}, JSON),
    "blocks and structured": structured({"result": ROWS}, *map(json.dumps, ROWS)),
    "after a sentence": result_of(f"Found [these] rows:\n```json\n{JSON}\n```"),
    "serialized twice": result_of(json.dumps(JSON)),
    "columns": structured({key: [row[key] for row in ROWS] for key in ROWS[0]}),
    "grid": structured({"columns": list(ROWS[0]), "rows": [list(row.values()) for row in ROWS]}),
}
UNCOUNTED = {
    "blocks": {"content": [{"type": "text", "text": json.dumps(row)} for row in ROWS]},
    "csv": result_of(CSV),
    "markdown": result_of("\n".join(f"|{line.replace(',', '|')}|" for line in [HEAD, "---,---,---", *LINES])),
    "json lines": result_of("\n".join(map(json.dumps, ROWS))),
    "python": result_of(repr(ROWS)),
    "file": resource(mimeType="text/csv", blob=base64.b64encode((CSV + "\n" + CSV * 3).encode()).decode()),
}


@pytest.mark.parametrize("form", [*COUNTED, *UNCOUNTED])
def test_the_first_rows_are_drawn_once_with_the_true_count_or_none(form):
    result = (COUNTED | UNCOUNTED)[form]
    found = blocks(None, result=result)
    assert (len(cells(found)), cells(found)[50]) == (51, ["1049", "Customer 49", "49.50"])
    assert words(found)[1] == NOTE
    assert ("The first 50 of 8,000 rows." if form in COUNTED else "The first 50 rows.") in words(found)
    assert not abridging.is_heavier(abridging.abridge(result)[0], 50_000)


def test_the_result_itself_is_not_changed():
    result = structured({"rows": ROWS[:4000], "body": PROSE}, JSON)
    original = copy.deepcopy(result)
    abridging.abridge(result)
    assert result == original


def test_a_result_within_the_limit_is_read_in_full():
    root = {"type": "metric", "label": "Sum", "field": "total", "aggregate": "sum"}
    assert words(blocks(ROWS[:1000], root))[1:3] == ["Sum", "500,000.00"]


def test_json_text_keeps_its_digits_and_repeated_columns():
    row = '{"id": 9007199254740993, "id": 2, "price": 250.00, "rate": 0.12345678901234567890123}'
    assert cells(blocks(f"[{','.join([row] * 8000)}]"))[:2] == cells(blocks(f"[{row},{row}]"))[:2]


def test_csv_is_not_cut_inside_a_cell():
    text = "id,note\n" + "\n".join(f'{n},"one\ntwo\nthree\nfour"' for n in range(9000))
    assert abridging.abridge(result_of(text))[0]["content"][0]["text"].endswith('four"')


def test_a_long_text_shows_its_start():
    _, note, start = words(blocks(PROSE))
    assert (note, start[:7000]) == (NOTE, PROSE[:7000])


@pytest.mark.parametrize(
    ("node", "name"),
    [
        ({"type": "metric", "label": "Sum", "field": "total", "aggregate": "sum"}, "“Sum”"),
        ({"type": "metric", "label": "Orders", "aggregate": "count"}, "“Orders”"),
        ({"type": "metric", "label": "One", "field": "total", "where": {"field": "id", "is": 1001}}, "“One”"),
        ({"type": "sparkline", "field": "total"}, "The trend"),
        ({"type": "chart", "x": "name", "y": ["total"]}, "The chart"),
    ],
)
@pytest.mark.parametrize(("data", "source"), [({"rows": ROWS}, {"from": "/rows"}), (CSV, {})], ids=["json", "csv"])
def test_a_figure_that_needs_every_row_is_left_out(node, name, data, source):
    assert words(blocks(data, node | source))[2] == f"{name} is left out, because it needs rows that were not read."


def test_what_stands_beside_a_long_list_is_whole():
    data = {"rows": ROWS, "regions": [{"name": "North", "sales": 2}, {"name": "South", "sales": 5}], "count": 8000}
    children = [
        {"type": "metric", "label": "Count", "field": "count"},
        {"type": "metric", "label": "Sales", "from": "/regions", "field": "sales", "aggregate": "sum"},
    ]
    assert words(blocks(data, {"type": "stack", "children": children}))[2:6] == ["Count", "8,000", "Sales", "7"]


def test_rows_with_long_cells_are_all_there_to_be_sorted_and_counted():
    data = [{"rank": n, "page": PROSE} for n in range(5)]
    table = {"type": "table", "columns": ["rank"], "sort": {"field": "rank", "order": "desc"}}
    assert cells(blocks(None, table, result=structured({"result": data})))[1:] == [[str(n)] for n in (4, 3, 2, 1, 0)]


@pytest.mark.parametrize("kind", ["table", "items", "cards", "thread"])
def test_a_part_of_the_rows_is_not_sorted(kind):
    found = blocks(ROWS, {"type": kind, "sort": {"field": "total", "order": "desc"}})
    assert "These are not sorted, because not all of them were read." in words(found)
    assert "Customer 99" not in json.dumps(found)


@pytest.mark.parametrize("lowest", [0, 5000])
def test_a_filter_says_that_more_may_match_and_gives_no_count(lowest):
    found = words(blocks(ROWS, {"type": "table", "where": {"field": "total", "above": lowest}}))
    assert found[2:] == [
        "No results" if lowest else "The first 50 rows.",
        "Only the rows that were read are filtered, so more may match.",
    ]


def test_a_field_does_not_count_a_shortened_list():
    data = {"owner": "Ada", "points": [{"x": n, "y": n} for n in range(9000)]}
    [fields] = blocks(data, {"type": "record"}, kind="fields")
    assert fields["pairs"] == [["Owner", "Ada"], ["Points", "Not read in full"]]


def test_nothing_sends_a_value_that_was_cut():
    def saving(field):
        return {"label": field, "tool": "save", "arguments": {"value": {"field": field}}}

    form = {"type": "form", "label": "Save", "tool": "save", "fields": ["path", "body"]}
    children = [
        {"type": "record", "actions": [saving("path"), saving("body")]},
        form | {"values": {"path": {"field": "path"}, "body": {"field": "body"}}},
        {"type": "form", **saving("body"), "fields": ["path"]},
    ]
    found = blocks({"path": "a.txt", "body": PROSE}, {"type": "stack", "children": children}, tools=SAVE)
    assert [each["effect"]["arguments"] for each in found if each["kind"] == "button"] == [{"value": "a.txt"}]
    assert [each["values"] for each in found if each["kind"] == "call"] == [{"path": "a.txt"}]


@pytest.mark.parametrize("text", [JSON, CSV], ids=["json", "csv"])
def test_rows_keep_their_buttons(text):
    action = {"label": "Save", "tool": "save", "arguments": {"id": {"field": "id"}}}
    found = blocks(text, {"type": "table", "actions": [action]}, tools=SAVE, kind="button")
    assert [each["effect"]["arguments"]["id"] for each in found] == list(range(1000, 1050))


def test_an_image_is_drawn_whole_or_only_named():
    def image(length):
        return {"content": [{"type": "image", "mimeType": "image/png", "data": "A" * length}]}

    assert blocks(None, result=image(300_000))[-1]["url"] == "data:image/png;base64," + "A" * 300_000
    assert words(blocks(None, result=image(1_000_004)))[1:] == [NOTE, "The result also holds a file (image/png)."]


def test_a_result_whose_start_is_too_large_never_reaches_the_engine(monkeypatch):
    monkeypatch.setattr(engine, "call", pytest.fail)
    record = {f"key{n}": n for n in range(50)}
    for _ in range(2):
        record = dict.fromkeys(record, record)
    assert "too large" in words(blocks(None, result=structured(record)))[0]


def test_a_whole_list_is_not_given_the_count_of_one_that_was_cut_to_its_length():
    groups = [{"name": "Many", "rows": ROWS}, {"name": "Few", "rows": ROWS[:100]}]
    found = words(blocks(groups, {"type": "cards", "children": [{"type": "table", "from": "/rows"}]}))
    assert [line for line in found if line.startswith("The first")] == ["The first 50 rows."] * 2


POINTS = list(range(20_000))
GRID = {"columns": ["id", "points"], "rows": [[1, [{"x": n} for n in POINTS]], [2, [{"x": 1}]]]}


def test_a_list_in_a_cell_of_a_grid_is_neither_counted_nor_sent():
    action = {"label": "Save", "tool": "save", "arguments": {"points": {"field": "points"}}}
    found = blocks(GRID, {"type": "table", "from": "/rows", "actions": [action]}, tools=SAVE)
    assert [row[:2] for row in cells(found)[1:]] == [["1", "Not read in full"], ["2", "x: 1"]]
    assert [each["effect"]["arguments"] for each in found if each["kind"] == "button"] == [{"points": [{"x": 1}]}]


@pytest.mark.parametrize(
    ("data", "source"), [(GRID, "/points"), ({"rows": [{"id": n, "series": [POINTS]} for n in (1, 2)]}, "/series/0")]
)
def test_a_row_gives_no_figure_of_its_own_shortened_list(data, source):
    count = {"type": "metric", "label": "Points", "from": source, "aggregate": "count"}
    found = words(blocks(data, {"type": "cards", "from": "/rows", "title": "{{id}}", "children": [count]}))
    assert found[2:4] == ["1", "“Points” is left out, because it needs rows that were not read."]


@pytest.mark.parametrize(("key", "content"), [("data", PROSE), ("blob", "////" * 100_000)], ids=["text", "binary"])
def test_no_button_sends_a_shortened_file(key, content):
    button = {"type": "button", "label": "Save", "tool": "save", "arguments": {"content": {"field": key}}}
    result = structured({"name": "a", "mimeType": "text/plain", key: content})
    found = blocks(None, button, result=result, tools=SAVE)
    assert (NOTE in words(found), [each for each in found if each["kind"] == "button"]) == (True, [])


def test_a_text_beside_a_media_type_shows_its_start():
    found = blocks(None, result=structured({"name": "a", "mimeType": "text/plain", "data": PROSE}))
    assert "Order 9 went out on time" in json.dumps(found)
