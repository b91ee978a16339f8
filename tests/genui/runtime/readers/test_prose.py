import pytest

from tests.genui.runtime.readers.support import cases, contents, read

DIFF = "--- a/tea.md\n+++ b/tea.md\n@@ -1,3 +1,3 @@\n # Tea\n\n-| a | b |\n+| a | c |"
MANUAL = (
    "# Brewing\n\nWarm the pot first, then measure the leaves, and pour the water when it has cooled a little.\n\n"
    "| Tea | Minutes |\n|---|---|\n| Sencha | 2 |\n\n## Settings\n\nThe kettle reads its settings from a file:\n\n"
    '```json\n{"heat": 80}\n```\n\nName: any\nHeat: in degrees'
)

WHOLE = {
    "a sentence": ("text", "Saved [draft] as {name} (twice)."),
    "one name and value": ("text", "Echo: hello"),
    "a greeting": ("text", "Hello, world"),
    "sentences on lines": ("text", "The pot is warm.\nThe leaves are in.\nPour now."),
    "speech on lines": ("text", '"Is it hot?"\n"Not yet."'),
    "two remarks": ("text", "Done.\nNote: it is hot\nTip: wait\nThat is all."),
    "one bullet under a caption": ("markdown", "Found 1 tea:\n- green"),
    "a number": ("text", "007"),
    "a footnote": ("text", "As shown before:\n[1]"),
    "globs and dunders": ("text", "Matched **/*.py and **/__init__.py in 2 places"),
    "bullets": ("markdown", "- green\n- black"),
    "a document keeps its tables and examples": ("markdown", MANUAL),
    "a diff": ("diff", DIFF),
    "python": ("code", "# Rates\nVAT = 0.2\n\ndef gross(net):\n    return net * (1 + VAT)"),
    "javascript": ("code", 'const teas = [\n{"id": 1}\n];\nexport default teas;'),
    "yaml with comments": ("code", "# Kettle\nheat:\n  low: 70\n  high: 100"),
    "xml": ("code", "<tea>\n  <name>Sencha</name>\n</tea>"),
}

LOGS = {
    "times and levels": (
        '2026-09-01T08:00:00Z INFO  [shop] open\n2026-09-01T08:00:01Z ERROR boom {"a": 1}\n  at pour (pot.js:1)',
        [
            {"time": "2026-09-01T08:00:00Z", "level": "INFO", "message": "[shop] open"},
            {"time": "2026-09-01T08:00:01Z", "level": "ERROR", "message": 'boom {"a": 1}\n  at pour (pot.js:1)'},
        ],
    ),
    "a name before the level": (
        "2026-09-01 08:00:00,120 - shop - WARNING - low\nSep  1 08:00:01 host cron: ran",
        [
            {"time": "2026-09-01 08:00:00,120", "level": "WARNING", "message": "shop - WARNING - low"},
            {"time": "Sep  1 08:00:01", "message": "host cron: ran"},
        ],
    ),
    "levels in colour": (
        "\x1b[31mERROR\x1b[0m: boom\n[info] again",
        [{"level": "ERROR", "message": "boom"}, {"level": "info", "message": "again"}],
    ),
}


@pytest.mark.parametrize(("kind", "source"), WHOLE.values(), ids=list(WHOLE))
def test_text_that_is_not_data_stays_whole(kind, source):
    assert contents(read(source)) == [(kind, source)]


@pytest.mark.parametrize(**cases(LOGS))
def test_a_log_becomes_entries(source, expected):
    reading = read(source)
    assert (reading.status, reading.parts) == ("ok", [{"kind": "log", "entries": expected}])


def test_a_diff_ends_with_its_last_hunk():
    assert contents(read(f"Changes:\n{DIFF}\n\n- one\n- two")) == [
        ("text", "Changes:"),
        ("diff", DIFF),
        ("markdown", "- one\n- two"),
    ]


def test_a_fence_names_its_language():
    assert read("```sql\nselect 1\n```").parts == [{"kind": "code", "text": "select 1", "language": "sql"}]


def test_a_small_table_under_a_lone_title_is_data_but_one_in_a_section_is_not():
    body = "Some words about the figures below. " * 5 + "\n\n| a | b |\n|---|---|\n| 1 | 2 |"
    assert [part["kind"] for part in read(f"# Report\n\n{body}").parts] == ["markdown", "data"]
    assert [part["kind"] for part in read(f"# Report\n\n## Figures\n\n{body}").parts] == ["markdown"]
