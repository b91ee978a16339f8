import base64
import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from genui import reading
from genui.reading import read_result
from tests.genui.runtime.readers.support import contents, read, text_result

BIG = 2**53 + 1
ROWS = [{"id": 1}, {"id": 2}]
IMAGE = {"type": "image", "mimeType": "image/png", "data": "AAAA"}

STATUSES = {
    "error": [
        "Error: no such table",
        "Error reading key 'a': wrong type",
        "Database error: no such column",
        "ERROR 1064 (42000): bad syntax",
        "ValueError: bad date",
        "Failed to connect to the shop",
        "Failed to connect because the shop is closed",
        "Failed to fetch the page. The server returned 503.",
        "Invalid API key. Please check your settings.",
        '{"error": {"code": 404}}',
        '{"status": "error", "message": "bad query"}',
        '{"success": false, "error": "bad query", "query": "x"}',
        '{"status": "tea_not_found", "message": "No such tea"}',
    ],
    "empty": [
        " \n",
        "[]",
        "{}",
        "No matching files found.",
        "Query returned 0 rows",
        "Found 0 teas in the shop. To add one, use the order form.",
        "Staged changes:\n",
        "Results:\n[]",
        '{"items": [], "total": 0, "has_more": false}',
        '{"data": [], "meta": {"page": 1, "total": 0}}',
        '{"issues": {"nodes": [], "pageInfo": {"hasNextPage": false, "endCursor": null}}}',
        '{"success": true, "data": {"rows": [], "count": 0}}',
        '{"columns": ["id"], "rows": []}',
        " id | name\n----+------\n(0 rows)",
    ],
    "ok": [
        "0",
        "false",
        "Error rate: 2%",
        "Error handling in Go: a guide",
        "Standard error: 0.3",
        "No errors found",
        "Found 0 tables and 3 views",
        "No tea was found in the first shop. The second had plenty of Sencha.",
        '{"id": 7, "status": "error", "message": "the job failed"}',
        "Found 0 teas in the shop. To the north, another has plenty.",
        '{"status": "no_error", "message": "All is well"}',
        '{"error": 0.02}',
        '{"error": null, "rows": [1]}',
        '{"name": "Ada", "orders": []}',
        '{"status": "healthy", "errors": []}',
        '{"count": 0}',
        '{"columns": [{"name": "id", "type": "integer"}], "foreign_keys": []}',
        '{"columns": ["id", "email"], "indexes": []}',
        '{"pages": [{"title": "Roadmap"}], "databases": []}',
        '{"approved": false, "reasons": []}',
        '{"balance": 0, "transactions": []}',
        '{"sql": "SELECT 1", "params": []}',
        '{"metadata": {"author": "Ada"}, "comments": []}',
        '{"ok": false, "message": "One check failed", "checks": [{"name": "lint"}]}',
        "Failed to Thrive is a film about a family farm. It runs 94 minutes.",
        "Failed to launch in 2019, the rocket flew two years later. It now carries cargo.",
        "Invalid ballots were counted in three districts.",
        "Forbidden Planet (1956)",
        "The study found no link between tea and sleep.",
    ],
}


@pytest.mark.parametrize(("status", "text"), [(status, text) for status in STATUSES for text in STATUSES[status]])
def test_status(status, text):
    assert read(text).status == status


def test_an_error_keeps_its_message_as_written():
    message = "Invalid input: expected a number\nHint: try 3"
    failed = read(message, isError=True)
    assert (failed.status, contents(failed)) == ("error", [("text", message)])


@pytest.mark.parametrize("key", ["result", "content"])
@pytest.mark.parametrize("texts", [[], ["id\tn\n1\t2"]])
def test_structured_content_that_wraps_text_is_read_as_text(key, texts):
    assert contents(read(*texts, structuredContent={key: "id\tn\n1\t2"})) == [[{"id": 1, "n": 2}]]


@pytest.mark.parametrize(
    ("texts", "structured", "expected"),
    [
        ([{"id": BIG}], {"id": float(BIG)}, {"id": BIG}),
        ([[{"id": BIG}]], {"rows": [{"id": float(BIG)}], "n": 1}, {"rows": [{"id": BIG}], "n": 1}),
        ([{"id": BIG}], {"id": float(BIG), "n": 1}, {"id": BIG, "n": 1}),
        ([{"id": BIG}, {"id": 2}], {"result": [{"id": float(BIG)}, {"id": 2}]}, [{"id": BIG}, {"id": 2}]),
        ([{"id": BIG}], {"result": [{"id": float(BIG)}]}, [{"id": BIG}]),
        ([BIG], {"result": float(BIG)}, BIG),
    ],
)
def test_the_text_copy_restores_what_a_host_rounded(texts, structured, expected):
    restored = read(*map(json.dumps, texts), structuredContent=structured)
    assert (contents(restored), restored.data) == ([expected], expected)


