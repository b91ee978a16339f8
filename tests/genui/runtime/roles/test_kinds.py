"""What rows are taken to be, and so which components `auto` chooses."""

import pytest

from genui.designer import design
from genui.field_notes import field_notes
from genui.reading import auto_components
from tests.genui.runtime.roles.support import NAMES, TITLES, blocks, each, moment, texts_of, things, uuid
from tests.support.host.views import result_of

ISSUES = things(number=[4, 3, 2, 1], state="open", comments=[9, 4, 2, 0], created_at=each(moment))
KINDS = {
    "things, whose figures are not charted": (ISSUES, ["items"]),
    "a few plain columns": (each(lambda n: {"id": n, "name": NAMES[n], "status": "paid"}), ["table"]),
    "messages": (
        each(lambda n: {"user": f"U0{n}4BE7LH2X", "text": TITLES[n], "ts": f"158469480{n}.000200"}),
        ["thread"],
    ),
    "replies to one mail": (
        each(lambda n: {"from": NAMES[n], "subject": "Re: " * n + "Quote", "date": moment(n), "body": TITLES[n]}),
        ["thread"],
    ),
    "events": (things(start=each(lambda n: {"dateTime": moment(n)}), end={"date": "2020-03-21"}), ["agenda"]),
    "jobs, which also have a start and an end": (things(start=moment(1), end=moment(0), status="failed"), ["items"]),
    "readings": (each(lambda n: {"time": moment(n), "request_id": uuid(n), "visits": n * n}), ["chart", "table"]),
    "places": (things(latitude=[59.9, 60.4, 63.4, 69.6], longitude=10.7), ["map", "items"]),
}


def tool(name, description="", **arguments):
    return {"name": name, "description": description, "inputSchema": {"type": "object", "properties": arguments}}


@pytest.mark.parametrize(("rows", "expected"), KINDS.values(), ids=list(KINDS))
def test_rows_get_the_components_of_their_kind(rows, expected):
    assert [node["type"] for node in auto_components([rows])] == expected


@pytest.mark.parametrize(
    ("definition", "is_query"),
    [
        (tool("run", sql={}), True),
        (tool("read_query", "Runs a SELECT on the database.", query={}), True),
        (tool("get_values", spreadsheetId={}, range={}), True),
        (tool("read_file", path={}), True),
        (tool("search_issues", "Searches with JQL.", jql={}), False),
        (tool("web_search", "Select the best pages.", query={}), False),
        (tool("git_log", repo_path={}), False),
    ],
)
def test_a_query_is_known_by_its_definition_and_keeps_every_column(definition, is_query):
    *_, shown = auto_components([ISSUES], field_notes(definition))
    assert (shown["type"] == "table" and "columns" not in shown) == is_query


def test_things_that_a_query_returns_get_no_chart_either():
    assert auto_components([ISSUES], field_notes(tool("run", sql={}))) == [{"type": "table"}]


def test_the_designer_adds_no_totals_to_things():
    payments = things(amount=[9.5, 20, 7, 1], currency="EUR", status="failed")
    assert design(tool("list_payments"), [result_of({"data": payments, "has_more": True})]) is None


def test_an_envelope_shows_its_warnings_and_sums_but_not_its_paging():
    envelope = {"items": things(), "warning": "Two shards failed", "balance": 12.5, "offset": 0, "state": "active"}
    texts = texts_of(blocks(envelope))
    assert texts[1:4] == ["Warning: Two shards failed", "Balance: 12.50", "Printer jams"]
    assert "State: active" not in texts


def test_files_with_patches_are_a_diff_and_lines_with_levels_a_log():
    files = each(lambda n: {"sha": uuid(n), "filename": f"{n}.py", "status": "added", "patch": "@@ -0,0 +1 @@\n+pass"})
    assert "0.py (added)" in texts_of(blocks(files))[1]
    lines = each(lambda n: {"level": "error", "ts": 1584694800 + n, "msg": TITLES[n], "trace_id": uuid(n)})
    [table] = [block for block in blocks(lines) if block["kind"] == "table"]
    assert table["rows"][0]["cells"] == ["09:00:00", "error", "Printer jams"]


def test_samples_of_a_metric_take_its_name_and_unit():
    series = [
        {
            "metric": {"__name__": "heap_bytes", "job": "web"},
            "values": [[1584694800 + 60 * n, "610000000"] for n in range(4)],
        }
    ]
    [table] = [block for block in blocks({"resultType": "matrix", "result": series}) if block["kind"] == "table"]
    assert (table["columns"], table["rows"][0]["cells"][1].split()) == (["Time", "heap_bytes"], ["610", "MB"])
