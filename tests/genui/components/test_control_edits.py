import pytest

from genui.edits import EditError
from tests.genui.edits.orders import edit, stack
from tests.genui.edits.tickets import APP, OPENER, STOCK_QUERY, TABLE, TOOLS, context_for, edited

ON_SHELF = [STOCK_QUERY | {"title": shelf, "arguments": {"shelf": shelf}} for shelf in "AB"]


def test_a_control_for_the_tools_own_argument_needs_no_state():
    spec = edited(TABLE, edit("add_control", name="state"), edit("add_control", name="state", label="Show"))
    assert spec == {"version": 1, "root": stack({"type": "control", "state": "state", "label": "Show"}, TABLE)}


def test_a_querys_argument_becomes_a_state_that_starts_with_its_value():
    spec = edited(stack(*ON_SHELF), edit("add_control", name="shelf", query="query B"), context=APP)
    first, control, second = spec["root"]["children"]
    assert (spec["state"], control["state"]) == ({"shelf": "B"}, "shelf")
    assert (first, second["arguments"]) == (ON_SHELF[0], {"shelf": {"$state": "shelf"}})


def test_a_new_state_has_options_and_goes_with_its_last_use():
    keep = edit("keep_rows", field="votes", test="above", value="{{$state.least}}")
    spec = edited(TABLE, edit("add_control", name="least", options=[3, 6]), keep)
    assert spec["state"] == {"least": None}
    removed = edited(spec["root"], edit("remove", target="control"), edit("keep_all_rows"), state=spec["state"])
    assert removed == {"version": 1, "root": stack(TABLE)}


@pytest.mark.parametrize(
    ("root", "name", "context", "message"),
    [
        (stack(*ON_SHELF), "shelf", APP, "Say which query is meant"),
        (STOCK_QUERY, "shelv", APP, 'no argument or state "shelv". Did you mean "shelf"'),
        (TABLE, "state", context_for(TOOLS["list_tickets"] | {"annotations": {}}), "not marked as read-only"),
        (TABLE | {"detail": OPENER}, "number", context_for(TOOLS["list_tickets"]), "from a field, so a control cannot"),
    ],
)
def test_a_refusal_says_why(root, name, context, message):
    with pytest.raises(EditError, match=message):
        edited(root, edit("add_control", name=name), context=context)
