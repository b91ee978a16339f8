import pytest

from tests.genui.runtime.readers.support import cases, contents, read

TEAS = [{"id": 1, "name": "Sencha"}, {"id": 2, "name": "Earl Grey"}]
PRICES = [{"name": "Sencha", "price": 1234.5}, {"name": "Assam", "price": 3}]

TABLES = {
    "csv": ("id,name\n1,Sencha\n2,Earl Grey\n", TEAS),
    "csv from Windows": ("\ufeffsep=;\r\nid;name\r\n1;Sencha\r\n\r\n2;Earl Grey\r\n;\r\n", TEAS),
    "csv typed by hand": ("id, name\n1, Sencha\n2, Earl Grey", TEAS),
    "csv with empty columns around it": (",id,name,,\n,1,Sencha,,\n,2,Earl Grey,,", TEAS),
    "csv with decimal commas": ("name;price\nSencha;1.234,50\nAssam;3", PRICES),
    "csv with grouped digits": ('name,price\nSencha,"1,234.50"\nAssam,3', PRICES),
    "csv whose commas could be either": ("n;x\na;1,234\nb;2,500", [{"n": "a", "x": "1,234"}, {"n": "b", "x": "2,500"}]),
    "csv that never quotes": (
        "id,name\n1,Moss, Fern & Co\n2,None\n3,Oak",
        [{"id": 1, "name": "Moss, Fern & Co"}, {"id": 2, "name": "None"}, {"id": 3, "name": "Oak"}],
    ),
    "csv with a typeset minus": ("n,x\n1,−2.5", [{"n": 1, "x": -2.5}]),
    "csv with quotes and line breaks": ('id,note\n1,"a ""b"",\n\nc"', [{"id": 1, "note": 'a "b",\n\nc'}]),
    "csv with codes": (
        "zip,phone,version\n02114,+351210,1.10\n10001,+441632,1.2",
        [
            {"zip": "02114", "phone": "+351210", "version": "1.10"},
            {"zip": "10001", "phone": "+441632", "version": "1.2"},
        ],
    ),
    "csv with repeated and odd names": (
        "id,id,__proto__,\n9007199254740993,,x,y",
        [{"id": 2**53 + 1, "id (2)": None, "__proto__": "x", "Column 4": "y"}],
    ),
    "csv with years for names": ("land,2025,2026\nPeru,1,2", [{"land": "Peru", "2025": 1, "2026": 2}]),
    "csv with no header": (
        "1,a,2\n2,b,3\n3,c,4",
        [{"Column 1": n, "Column 2": letter, "Column 3": n + 1} for n, letter in enumerate("abc", 1)],
    ),
    "csv with two stray quotes": (
        'id,name\n1,"Sencha\n2,Oak\n3,Pipe 12"',
        [{"id": 1, "name": '"Sencha'}, {"id": 2, "name": "Oak"}, {"id": 3, "name": 'Pipe 12"'}],
    ),
    "csv with a quote inside quotes": (
        'id,name\n1,"5" pipe,steel"\n2,Oak\n3,Elm',
        [{"id": 1, "name": '5" pipe,steel'}, {"id": 2, "name": "Oak"}, {"id": 3, "name": "Elm"}],
    ),
    "csv with an address on two lines": (
        'id,to\n1,"4 Mill Lane\nLeeds, UK"',
        [{"id": 1, "to": "4 Mill Lane\nLeeds, UK"}],
    ),
    "markdown with a bare bar": (
        "| id | name | n |\n|---|---|---|\n| 1 | Sencha | 5 |\n| 2 | this | that | 6 |\n| 3 | a|b | 7 |",
        [
            {"id": 1, "name": "Sencha", "n": 5},
            {"id": 2, "name": "this | that", "n": 6},
            {"id": 3, "name": "a|b", "n": 7},
        ],
    ),
    "tsv": ("id\tname\n1\tSencha\n2\tEarl Grey", TEAS),
    "markdown": ("| id | name |\n|--:|:--|\n| 1 | Sencha |\n| 2 | Earl Grey |", TEAS),
    "markdown with no frame": ("id | name\n---|---\n1 | Sencha\n2 | Earl Grey", TEAS),
    "markdown with a bar and a dash": ("|a|b|\n|-|-|\n|x \\| y|-|", [{"a": "x | y", "b": "-"}]),
    "mysql": (
        "+----+-----------+\n| id | name      |\n+----+-----------+\n|  1 | Sencha    |\n"
        "|  2 | Earl Grey |\n+----+-----------+",
        TEAS,
    ),
    "psql": (" id |   name    \n----+-----------\n  1 | Sencha\n  2 | Earl Grey", TEAS),
    "psql with a bar after wide text": (" a    | b\n------+------\n 東京 | x | y", [{"a": "東京", "b": "x | y"}]),
    "unicode box": (
        "┏━━━━┳━━━━━━━━━━━┓\n┃ id ┃ name ┃\n┡━━━━╇━━━━┩\n│ 1 │ Sencha │\n│ 2 │ Earl Grey │\n└────┴────┘",
        TEAS,
    ),
    "grid with a wrapped cell": (
        "+---+---+\n| a | b |\n+===+===+\n| 1 | x |\n|   | y |\n+---+---+\n| 2 | z |\n+---+---+",
        [{"a": 1, "b": "x\ny"}, {"a": 2, "b": "z"}],
    ),
    "underlined columns": ("  id  name\n----  ---------\n   1  Sencha\n   2  Earl Grey", TEAS),
    "kubectl": (
        "NAME    READY   RESTARTS     NOMINATED NODE\nweb-1   1/1     0            <none>\n"
        "web-2   0/1     3 (2m ago)   <none>",
        [
            {"NAME": "web-1", "READY": "1/1", "RESTARTS": "0", "NOMINATED NODE": "<none>"},
            {"NAME": "web-2", "READY": "0/1", "RESTARTS": "3 (2m ago)", "NOMINATED NODE": "<none>"},
        ],
    ),
    "docker with an empty cell": (
        "CONTAINER ID   PORTS    NAMES\n4c01db0b339c            web",
        [{"CONTAINER ID": "4c01db0b339c", "PORTS": None, "NAMES": "web"}],
    ),
    "df": (
        "Disk   Size  Used Avail Mounted on\nsda1    50G   20G   30G /\ntmpfs  2.0G     0  2.0G /dev/shm",
        [
            {"Disk": "sda1", "Size": "50G", "Used": "20G", "Avail": "30G", "Mounted on": "/"},
            {"Disk": "tmpfs", "Size": "2.0G", "Used": "0", "Avail": "2.0G", "Mounted on": "/dev/shm"},
        ],
    ),
    "pandas": (
        "                   at     x       name\n0 2026-09-01 08:00:00 -1.50     Sencha\n"
        "1 2026-09-02 09:00:00   NaN  Earl Grey",
        [
            {"#": 0, "at": "2026-09-01 08:00:00", "x": -1.5, "name": "Sencha"},
            {"#": 1, "at": "2026-09-02 09:00:00", "x": None, "name": "Earl Grey"},
        ],
    ),
    "columns aligned by width on screen": (
        "CITY      N\n東京都心  1\nOslo      2",
        [{"CITY": "東京都心", "N": 1}, {"CITY": "Oslo", "N": 2}],
    ),
    "html": (
        "<table>\n<tr><th>id</th><th>name</th></tr>\n<tr><td>1</td><td><b>A</b> &amp; &#x42;</td></tr></table>",
        [{"id": 1, "name": "A & B"}],
    ),
    "blocks": ("id: 1\nname: Sencha\n\nid: 2\nname: Earl Grey", TEAS),
    "blocks between rules": ("id: 1\nname: Sencha\n---\nid: 2\nname: Earl Grey\n---\n", TEAS),
    "numbered blocks": ("1. row\nid: 1\nname: Sencha\n\n2. row\nid: 2\nname: Earl Grey", TEAS),
    "mysql vertical": ("*** 1. row ***\n  id: 1\nname: Sencha\n*** 2. row ***\n  id: 2\nname: Earl Grey", TEAS),
    "blocks with titles": (
        "1. **Sencha**\n   - **Origin:** Japan\n2. **Assam**\n   - **Origin:** India",
        [{"Title": "Sencha", "Origin": "Japan"}, {"Title": "Assam", "Origin": "India"}],
    ),
    "blocks with captions": (
        "Tonight:\nLow: 3\nSky: clear\n\n---\n\nMonday:\nLow: 5\nSky: rain",
        [{"Title": "Tonight", "Low": 3, "Sky": "clear"}, {"Title": "Monday", "Low": 5, "Sky": "rain"}],
    ),
    "blocks with long and missing values": (
        "Title: A\nText: one\n\ntwo\nURL: https://a.example\n\nTitle: B\nURL: https://b.example",
        [
            {"Title": "A", "Text": "one\n\ntwo", "URL": "https://a.example"},
            {"Title": "B", "Text": None, "URL": "https://b.example"},
        ],
    ),
    "yaml": ("- id: 1\n  name: Sencha\n- id: 2\n  name: 'Earl Grey'", TEAS),
    "logfmt": ('id=1 name=Sencha\nid=2 name="Earl Grey"', TEAS),
    "a line for each item": ("- id: 1, name: Sencha\n- id: 2, name: Earl Grey", TEAS),
}

