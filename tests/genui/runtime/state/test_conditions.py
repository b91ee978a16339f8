import pytest

from tests.genui.runtime.roles.support import blocks

ROWS = [
    {"name": "a", "state": "OPEN", "size": "900 MB", "due": "2026-03-01T10:00:00Z", "total": 9, "tags": ["bug"]},
    {"name": "b", "state": "closed", "size": "2 GB", "due": "2026-04-01T10:00:00Z", "total": "10", "tags": []},
    {"name": "c", "state": None, "size": None, "total": 100, "tags": ["bug", "ui"], "owner": {"name": "c"}},
]


@pytest.mark.parametrize(
    ("where", "kept"),
    [
        ({"field": "state", "is": "open"}, "a"),
        ({"field": "state", "isNot": ["closed", "open"]}, "c"),
        ({"field": "state", "is": ""}, "c"),
        ({"field": "tags", "is": "ui"}, "c"),
        ({"field": "tags", "isNot": ""}, "ac"),
        ({"field": "total", "is": 10}, "b"),
        ({"field": "total", "above": 9, "below": 100}, "b"),
        ({"field": "size", "above": "1 GB"}, "b"),
        ({"field": "size", "below": "1 GB"}, "a"),
        ({"field": "due", "below": "2026-03-15"}, "a"),
        ({"field": "/owner/name", "is": {"field": "name"}}, "c"),
        ({"field": "state", "is": {"$state": "unset"}}, "abc"),
        ([{"field": "tags", "is": "bug"}, {"field": "total", "above": 10}], "c"),
    ],
    ids=str,
)
def test_where_keeps_the_rows_that_a_person_would_expect(where, kept):
    found = blocks(ROWS, {"type": "table", "columns": ["name"], "where": where})
    [table] = [block for block in found if block["kind"] == "table"]
    assert "".join(row["cells"][0] for row in table["rows"]) == kept


def test_a_count_over_some_rows_of_one_page_says_how_many_were_loaded():
    count = {"type": "metric", "label": "Bugs", "from": "/rows", "aggregate": "count"}
    found = blocks({"rows": ROWS, "total_count": 57}, count | {"where": {"field": "tags", "is": "bug"}})
    assert "of 2 among the 3 loaded; there are more" in str(found)
