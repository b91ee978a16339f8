"""Layouts that particular kinds of program write: shells, version control, metrics and vector stores."""

import json

import pytest

from tests.genui.runtime.readers.support import cases, contents, read

NOON = 1_775_000_000
PNG = "iVBORw0KGgo" + "A" * 80

LAYOUTS = {
    "a commit's message is not part of its date": (
        "commit 1f\nAuthor: Ada\nDate:   Monday\n\n    Warm the pot",
        [("text", "commit 1f"), {"Author": "Ada", "Date": "Monday"}, ("text", "    Warm the pot")],
    ),
    "commits": (
        "commit 1f\nAuthor: Ada\nDate: Monday\n\n    Warm\n\ncommit 2e\nAuthor: Bo\nDate: Friday\n\n    Pour\n",
        [
            [
                {"Title": "commit 1f", "Author": "Ada", "Date": "Monday", "Text": "Warm"},
                {"Title": "commit 2e", "Author": "Bo", "Date": "Friday", "Text": "Pour"},
            ]
        ],
    ),
    "two fields on a line": ("Cups: 2\nTea: green, Pot: clay", [{"Cups": 2, "Tea": "green", "Pot": "clay"}]),
    "a colon in a value": (
        "Cups: 2\nLeft: 3 (Green: 2, Black: 1)",
        [{"Cups": 2, "Left": "3 (Green: 2, Black: 1)"}],
    ),
    "one line of fields": ("Tea: green, Cups: 2", [{"Tea": "green", "Cups": 2}]),
    "fields among words": (
        "Now brewing:\nTea: green\nCups: 2\nChecked a minute ago",
        [("text", "Now brewing:"), {"Tea": "green", "Cups": 2}, ("text", "Checked a minute ago")],
    ),
    "numbered blocks of one field": (
        "1. row\ntea: green\n\n2. row\ntea: black",
        [[{"tea": "green"}, {"tea": "black"}]],
    ),
    "names with commas": ("teas, tea_pots", [["teas", "tea_pots"]]),
    "labels on lines": ("Earl Grey\nIron Goddess\nSencha", [["Earl Grey", "Iron Goddess", "Sencha"]]),
    "grep": (
        "a.py:1:x = 1\nsrc/b.py:20:y",
        [[{"File": "a.py", "Line no.": 1, "Text": "x = 1"}, {"File": "src/b.py", "Line no.": 20, "Text": "y"}]],
    ),
    "a number for each date": (
        "2026-09-01: 3\n2026-09-02: 4",
        [[{"Date": "2026-09-01", "Value": 3}, {"Date": "2026-09-02", "Value": 4}]],
    ),
    "times and values": (
        json.dumps([[NOON, 1], [NOON + 60, 2]]),
        [[{"time": NOON, "value": 1}, {"time": NOON + 60, "value": 2}]],
    ),
    "labelled series": (
        json.dumps([{"metric": {"pot": pot}, "values": [[NOON, "1"]]} for pot in "ab"]),
        [[{"time": NOON, "pot": pot, "value": "1"} for pot in "ab"]],
    ),
    "a list for each column": (
        json.dumps({"tea": ["a", "b", "c"], "cups": [0, 1, 2]}),
        [[{"tea": tea, "cups": cups} for cups, tea in enumerate("abc")]],
    ),
    "lists that are as long by chance": (
        json.dumps({"added": list("abc"), "removed": list("def")}),
        [{"added": list("abc"), "removed": list("def")}],
    ),
    "lists beside ids": (
        json.dumps({"ids": [["a", "b"]], "distances": [[1, 2]], "uris": None}),
        [{"rows": [{"ids": "a", "distances": 1}, {"ids": "b", "distances": 2}], "uris": None}],
    ),
    "an image in base 64": (PNG, [("media", None)]),
}


@pytest.mark.parametrize(**cases(LAYOUTS))
def test_layout(source, expected):
    assert contents(read(source)) == expected


def test_quoted_names_on_lines_make_a_list():
    assert contents(read('Teas:\n"Earl Grey"\n"Monk\'s Blend"')) == [("text", "Teas:"), ["Earl Grey", "Monk's Blend"]]


def test_a_long_listing_keeps_spaces_in_names():
    line = "-rw-r--r-- 1 ada staff  120 Mar  2 10:01 "
    rows = read(f"total 8\n{line}green tea.txt\n{line}pot").data
    assert [(row["Name"], row["Size"]) for row in rows] == [("green tea.txt", 120), ("pot", 120)]


@pytest.mark.parametrize(
    ("status", "text"),
    [
        ("error", "Could not reach the kettle: refused"),
        ("error", "SQL Error [42P01]: no such relation"),
        ("error", '{"object": "error", "status": 404, "message": "gone"}'),
        ("ok", "Invalid inputs are a common cause of bugs.\n\nCheck them early."),
        ("empty", "There are no teas in this shop."),
        ("empty", "Query executed successfully. No results returned."),
        ("empty", "# Results\n\nNo matches found."),
        ("empty", "Did you mean oolong?\n\n---\n\n🔎 No teas found. Try another word."),
        ("ok", "Did you mean oolong?\n\n---\n\nOolong is in stock."),
        ("ok", "There are no errors in this file."),
    ],
)
def test_failure_and_emptiness_in_other_words(status, text):
    assert read(text).status == status
