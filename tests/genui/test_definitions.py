import pytest

from genui.definitions import is_read_only


def test_a_tool_that_is_marked_is_read_only():
    assert is_read_only({"annotations": {"readOnlyHint": True}})


@pytest.mark.parametrize(
    "annotations",
    [None, {}, True, "readOnlyHint", ["readOnlyHint"], *({"readOnlyHint": v} for v in (False, "true", 1))],
)
def test_any_other_tool_may_change_data(annotations):
    assert not is_read_only({"annotations": annotations})
