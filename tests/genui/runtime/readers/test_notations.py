"""Notations that servers write to save tokens, or because their language prints data that way."""

import pytest

from tests.genui.runtime.readers.support import read

PULLS = """values[2]:
  - id: 218
    title: "Fix: checkout"
    tags[2]: bug,"a, b"
    reviewers[2]{name,approved}:
      Ada,true
      Bo,null
  - id: 217
    title: Retry
    tags[0]:
size: 2"""
REVIEWERS = [{"name": "Ada", "approved": True}, {"name": "Bo", "approved": None}]
FIRST = {"id": 218, "title": "Fix: checkout", "tags": ["bug", "a, b"], "reviewers": REVIEWERS}
BUILDS = [{"build": 7, "result": None, "code": "007"}, {"build": 6, "result": "FAILED", "code": "a,b"}]

NOTATIONS = {
    "TOON": (PULLS, {"values": [FIRST, {"id": 217, "title": "Retry", "tags": []}], "size": 2}),
    "a TOON table": ('[2]{build,result,code}:\n  7,null,"007"\n  6,FAILED,"a,b"', BUILDS),
    "YAML in warning tags": (
        "<insecure-content-1f>\nid: 1\nname: Tea\n</insecure-content-1f>",
        {"id": 1, "name": "Tea"},
    ),
    "a long text in single quotes": (
        "id: 1\nbody: '## It''s\n  late\n\n\n  - [ ] Step: one'\nstate: open",
        {"id": 1, "body": "## It's late\n\n- [ ] Step: one", "state": "open"},
    ),
    "a long text in double quotes": (
        'id: 1\nbody: "Note: one\\n two\\\n  \\ three\n  four"\nstate: open',
        {"id": 1, "body": "Note: one\n two three four", "state": "open"},
    ),
    "an indented record under an underlined title": (
        "\n      Account:\n      --------\n      Cash: $24.22\n      Currency: USD\n      ",
        {"Cash": "$24.22", "Currency": "USD"},
    ),
    "blocks between markers": (
        "<<<NEXT>>>\nJob: lint\nStatus: failed\n\n<<<NEXT>>>\nJob: test\nStatus: success",
        [{"Job": "lint", "Status": "failed"}, {"Job": "test", "Status": "success"}],
    ),
    "bullets of which one has two fields": (
        "- Type: Run\n- Moving: 50 min, Elapsed: 52 min\n- Distance: 10 km\n- Gain: 42 m",
        {"Type": "Run", "Moving": "50 min", "Elapsed": "52 min", "Distance": "10 km", "Gain": "42 m"},
    ),
}


@pytest.mark.parametrize(("text", "data"), NOTATIONS.values(), ids=NOTATIONS)
def test_the_data_is_read_whole(text, data):
    assert read(text).data == data


def test_a_toon_table_that_lacks_rows_or_cells_keeps_its_header_as_text():
    for text in ("[3]{a,b}:\n  1,2\n  3,4", "[2]{a,b}:\n  1,2\n  3"):
        assert read(text).parts[0]["text"].startswith(text.partition("\n")[0])
