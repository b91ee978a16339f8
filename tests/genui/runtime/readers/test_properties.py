import csv
import html
import io
import json
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from genui.reading import read_result
from tests.genui.runtime.readers.support import contents, read

pytestmark = pytest.mark.slow

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=40)

NUMBERS = st.integers(-(10**30), 10**30) | st.floats(-1e9, 1e9)
SCALARS = st.none() | st.booleans() | NUMBERS | st.text()
WORDS = st.lists(st.text("abcxyzéßЖ東京🎁", min_size=1, max_size=6), min_size=1, max_size=3).map(" ".join)
# Text formats have no types, so this text starts and ends with a letter that no number or null has.
PUNCTUATED = st.text(""" ,;|"'\t\n:-#*`[]{}<>&\\é東""", max_size=8).map("x{}z".format)
NAMES = st.lists(st.text("abcxyz_é", min_size=1, max_size=8).map("k{}".format), min_size=1, max_size=5, unique=True)


@st.composite
def tables(draw, *kinds, blanks=True):
    """Rows with an id, and columns that each hold one kind of value."""
    columns = {name: draw(st.sampled_from(kinds)) for name in draw(NAMES)}
    cells = {name: kind | st.none() if blanks else kind for name, kind in columns.items()}
    rows = draw(st.lists(st.fixed_dictionaries(cells), min_size=2, max_size=6))
    return [{"id": number} | {name: row[name] for name in columns} for number, row in enumerate(rows)]


def grid(rows):
    return [list(rows[0]), *(["" if cell is None else str(cell) for cell in row.values()] for row in rows)]


def padded(rows, separator):
    widths = [max(map(len, column)) for column in zip(*grid(rows), strict=True)]
    return [separator.join(map(str.ljust, cells, widths)) for cells in grid(rows)]


def delimited(rows, **dialect):
    csv.writer(file := io.StringIO(), **dialect).writerows(grid(rows))
    return file.getvalue()


def markdown(rows):
    header, *body = (f"| {line} |" for line in padded(rows, " | "))
    return "\n".join([header, re.sub(r"[^|]", "-", header), *body])


def box(rows):
    header, rule, *body = markdown(rows).split("\n")
    rule = rule.replace("|", "+")
    return "\n".join([rule, header, rule, *body, rule])


def psql(rows):
    header, *body = (f" {line}" for line in padded(rows, " | "))
    return "\n".join([header, re.sub(r"[^|]", "-", header).replace("|", "+"), *body, f"({len(body)} rows)"])


def html_table(rows):
    lines = ("".join(f"<td>{html.escape(cell)}</td>" for cell in cells) for cells in grid(rows))
    return "<table>" + "".join(f"<tr>{line}</tr>" for line in lines) + "</table>"


def blocks(rows):
    header, *body = grid(rows)
    return "\n\n".join("\n".join(map("{}: {}".format, header, cells)) for cells in body)


def yaml(rows):
    return "\n".join("- " + "\n  ".join(f"{key}: {json.dumps(cell)}" for key, cell in row.items()) for row in rows)


ANY, QUOTED, PLAIN = tables(SCALARS), tables(NUMBERS, PUNCTUATED), tables(NUMBERS, WORDS)
FORMATS = {
    "json": (ANY, json.dumps),
    "json in prose": (ANY, lambda rows: f"Here they are:\n{json.dumps(rows, indent=2)}\nThat is all."),
    "json in a fence": (ANY, lambda rows: f"```json\n{json.dumps(rows)}\n```"),
    "json in a wrapper": (ANY, lambda rows: f"<untrusted-1>\n{json.dumps(rows)}\n</untrusted-1>"),
    "json lines": (ANY, lambda rows: "\n".join(map(json.dumps, rows))),
    "repr": (ANY, repr),
    "grid": (ANY, lambda rows: repr([list(rows[0]), *(tuple(row.values()) for row in rows)])),
    "csv": (QUOTED, delimited),
    "csv with semicolons": (QUOTED, lambda rows: delimited(rows, delimiter=";", quoting=csv.QUOTE_ALL)),
    "tsv": (QUOTED, lambda rows: delimited(rows, delimiter="\t")),
    "html": (QUOTED, html_table),
    "markdown": (PLAIN, markdown),
    "box": (PLAIN, box),
    "psql": (PLAIN, psql),
    "aligned": (PLAIN, lambda rows: "\n".join(padded(rows, "   "))),
    "blocks": (PLAIN, blocks),
    "yaml": (tables(st.integers(), st.booleans(), PUNCTUATED), yaml),
}

FRAGMENTS = [
    *"""[]{}()"'`,;|:=-+*#<>\\/\t\n\r \0é東🎁1a""",
    *[
        "\n\n",
        "```",
        "---",
        "a: ",
        "- ",
        "  ",
        "@@ -1 +1 @@",
        "--- a\n",
        "<untrusted>",
        "</untrusted>",
        "<table>",
        "<tr>",
    ],
    *["<td>", "</table>", "08:00:00 ", "INFO ", "├── ", "|-|", "+--+", "date(", "a=1", '{"a":1}', "1,2\n", "\ud800"],
]
KEYS = [
    "content",
    "structuredContent",
    "result",
    "type",
    "text",
    "resource",
    "blob",
    "columns",
    "rows",
    "$date",
    "error",
]
JSON = st.recursive(
    SCALARS | st.sampled_from(["text", "image", "Point", "Feature"]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(KEYS), inner, max_size=3),
)


@pytest.mark.parametrize("name", FORMATS)
@seeded
@given(data=st.data())
def test_rows_survive_each_format(name, data):
    strategy, write = FORMATS[name]
    rows = data.draw(strategy)
    read_back = read(write(rows)).data
    assert read_back == rows
    assert list(read_back[0]) == list(rows[0])


@settings(seeded, max_examples=700)
@given(st.lists(st.sampled_from(FRAGMENTS), max_size=30).map("".join))
def test_no_text_makes_a_reader_throw(text):
    assert "note" not in [part["kind"] for part in read(text).parts]


@settings(seeded, max_examples=300)
@given(st.lists(st.sampled_from([*FRAGMENTS, *[" WORD "] * 12]), max_size=30).map("".join))
def test_no_word_is_dropped(text):
    if "untrusted" not in text and "<table>" not in text:
        assert ("WORD" in text) == ("WORD" in json.dumps(read(text).parts))


@settings(seeded, max_examples=200)
@given(st.fixed_dictionaries({"content": JSON, "structuredContent": JSON}))
def test_no_result_makes_a_reader_throw(result):
    assert not any("to read here" in part.get("text", "") for part in read_result(result).parts)


@pytest.mark.parametrize("fragment", FRAGMENTS, ids=ascii)
@pytest.mark.parametrize("template", ["{}x", "a: b|c,d\n{}x"])
def test_no_repeated_fragment_makes_a_reader_hang(fragment, template):
    """At this length, quadratic work would run into the engine's time limit."""
    parts = contents(read(template.format(fragment * (60_000 // len(fragment)))))
    assert "to read here" not in str(parts[0])