AMONG_TEXT = {
    "csv under a title": (
        "Teas of 2026,\n,\nid,name\n1,Sencha\n2,Earl Grey\n\nExported today",
        [("text", "Teas of 2026"), TEAS, ("text", "Exported today")],
    ),
    "csv with a row of units": (
        "name,weight\n,kg\nOak,2\nElm,3",
        [[{"name": "Oak", "weight": 2}, {"name": "Elm", "weight": 3}], ("text", "weight in kg")],
    ),
    "csv under a notice": (
        "[Reading 3 lines]\n\nid,name\n1,Sencha\n2,Earl Grey",
        [("text", "[Reading 3 lines]"), TEAS],
    ),
    "csv in a fence": ("Here:\n```csv\nid,name\n1,Sencha\n2,Earl Grey\n```", [("text", "Here:"), TEAS]),
    "two tables": (
        "Teas:\nid,name\n1,Sencha\n2,Earl Grey\n\nShops:\nid,city,open\n1,Oslo,true",
        [("text", "Teas:"), TEAS, ("text", "Shops:"), [{"id": 1, "city": "Oslo", "open": True}]],
    ),
    "psql with its tally": (
        " id | name\n----+-----\n  1 | Sencha\n  2 | Earl Grey\n(2 rows)",
        [TEAS, ("text", "(2 rows)")],
    ),
    "a box with types": (
        "┌───────┬─────────┐\n│ id │ name │\n│ int32 │ varchar │\n├───────┼─────────┤\n"
        "│ 1 │ Sencha │\n│ 2 │ Earl Grey │\n"
        "├───────┴─────────┤\n│ 2 rows │\n└─────────────────┘",
        [TEAS, ("text", "2 rows"), ("text", "id int32, name varchar")],
    ),
    "polars": (
        "shape: (2, 2)\n┌─────┬─────┐\n│ id ┆ name │\n│ --- ┆ --- │\n│ i64 ┆ str │\n╞═════╪═════╡\n│ 1 ┆ Sencha │\n"
        "│ 2 ┆ Earl Grey │\n└─────┴─────┘",
        [("text", "shape: (2, 2)"), TEAS, ("text", "id i64, name str")],
    ),
    "blocks with a caption and a tally": (
        "Found:\nid: 1\nname: Sencha\n\nid: 2\nname: Earl Grey\n\nResult: 2 rows",
        [("text", "Found:"), TEAS, ("text", "Result: 2 rows")],
    ),
    "a table under a heading": (
        "## Teas\n\n| id | name |\n|---|---|\n| 1 | Sencha |\n| 2 | Earl Grey |",
        [("markdown", "## Teas"), TEAS],
    ),
}

