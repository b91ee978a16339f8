import pytest
from playwright.sync_api import expect

from genui.edits import EditError, apply_edits
from tests.genui.components.figures import faults_of, misfit_of
from tests.genui.edits.orders import CHART, SPEC, TABLE, TOTAL, assert_edit_gives, context_for, edit
from tests.genui.runtime.fields.support import drawn, plain, rows
from tests.support.host.views import show

BAR = {"type": "progress", "field": "done"}


@pytest.mark.parametrize(
    ("data", "options", "text"),
    [
        ({"done": 7, "total": 12}, {"max": "total"}, "7 of 12 (58%)"),
        ({"done": 7, "open": 5}, {"remaining": "open"}, "7 of 12 (58%)"),
        ({"done": 15}, {"max": 12}, "15 of 12 (125%)"),
        ({"done": 999}, {"max": 1000}, "999 of 1,000 (>99%)"),
        ({"done": 1}, {"max": 1000}, "1 of 1,000 (<1%)"),
        ({"done": 3, "limit": -1}, {"max": "limit"}, "3"),
        ({"done": None, "total": 4}, {"max": "total"}, "–"),
        ({"done": 0.42}, {}, "42%"),
        ({"done": 0.5}, {"scale": "points"}, "0.5%"),
        ({"percent_complete": 42}, {"field": "percent_complete"}, "42%"),
        (0.25, {"field": None}, "25%"),
        ({"used_bytes": 2 * 10**9, "quota": 8 * 10**9}, {"field": "used_bytes", "max": "quota"}, "2 GB of 8 GB (25%)"),
        (
            {"spent_cents": 2500, "budget": 100.5, "currency": "USD"},
            {"field": "spent_cents", "max": 10000},
            "$25.00 of $100.00 (25%)",
        ),
    ],
)
def test_a_bar_says_its_share_in_the_fields_own_terms(data, options, text):
    [block] = [block for block in drawn(data, BAR | options) if block["kind"] == "fields"][:1]
    assert plain(block["pairs"][0][1]) == text
    assert faults_of(data, BAR | options) == ""


def test_a_share_is_never_guessed_or_taken_across_units():
    assert "out of" in misfit_of({"done": 42}, BAR)
    assert "out of" in faults_of({"done": 42}, BAR)
    mixed = {"used_bytes": 5000, "quota_gb": 8}
    assert "different currencies or units" in misfit_of(mixed, BAR | {"field": "used_bytes", "max": "quota_gb"})
    assert 'no field "totl"' in faults_of({"done": 1, "total": 2}, BAR | {"max": "totl"})
    assert 'no field "nam"' in faults_of(rows(done=[1, 2]), BAR | {"max": 5, "label": "{{nam}}"})


def test_each_row_has_a_named_bar_that_stops_at_its_end(host):
    bars = show(host, rows(done=[3, 15, None], total=[12, 12, 12]), BAR | {"max": "total"}).frame.get_by_role(
        "progressbar"
    )
    expect(bars).to_have_count(2)
    read = "[bar.ariaLabel, bar.ariaValueText, Math.round(bar.firstChild.offsetWidth / bar.offsetWidth * 100)]"
    assert bars.evaluate_all(f"all => all.map(bar => {read})") == [
        ["Alder", "3 of 12 (25%)", 25],
        ["Birch", "15 of 12 (125%)", 100],
    ]


def test_the_edit_needs_to_know_the_maximum():
    bar = {"type": "progress", "field": "amount", "max": 50, "label": "{{buyer}}"}
    assert_edit_gives(edit("add_progress", field="amount", max=50, titleField="buyer"), [TOTAL, CHART, bar, TABLE])
    with pytest.raises(EditError, match="out of"):
        apply_edits(SPEC, [edit("add_progress", field="amount")], context_for(rows(amount=[20, 35])))
