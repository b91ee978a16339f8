import pytest
from playwright.sync_api import expect

from tests.genui.dialects.test_outline import blocks
from tests.support.host.views import output, show

ORDER = {"order": "<b>SO-1</b>", "note": "See https://example.com/help"}
CALLOUT = {"type": "callout", "title": "{{order}} is late", "text": "{{note}}", "tone": "danger"}


def test_a_callout_fills_in_its_fields_as_text_and_names_its_tone(host):
    callout = show(host, ORDER, CALLOUT).frame.get_by_role("note", name="Danger")
    expect(callout).to_have_text("<b>SO-1</b> is lateSee https://example.com/help")
    expect(callout.get_by_role("link")).to_have_text("https://example.com/help")


def test_each_tone_has_its_own_colour_and_icon(host):
    tones = [{"type": "callout", "text": "Hello", "tone": tone} for tone in (None, "success", "warning", "danger")]
    callouts = show(host, ORDER, {"type": "stack", "children": tones}).frame.get_by_role("note")
    expect(callouts).to_have_count(4)
    for look in ("getComputedStyle(each).backgroundColor", "each.querySelector('path').getAttribute('d')"):
        assert len(set(callouts.evaluate_all(f"all => all.map(each => {look})"))) == 4


def test_a_callout_with_nothing_to_say_is_left_out(host):
    empty = {"type": "stack", "children": [{"type": "callout", "text": "{{warning}}"}, {"type": "record"}]}
    view = show(host, ORDER, empty)
    expect(output(view)).to_contain_text("SO-1")
    expect(view.frame.get_by_role("note")).to_have_count(0)
    assert blocks(ORDER, empty, kind="card") == []


@pytest.mark.parametrize(("title", "label"), [("{{order}} is late", "<b>SO-1</b> is late"), (None, "Danger")])
def test_its_outline_is_a_card_with_a_badge(title, label):
    [card] = blocks(ORDER, CALLOUT | {"title": title}, kind="card")
    assert card["children"] == [
        {"kind": "badge", "text": label, "tone": "danger"},
        {"kind": "text", "text": ORDER["note"]},
    ]
