"""The standard view and the edits start from one `auto`, so what a person adjusts is what they saw."""

import pytest
from playwright.sync_api import expect

from genui.edits import context_of
from genui.edits.automatic import spell_out
from tests.support.host.views import output, result_of, show

DAYS = [{"day": f"2026-09-{n:02}", "visits": n * n} for n in range(1, 15)]
SHOPS = [{"name": name, "lat": 59.9 + n, "lng": 10.7} for n, name in enumerate(["North", "South"])]
RESULTS = {
    "readings": DAYS,
    "rows with an inner record": [{"id": f"r{n}", "fields": {"Team": team, "Size": n}} for n, team in enumerate("ab")],
    "readings in an inner record": [{"doc": day} for day in DAYS[:6]],
    "an envelope": {"rows": DAYS, "total": 14, "meta": {"source": "cache", "age": 3}},
    "a record with lists": {"name": "Oslo", "tags": ["a", "b"], "shops": SHOPS, "notes": "First line\nSecond line"},
    "a place": SHOPS[0],
    "one number": {"open_tickets": 12},
    "a hierarchy": [{"name": "src", "children": [{"name": "main.py"}]}, {"name": "docs", "children": []}],
    "names for keys": {"created_at": "timestamp", "user_id": "integer"},
}


def components_for(*samples):
    context = context_of({"name": "search"}, [result_of(sample) for sample in samples])
    return spell_out({"type": "auto"}, "", context)


def shown(host, data, root=None):
    view = show(host, data, root)
    expect(output(view)).to_have_attribute("data-state", "answered")
    view.frame.wait_for_function(
        "() => [...document.querySelectorAll('figure.chart')].every(c => c.querySelector('text'))"
    )
    assert view.errors == []
    return output(view).inner_text()


@pytest.mark.parametrize("data", RESULTS.values(), ids=list(RESULTS))
def test_the_components_that_an_edit_starts_from_show_what_auto_does(host, data):
    components = components_for(data)
    assert components[0]["type"] != "auto"
    assert shown(host, data, {"type": "stack", "children": components}) == shown(host, data)


def test_data_that_auto_rearranges_stays_with_auto():
    assert components_for({name: {"size": 1, "owner": "Ada"} for name in "abc"}) == [{"type": "auto"}]


def test_only_what_holds_for_every_sample_is_kept():
    assert components_for(DAYS, DAYS[:1]) == [{"type": "table"}]
    with_shops = {"name": "Oslo", "shops": SHOPS}
    assert [node["type"] for node in components_for(with_shops)] == ["record", "map", "table"]
    assert [node["type"] for node in components_for(with_shops, {"name": "Bergen"})] == ["record"]


def test_braces_in_a_key_are_not_read_as_a_field(host):
    text = shown(host, {"secret": "hidden", "{{secret}}": SHOPS})
    assert "{{secret}}" in text.replace("\u2060", "")
    assert text.count("hidden") == 1
