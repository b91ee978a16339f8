import pytest

from tests.genui.edits.orders import CHART, TABLE, TOTAL, assert_edit_gives, edit

OUTCOMES = [
    (
        edit("add_metric", aggregate="max", field="amount"),
        [TOTAL, TOTAL | {"label": "Highest amount", "aggregate": "max"}, CHART, TABLE],
    ),
    (
        edit("set_metric", aggregate="average"),
        [TOTAL | {"label": "Average amount", "aggregate": "average"}, CHART, TABLE],
    ),
    (edit("set_metric", aggregate="count"), [{"type": "metric", "label": "Count", "aggregate": "count"}, CHART, TABLE]),
]


@pytest.mark.parametrize(("step", "children"), OUTCOMES, ids=[step["op"] for step, _ in OUTCOMES])
def test_an_edit_changes_its_part_and_nothing_else(step, children):
    assert_edit_gives(step, children)
