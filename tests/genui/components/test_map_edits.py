import pytest

from tests.genui.edits.orders import CHART, TABLE, TOTAL, assert_edit_gives, edit

OUTCOMES = [
    (edit("add_map", below=True), [TOTAL, CHART, TABLE, {"type": "map", "latitude": "lat", "longitude": "lon"}]),
    (
        edit("add_map", label="buyer"),
        [TOTAL, CHART, {"type": "map", "latitude": "lat", "longitude": "lon", "label": "buyer"}, TABLE],
    ),
]


@pytest.mark.parametrize(("step", "children"), OUTCOMES, ids=[step["op"] for step, _ in OUTCOMES])
def test_an_edit_changes_its_part_and_nothing_else(step, children):
    assert_edit_gives(step, children)