def test_a_rounded_number_with_no_copy_gets_a_note():
    assert [part["kind"] for part in read(structuredContent={"id": 1e19}).parts] == ["data", "note"]


def test_text_and_structured_content_that_differ_are_both_kept():
    both = read("Two teas.", '{"page": 1}', structuredContent={"rows": ROWS})
    assert contents(both) == [("text", "Two teas."), {"page": 1}, {"rows": ROWS}]
    assert both.data == {"rows": ROWS}


def test_a_block_for_each_item_makes_one_list():
    assert contents(read("Found 2:", *map(json.dumps, ROWS))) == [("text", "Found 2:"), ROWS]
    assert contents(read("Sencha", "Assam", "Earl Grey")) == [["Sencha", "Assam", "Earl Grey"]]
    assert contents(read("a", "[1]", structuredContent={"result": ["a", "[1]"]})) == [["a", "[1]"]]
    assert contents(read('{"a": 1}', '{"b": 2}')) == [{"a": 1}, {"b": 2}]


def test_media_links_and_resources():
    blob = base64.b64encode("é,%\n1,2".encode()).decode()
    content = [
        IMAGE,
        {"type": "resource_link", "uri": "tea://1", "name": "one", "title": "Sencha"},
        {"type": "resource", "resource": {"uri": "tea://a.csv", "mimeType": "text/csv", "blob": blob}},
        {"type": "resource", "resource": {"uri": "tea://b/c.zip", "mimeType": "application/zip", "blob": "AAAA"}},
        {"type": "hologram", "depth": 3},
    ]
    assert read_result({"content": content}).parts == [
        {"kind": "media", "mimeType": "image/png", "base64": "AAAA"},
        {"kind": "link", "uri": "tea://1", "name": "Sencha"},
        {"kind": "data", "value": [{"é": 1, "%": 2}]},
        {"kind": "link", "uri": "tea://a.csv", "mimeType": "text/csv"},
        {"kind": "media", "mimeType": "application/zip", "base64": "AAAA", "name": "c.zip"},
        {"kind": "data", "value": {"type": "hologram", "depth": 3}},
    ]


def test_structured_content_that_repeats_the_blocks_is_not_shown_twice():
    parts = read_result({"content": [IMAGE], "structuredContent": {"content": [IMAGE]}}).parts
    assert [part["kind"] for part in parts] == ["media"]


def test_a_copy_that_is_too_long_to_read_does_not_bury_the_structured_rows():
    data = {"rows": [{"id": 1}, {"id": 2}]}
    assert contents(read(json.dumps(data) + " " * 5_000_000, structuredContent=data)) == [data]


@pytest.mark.parametrize(
    ("text", "limit"),
    [("x" * 5_000_001, "5 million characters"), ("[" * 65 + "]" * 65, "64 levels"), ("[{'a': " * 50_000, "64 levels")],
    ids=["length", "json depth", "repr depth"],
)
def test_past_a_limit_there_is_a_note_and_the_start_of_the_text(text, limit):
    note, excerpt = contents(read(text))
    assert note[0] == "note"
    assert limit in note[1]
    assert excerpt == ("text", text[:20_000])


def test_data_at_the_depth_limit_is_read():
    text = "[" * 64 + "]" * 64
    assert read(text).data == json.loads(text)


def test_parts_past_the_limit_are_counted_in_a_note():
    parts = read_result({"content": [IMAGE] * 501}).parts
    assert len(parts) == 501
    assert "501 parts" in parts[0]["text"]


def test_a_caller_that_changes_a_reading_does_not_change_the_next():
    result = {"content": [], "structuredContent": {"rows": [1, 2]}}
    read_result(result).data["rows"].clear()
    assert read_result(result).data == {"rows": [1, 2]}


@pytest.mark.parametrize(("limit", "value"), [("TIME_LIMIT_SECONDS", 0.001), ("MEMORY_LIMIT_BYTES", 2**21)])
def test_the_engine_stops_at_its_limits_and_recovers(monkeypatch, limit, value):
    text = "id,name\n" + "1,Sencha\n" * 50_000
    with monkeypatch.context() as patch:
        patch.setattr(reading, limit, value)
        note, excerpt = contents(read_result(text_result(text)))
    assert (note[0], excerpt) == ("note", ("text", text[:20_000]))
    assert read("[1]").data == [1]


def test_threads_read_side_by_side():
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda n: read(f"[{BIG + n}]").data, range(200))) == [[BIG + n] for n in range(200)]
