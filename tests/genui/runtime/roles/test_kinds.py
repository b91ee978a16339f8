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
    "many figures": (
        things(status="ok", **{name: [1.5, 2, 3, 4] for name in ("cpu", "load", "requests", "errors")}),
        ["table"],
    ),
    "a ranking": (each(lambda n: {"id": n, "team_id": 7, "user": NAMES[n], "score": 9 - n, "rank": n + 1}), ["table"]),
    "readings with a state": (
        each(lambda n: {"sensor_id": 4, "timestamp": moment(n), "temperature": n + 0.5, "humidity": n, "status": "ok"}),
        ["chart", "table"],
    ),
    "periods with figures, which are no events": (
        each(lambda n: {"name": TITLES[n], "start_date": moment(n + 1), "end_date": moment(n), "revenue": n + 0.5}),
        ["table"],
    ),
    "things whose names repeat": (
        things(title="Run", start_date=each(moment), distance=[5, 7, 3, 9], map={"id": 1})[:3]
        + things(start_date=moment(9))[:1],
        ["items"],
    ),
    "open conversations, which are no messages": (
        each(
            lambda n: {"id": uuid(n), "state": "open", "author": NAMES[n], "body": TITLES[n], "created_at": moment(n)}
        ),
        ["items"],
    ),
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
    assert texts_of(blocks({"items": things(), "status": "failed"}))[1] == "Status: failed"


def test_lists_of_times_and_values_and_reports_with_headers_become_rows():
    def table(data):
        [found] = [block for block in blocks(data) if block["kind"] == "table"]
        return [found["columns"], found["rows"][1]["cells"]]

    series = [{"Label": "Latency", "Timestamps": each(moment), "Values": [120, 121, 124, 129]}]
    assert table({"Results": series}) == [["Time", "Value"], ["Mar 19, 2020, 09:00", "121"]]
    series = [{"scope": host, "pointlist": [[1584694800000 + 60000 * n, n] for n in range(4)]} for host in "ab"]
    assert table({"series": series}) == [["Time", "Series", "Value"], ["Mar 20, 2020, 09:01", "a", "1"]]
    rows = each(lambda n: {"dimensionValues": [{"value": TITLES[n]}], "metricValues": [{"value": str(n)}]})
    report = {"dimensionHeaders": [{"name": "page"}], "metricHeaders": [{"name": "visits"}], "rows": rows}
    assert table(report) == [["Page", "Visits"], [TITLES[1], "1"]]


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
