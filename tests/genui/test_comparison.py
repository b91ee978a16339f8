import pytest

from genui.comparison import describe_changes
from genui.spec import validate_spec
from genui.spec.examples import EXAMPLES
from genui.spec.text import as_text, line_of

TABLE = {"type": "table", "columns": ["id", "city"]}
METRIC = {"type": "metric", "label": "Orders", "aggregate": "count"}


def stack(*children):
    return validate_spec({"root": {"type": "stack", "children": list(children)}})


@pytest.mark.parametrize(
    ("after", "words"),
    [
        ([METRIC, TABLE], []),
        ([TABLE, METRIC], ["Arranges the components differently."]),
        ([TABLE], ["Removes the metric “Orders”."]),
        ([METRIC, TABLE | {"columns": ["id", "total"]}], ["Shows “total” in the table.", "Hides “city” in the table."]),
        (
            [METRIC, TABLE | {"sort": {"field": "id", "order": "desc"}}],
            ["Sets the order of the table to “id” descending."],
        ),
        (
            [METRIC, TABLE | {"actions": [{"label": "Drop", "tool": "delete"}]}],
            ["Adds a button “Drop”, which calls “delete”."],
        ),
    ],
)
def test_a_change_is_put_in_words(after, words):
    assert describe_changes(stack(METRIC, TABLE), stack(*after)) == words


def test_no_difference_between_two_specs_goes_unsaid():
    specs = [validate_spec(example.spec) for example in EXAMPLES]
    assert all(bool(describe_changes(before, after)) == (before != after) for before in specs for after in specs)


@pytest.mark.parametrize(
    ("pointer", "starts"),
    [
        ("/root/children/1/columns/1", '"city"'),
        ("/root/children/0/label", '"label"'),
        ("/root/none/0", '"root"'),
        ("/", "{"),
    ],
)
def test_a_pointer_is_found_in_the_text(pointer, starts):
    text = as_text(stack(METRIC, TABLE))
    assert text.splitlines()[line_of(text, pointer) - 1].strip().startswith(starts)
