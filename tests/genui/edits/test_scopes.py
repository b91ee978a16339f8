"""The edits inside a query's answer, inside an opened row, and in an app."""

import pytest

from genui.edits import EditError, View, apply_edits
from tests.genui.edits.orders import edit, stack
from tests.genui.edits.tickets import APP, LIST, OPENER, STOCK_QUERY, TABLE, edited

TICKETS_QUERY = {"type": "query", "tool": "list_tickets", "show": TABLE}
DASHBOARD = stack(TICKETS_QUERY, STOCK_QUERY)


@pytest.mark.parametrize("detail", [OPENER, OPENER | {"show": {"type": "auto"}}, stack(OPENER), {"type": "auto"}])
def test_what_no_edit_touched_stays_as_it_was_written(detail):
    settings = {"state": {"unused": 1}, "more": {"argument": "cursor", "from": "/next_cursor"}}
    spec = {"version": 1, **settings, "root": TABLE | {"detail": detail}}
    assert apply_edits(spec, [edit("rename_view", title="Desk")], LIST) == spec | {"title": "Desk"}


def test_an_edit_finds_the_query_whose_answer_has_its_field():
    root = edited(DASHBOARD, edit("sort", field="count", order="desc"), context=APP)["root"]
    assert root == stack(
        TICKETS_QUERY, STOCK_QUERY | {"show": {"type": "table", "sort": {"field": "count", "order": "desc"}}}
    )


def test_a_field_of_another_query_is_refused():
    with pytest.raises(EditError, match=r'no field "title"\. Choose from: part, count, shelf'):
        edited(DASHBOARD, edit("sort", field="title", order="asc", target="table 2"), context=APP)


def test_the_rows_come_before_their_opened_row_unless_only_that_has_the_field():
    root = TABLE | {"detail": OPENER | {"show": {"type": "record", "fields": ["title", "body"]}}}
    spec = edited(root, edit("hide_columns", fields=["title"]), edit("add_columns", fields=["browser"]))
    assert spec["root"]["columns"] == ["number"]
    assert spec["root"]["detail"]["show"]["fields"] == ["title", "body", "browser"]


def test_a_figure_goes_inside_the_named_query():
    metric = {"type": "metric", "label": "Count", "aggregate": "count"}
    root = edited(DASHBOARD, edit("add_metric", inside="query count_stock"), context=APP)["root"]
    assert root["children"][1]["show"] == stack({"type": "grid", "children": [metric]}, {"type": "table"})


def test_an_app_without_a_query_has_no_data_for_a_figure():
    with pytest.raises(EditError, match=r"An app has no data of its own\. Add a query first"):
        edited({"type": "text", "text": "Hello"}, edit("add_metric"), context=APP)


def test_components_of_different_queries_are_arranged_with_their_queries():
    root = edited(DASHBOARD, edit("put_side_by_side", targets=["table", "table 2"]), context=APP)["root"]
    assert root == stack({"type": "grid", "children": DASHBOARD["children"], "columns": 2})
    for move in (edit("move", target="table 2", to="top"), edit("move", target="table 2", to="before", other="table")):
        assert edited(DASHBOARD, move, context=APP)["root"] == stack(STOCK_QUERY, TICKETS_QUERY)


def test_a_component_cannot_leave_its_row():
    with pytest.raises(EditError, match="cannot go into or out of a query or an opened row"):
        edited(TABLE | {"detail": {"type": "record"}}, edit("move", target="record", to="before", other="table"))


def test_a_row_keeps_what_it_showed_when_something_goes_inside():
    root = edited(TABLE, edit("add_text", text="By {{title}}", to="inside", other="table"))["root"]
    assert root["detail"] == stack({"type": "record"}, {"type": "text", "text": "By {{title}}"})


def test_a_query_goes_with_its_last_component_and_takes_its_refreshes_and_state_along():
    query = STOCK_QUERY | {"id": "stock", "arguments": {"shelf": {"$state": "shelf"}}}
    ask = {"label": "Ask", "message": "Why?"}
    actions = [ask | {"refresh": ["result", "stock"]}, {"label": "Recount", "refresh": ["stock"]}]
    spec = edited(stack(TABLE | {"actions": actions}, query), edit("remove", target="table 2"), state={"shelf": "B"})
    assert spec == {"version": 1, "root": stack(TABLE | {"actions": [ask | {"refresh": ["result"]}]})}


def test_rows_keep_their_opened_row_in_another_layout_that_opens():
    root = TABLE | {"detail": OPENER}
    assert edited(root, edit("show_as", kind="items", target="table"))["root"]["detail"] == OPENER
    with pytest.raises(EditError, match="would lose what an opened row loads"):
        edited(root, edit("show_as", kind="cards", target="table"))


def test_a_part_is_added_only_if_the_data_has_it():
    root = edited(TABLE, edit("add_part", kind="list", title="Again", **{"from": "/tickets"}))["root"]
    assert root == stack(TABLE, {"type": "list", "from": "/tickets", "title": "Again"})
    with pytest.raises(EditError, match='Did you mean "/tickets"'):
        edited(TABLE, edit("add_part", kind="table", **{"from": "/ticket"}))


def test_a_component_in_an_answer_has_that_tools_fields():
    view = View({"root": TABLE | {"detail": OPENER}}, LIST)
    assert list(view.components()) == ["table", "query", "item"]
    assert "browser" in view.source_of(view.find("item")).fields
