import pytest

from tests.genui.edits.orders import assert_edit_gives, edit, with_table

OUTCOMES = [
    (edit("add_filters", fields=["buyer"]), with_table(filters=["status", "buyer"])),
    (edit("remove_filters", fields=["status"]), with_table(filters=None)),
    (edit("set_page_size", rows=5), with_table(pageSize=5)),
]


@pytest.mark.parametrize(("step", "children"), OUTCOMES, ids=[step["op"] for step, _ in OUTCOMES])
def test_an_edit_changes_its_part_and_nothing_else(step, children):
    assert_edit_gives(step, children)
