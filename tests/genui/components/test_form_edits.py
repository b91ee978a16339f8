import pytest

from genui.edits import EditError
from tests.genui.edits.orders import edit, stack
from tests.genui.edits.tickets import OF_ROW, TABLE, TAKES_ROW, TOOLS, context_for, edited

COMMENT = edit("add_form", label="Comment", tool="add_comment", arguments=TAKES_ROW)
FORM = {"type": "form", "label": "Comment", "tool": "add_comment", "fields": ["body"], "arguments": OF_ROW}
LIST_COMMENTS = edit("open_rows_with", tool="list_comments", arguments=TAKES_ROW)


def test_a_form_with_a_field_goes_into_the_opened_row_and_asks_for_what_is_left():
    assert edited(TABLE, COMMENT, COMMENT)["root"]["detail"] == stack(
        {"type": "record"}, FORM | {"refresh": ["result"]}
    )


@pytest.mark.parametrize("steps", [(COMMENT, LIST_COMMENTS), (LIST_COMMENTS, COMMENT)])
def test_a_form_reloads_the_comments_above_it_whichever_came_first(steps):
    _, query, form = edited(TABLE, *steps)["root"]["detail"]["children"]
    assert query["id"] == form["refresh"][-1]


def test_a_form_goes_below_a_single_record():
    root = edited({"type": "item"}, COMMENT, context=context_for(TOOLS["get_ticket"]))["root"]
    assert root == stack({"type": "item"}, FORM | {"refresh": ["result"]})


def test_a_form_without_a_field_goes_below_the_list():
    _, form = edited(TABLE, edit("add_form", label="New", tool="create_ticket", fields="body"))["root"]["children"]
    assert (form["fields"], form["refresh"]) == (["body", "title"], ["result"])


@pytest.mark.parametrize(
    ("step", "message"),
    [
        (COMMENT | {"tool": "close_ticket"}, "The form would ask for nothing"),
        (COMMENT | {"fields": ["text"]}, 'no argument of add_comment named "text". Choose from: number, body'),
    ],
)
def test_a_refusal_says_why(step, message):
    with pytest.raises(EditError, match=message):
        edited(TABLE, step)
