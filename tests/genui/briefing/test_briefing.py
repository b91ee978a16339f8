import json
import re

import pytest

from genui.briefing.catalog import brief_catalog, entry_in_full
from genui.briefing.data import MAX_EXCERPT_LENGTH, describe_data
from genui.briefing.findings import located
from genui.edits import context_of
from genui.llm.tokens import count_tokens
from genui.redaction import Redactor
from genui.spec import validate_spec
from genui.spec.describe import component_entries
from tests.support.upstreams import text, tool


def test_the_brief_catalog_has_every_component_and_valid_examples_in_3000_tokens():
    lines = brief_catalog().splitlines()
    for entry in component_entries():
        [line] = [each for each in lines if re.match(rf"{entry.name}[(+%]", each)]
        assert all(each.name in line for each in entry.properties if each.is_required)
    assert len([validate_spec(json.loads(line)) for line in lines if line.startswith("{")]) == 2
    assert count_tokens(brief_catalog()) <= 3000


def test_an_entry_in_full_has_its_parts_and_an_example():
    assert all(piece in entry_in_full("table") for piece in ("- pageSize?: 1..200.", "## Action", '"type":"table"'))
    assert "view.callTool" in entry_in_full("custom")
    with pytest.raises(LookupError, match='Did you mean "table"'):
        entry_in_full("tabel")


def test_a_large_result_is_described_by_its_fields_and_a_short_excerpt():
    rows = [
        {
            "revenue": 10.5 * n,
            "status": "paid" if n < 8 else "failed",
            **{f"note{key}": "word " * 99 for key in range(25)},
        }
        for n in range(9)
    ]
    described = describe_data(context_of(tool("sales"), [text(json.dumps({"sales": rows}))]), Redactor())
    [place] = described["data"]
    assert (place["from"], place["holds"]) == ("/sales", "rows")
    assert any("adds up" in meaning and names == ["revenue"] for meaning, names in place["fields"].items())
    assert place["values"] == {"status": ["paid", "failed"]}
    assert described["excerpt"]["sales"][0]["note24"].startswith("word")
    assert len(json.dumps(described["excerpt"], ensure_ascii=False)) <= MAX_EXCERPT_LENGTH


def test_inner_lists_and_deep_states_are_described_and_plumbing_urls_are_not():
    rows = [
        {
            "title": f"Job {n}",
            "html_url": f"https://example.com/jobs/{n}",
            "events_url": f"https://api.example.com/jobs/{n}/events",
            "user": {"login": f"user{n}", "avatar_url": f"https://example.com/avatars/{n}"},
            "status": {"phase": "Running", "steps": [{"ready": False, "state": {"waiting": {"reason": "BackOff"}}}]},
            "lines": [{"sku": f"A-{n}", "quantity": 2}],
        }
        for n in range(4)
    ]
    described = describe_data(context_of(tool("jobs"), [text(json.dumps({"jobs": rows}))]), Redactor())
    places = {(place.get("inEachRowOf"), place["from"]): place for place in described["data"]}
    assert places[None, "/jobs"]["values"]["/status/phase"] == ["Running"]
    assert "quantity" in json.dumps(places["/jobs", "/lines"]["fields"])
    assert "/state/waiting/reason" in json.dumps(described["data"])
    assert set(re.findall(r"\w+_url", json.dumps(described))) == {"html_url"}


@pytest.mark.parametrize(
    ("message", "pointer", "rest"),
    [
        ("/root/type: There is none.", "/root/type", "There is none."),
        ('/root/detail (table), "sort": No: none.', "/root/detail", '(table), "sort": No: none.'),
        ("/fields/unit price/scale: Use points.", "/fields/unit price/scale", "Use points."),
        ("On an empty result, it fails: /a", "", "On an empty result, it fails: /a"),
    ],
)
def test_a_fault_is_split_from_its_pointer(message, pointer, rest):
    assert located([message]) == [{"pointer": pointer, "message": rest}]
