import pytest

from genui.edits import EditError
from genui.spec.tree import objects_in
from tests.genui.edits.orders import edit, stack
from tests.genui.edits.tickets import APP, OPENER, STOCK_QUERY, TABLE, TAKES_ROW, edited

OPEN = edit("open_rows_with", tool="get_ticket", arguments=TAKES_ROW)
LIST_COMMENTS = edit("open_rows_with", tool="list_comments", arguments=TAKES_ROW)
COMMENTS = OPENER | {"tool": "list_comments", "title": "Comments"}


def test_the_first_query_of_an_app_takes_the_place_of_auto_and_can_be_edited_at_once():
    steps = [edit("add_query", tool="count_stock", title="Stock"), edit("hide_columns", fields=["shelf"])]
    query = edited({"type": "auto"}, *steps, context=APP)["root"]
    assert (query["title"], query["more"]) == ("Stock", {"argument": "page", "step": 1})
    assert [each["columns"] for each in objects_in(query) if each.get("type") == "table"] == [["part", "count"]]


def test_the_whole_thing_replaces_the_row_and_a_part_of_it_goes_below():
    assert edited(TABLE, LIST_COMMENTS)["root"]["detail"] == stack({"type": "record"}, COMMENTS)
    assert edited(TABLE, LIST_COMMENTS, OPEN, OPEN)["root"]["detail"] == stack(OPENER, COMMENTS)


def test_removing_the_query_gives_the_row_back():
    assert edited(TABLE | {"detail": OPENER}, edit("remove", target="query"))["root"] == TABLE


def test_an_argument_is_changed_and_left_out():
    query = edited(STOCK_QUERY, edit("set_argument", query="query", name="page", value="2"), context=APP)["root"]
    assert query["arguments"] == {"page": 2}
    assert edited(query, edit("set_argument", query="query", name="page"), context=APP)["root"] == STOCK_QUERY


@pytest.mark.parametrize(
    ("step", "message"),
    [
        (OPEN | {"tool": "close_ticket"}, "close_ticket is not marked as read-only, so it cannot run by itself"),
        (OPEN | {"arguments": [{"name": "number", "value": 2}]}, "Every row would show the same"),
        (OPEN | {"arguments": [{"name": "number", "value": "{{iid}}"}]}, 'There is no field "iid"'),
        (edit("add_query", tool="get_ticket"), 'get_ticket needs a value for "number"'),
        (edit("add_query", tool="get_tickets"), 'no tool "get_tickets". Did you mean "get_ticket"'),
        (edit("set_argument", query="query", name="number"), 'get_ticket needs a value for "number"'),
        (
            edit("add_query", tool="list_tickets", arguments=[{"name": "state", "value": "done"}]),
            '"state" cannot be "done". Choose from: open, closed',
        ),
    ],
)
def test_a_refusal_says_why(step, message):
    with pytest.raises(EditError, match=message):
        edited(TABLE | {"detail": OPENER}, step)