NOT_TABLES = {
    "sentences with commas": "Hello, world\nThanks, Ada\nSee you, then",
    "an address": "12 High Street, Oxford\n4 Mill Lane, Leeds\n9 Quay Road, Cork",
    "grouped digits": "1,234,567\n2,345,678\n3,456,789",
    "a dialogue": "Ada: hello\nBo: hi\nAda: tea?\nBo: yes",
    "rows that do not fit the header": "id,name\n1,a\n2,b,c,d\n3,e",
    "a shell pipeline": "cat notes | sort\nls -l | wc -l",
    "two spaces after a full stop": "It rained.  We stayed in.\nIt cleared.  We went out.",
    "a bar that either cell could hold": "| a | b |\n|---|---|\n| xx | yy |\n| pp | qq | rr |",
    "a table with links": "| page | n |\n|---|---|\n| [home](https://a.example) | 1 |",
    "merged cells": '<table><tr><td colspan="2">a</td></tr><tr><td>b</td></tr></table>',
}


@pytest.mark.parametrize(**cases(TABLES))
def test_a_table_becomes_rows(source, expected):
    reading = read(source)
    assert contents(reading) == [expected]
    assert list(reading.data[0]) == list(expected[0])


@pytest.mark.parametrize(**cases(AMONG_TEXT))
def test_the_text_around_a_table_is_kept(source, expected):
    assert contents(read(source)) == expected


@pytest.mark.parametrize("source", NOT_TABLES.values(), ids=list(NOT_TABLES))
def test_a_doubtful_table_is_not_split_into_columns(source):
    data = read(source).data
    assert data in (source, source.split("\n"))
