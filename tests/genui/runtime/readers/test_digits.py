"""Numerals and dates in text mean what their writers meant."""

import random
from datetime import datetime

import pytest

from genui.reading import profile_rows
from tests.genui.runtime.readers.support import cases, read
from tests.support.modules import evaluator

COLUMNS = {
    "points beside decimal commas": ("x;price\n2.155;1,50\n980;2,25", [2155, 980]),
    "points beside amounts with a unit": ("| x | price |\n|-|-|\n| 2.155 | 1,50 € |\n| 1.020 | 2,25 € |", [2155, 1020]),
    "commas beside decimal points": ("x\tprice\n1,200\t1.5\n2,500\t2.25", [1200, 2500]),
    "commas beside decimal commas": ("x;price\n1,200;1,5\n2,500;2,25", [1.2, 2.5]),
    "points beside both marks": ("x;a;b\n2.155;1,5;1.5\n1.021;2,5;2.5", ["2.155", "1.021"]),
    "points alone between semicolons": ("n;x\na;2.155\nb;1.021", ["2.155", "1.021"]),
    "points beside hundreds between semicolons": ("n;x\na;2.155\nb;980", [2155, 980]),
    "points alone between commas": ("n,x\na,2.155\nb,1.021", [2.155, 1.021]),
    "points among words": ("x;price\n2.155;1,50\nn/a;2,25\n980;3,10", [2155, "n/a", 980]),
    "a ledger's negatives": ("n,x\na,(45.25)\nb,3.75-\nc,12.25", [-45.25, -3.75, 12.25]),
    "codes": ("n,x\na,345.10\nb,250.00\nc,401.9", ["345.10", "250.00", "401.9"]),
    "releases": ("n,x\na,3.9\nb,3.10", ["3.9", "3.10"]),
    "equally many decimals": ("n,x\na,1.50\nb,2.25", [1.5, 2.25]),
}
SPELLINGS = [
    ("n,x\na,250.00\nb,1.25", "250.00"),
    ("n;x\na;1.234,50\nb;3", "1234.50"),
    ('[{"x": 3.10}]', "3.10"),
    ('[{"x": 10.0}]', None),
    ('[{"x": 0.12345678901234567891}]', "0.12345678901234567891"),
    ('{"x": 1.50}\n{"x": 2}', "1.50"),
    ('[["n", "x"], ["a", 1.50], ["b", 2]]', "1.50"),
    ('{"n": ["a", "b", "c"], "x": [1.50, 2, 3]}', "1.50"),
]
DATES = {
    "March 2nd, 2026 at 3:04 PM": "2026-03-02T15:04Z",
    "Monday, 2 March 2026, 12:30 am": "2026-03-02T00:30Z",
    "2. März 2026": "2026-03-02T00:00Z",
    "2026/3/2 12 pm": "2026-03-02T12:00Z",
    "2026年3月2日": "2026-03-02T00:00Z",
    "02/Mar/2026:10:00:00 +0100": "2026-03-02T09:00Z",
    "Mon Mar  2 10:00:00 2026 -0500": "2026-03-02T15:00Z",
    "Marketing 2026": None,
    "30 Feb 2026": None,
    "2026-03-02 13:00 PM": None,
    "03/12/2025": None,
}


@pytest.mark.parametrize(**cases(COLUMNS))
def test_a_column_is_read_by_the_marks_of_its_whole_table(source, expected):
    assert [row["x"] for row in read(source).data] == expected


def test_lines_of_names_and_values_share_a_decimal_mark():
    assert read("Menge: 2.155\nPreis: 1,50").data == {"Menge": 2155, "Preis": "1,50"}


@pytest.mark.parametrize(("separator", "marks"), [(";", ".,"), ("\t", ",."), ("\t", ".,"), (";", "'.")])
def test_grouped_numbers_read_back_in_every_notation(separator, marks):
    draw, notation = random.Random(1).randrange, str.maketrans(",.", marks)
    for _ in range(10):
        rows = [{"count": draw(10 ** draw(1, 8)), "price": draw(10**7) / 100} for _ in range(3)]
        lines = [f"{row['count']:,}{separator}{row['price']:,.2f}".translate(notation) for row in rows]
        assert read("\n".join([f"count{separator}price", *lines])).data == rows


def test_a_number_keeps_the_digits_that_parsing_dropped():
    run = evaluator("readers/index.js", "readers/values.js")
    script = "texts => texts.map(text => spellingOf(readResult({content: [{type: 'text', text}]}).data[0], 'x'))"
    assert run(script, [text for text, _ in SPELLINGS]) == [spelling for _, spelling in SPELLINGS]


def test_dates_as_people_write_them():
    times = evaluator("readers/times.js")("texts => texts.map(toTime)", list(DATES))
    assert times == [iso and datetime.fromisoformat(iso).timestamp() * 1000 for iso in DATES.values()]


def test_seasons_and_durations_make_no_time_series():
    assert profile_rows(read('{"2009-10": 50, "2010-11": 57, "2011-12": 46}').data).series is None
    assert "time" not in read("[[1250000000, 3], [1410000000, 4], [1730000000, 1]]").data[0]
