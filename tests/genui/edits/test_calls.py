"""The edits to paging, refreshes, conditions and state, and what a button that changes data gets unasked."""

import pytest

from genui.edits import EditError
from tests.genui.edits.orders import edit, stack
from tests.genui.edits.tickets import (
    APP,
    OF_ROW,
    OPENER,
    SAMPLES,
    STOCK_QUERY,
    TABLE,
    TOOLS,
    context_for,
    edited,
    tool,
)

MORE = {"argument": "cursor", "from": "/next_cursor"}
CLOSE = edit("add_tool_button", label="Close", tool="close_ticket", arguments={"number": "{{number}}"})
ASK = {"label": "Ask", "message": "Why?"}
MAY_WRITE = context_for(TOOLS["list_tickets"] | {"annotations": {}})


def test_paging_is_found_for_each_call_and_can_be_removed_from_one():
    spec = edited(stack(TABLE, STOCK_QUERY), edit("add_paging"))
    assert (spec["more"], spec["root"]["children"][1]["more"]) == (MORE, {"argument": "page", "step": 1})
    assert edited(spec["root"], edit("remove_paging", query="query"), more=MORE)["root"] == stack(TABLE, STOCK_QUERY)
    assert "more" not in edited(TABLE, edit("remove_paging"), more=MORE)


def test_a_write_reloads_its_list_and_its_row_and_shows_where_it_makes_sense():
    [action] = edited(TABLE | {"detail": OPENER}, CLOSE)["root"]["actions"]
    assert action["refresh"] == ["result", "get_ticket"]
    assert action["when"] == {"field": "state", "is": "open"}


def test_a_list_that_may_change_data_is_not_reloaded():
    assert "refresh" not in edited(TABLE, CLOSE, context=MAY_WRITE)["root"]["actions"][0]


def test_a_write_in_an_app_reloads_the_queries_of_its_server():
    tools = {f"desk/{name}": each for name, each in TOOLS.items()} | {"shop/count_stock": TOOLS["count_stock"]}
    context = context_for(APP.definition, tools, {"desk/list_tickets": SAMPLES["list_tickets"]})
    lists = [{"type": "query", "tool": "desk/list_tickets", "show": TABLE, "title": title} for title in "AB"]
    root = stack(*lists, STOCK_QUERY | {"tool": "shop/count_stock"})
    first, *_ = edited(root, CLOSE | {"tool": "desk/close_ticket"}, context=context)["root"]["children"]
    assert first["show"]["actions"][0]["refresh"] == ["list_tickets", "list_tickets_2"]


def test_arguments_get_the_type_and_the_depth_that_the_tool_asks_for():
    members = {"ids": {"type": "array", "items": {"type": "string"}}, "level": {"enum": ["HIGH", "LOW"]}}
    tools = TOOLS | {"rank": tool("rank", request={"type": "object", "properties": members})}
    button = edit(
        "add_tool_button", label="Up", tool="rank", arguments={"request.ids": "{{id}}", "request.level": "high"}
    )
    [action] = edited(TABLE, button, context=context_for(TOOLS["list_tickets"], tools))["root"]["actions"]
    assert action["arguments"] == {"request": {"ids": ["{{id}}"], "level": "HIGH"}}


def test_an_argument_that_is_not_declared_needs_a_schema_that_allows_others():
    closed = tool("ping")
    tools = {"closed": closed, "open": {"inputSchema": closed["inputSchema"] | {"additionalProperties": True}}}
    button = edit("add_tool_button", label="Ping", arguments={"any": 1})
    context = context_for(TOOLS["list_tickets"], tools)
    assert edited(TABLE, button | {"tool": "open"}, context=context)["root"]["actions"][0]["arguments"] == {"any": 1}
    with pytest.raises(EditError, match='no argument of closed named "any"'):
        edited(TABLE, button | {"tool": "closed"}, context=context)


def test_a_refresh_is_set_by_the_names_of_queries():
    root = stack(TABLE | {"actions": [ASK]}, STOCK_QUERY)
    table, query = edited(root, edit("set_refresh", label="Ask", queries=["query", "result"]))["root"]["children"]
    assert (table["actions"][0]["refresh"], query["id"]) == (["count_stock", "result"], "count_stock")
    assert edited(table | {"actions": [ASK | {"refresh": ["result"]}]}, edit("set_refresh", label="Ask", queries=[]))[
        "root"
    ]["actions"] == [ASK]


def test_conditions_on_a_button_add_up_and_replace_their_opposite():
    tests = [("state", "is", "open"), ("votes", "above", 3), ("state", "isNot", ["closed", "spam"])]
    steps = [edit("show_when", target="Ask", field=field, test=test, value=value) for field, test, value in tests]
    root = edited(TABLE | {"actions": [ASK]}, *steps)["root"]
    assert root["actions"][0]["when"] == [
        {"field": "votes", "above": 3},
        {"field": "state", "isNot": ["closed", "spam"]},
    ]
    assert edited(root, edit("show_always", target="Ask"))["root"]["actions"] == [ASK]


def test_rows_are_kept_wherever_they_are_shown_or_counted():
    count = {"type": "metric", "from": "/tickets", "label": "Count", "aggregate": "count"}
    root = edited(stack(count, TABLE), edit("keep_rows", field="state", test="is", value="{{$state.state}}"))["root"]
    assert [each["where"] for each in root["children"]] == [{"field": "state", "is": {"$state": "state"}}] * 2
    assert edited(root, edit("keep_all_rows"))["root"] == stack(count, TABLE)


def test_a_picked_row_feeds_a_query_that_shows_once_a_row_is_picked():
    spec = edited(
        TABLE,
        edit("add_pick_button", label="Pick", state="picked", value="{{number}}"),
        edit("add_query", tool="get_ticket", arguments=[{"name": "number", "value": "{{$state.picked}}"}]),
        edit("show_when", target="query", state="picked", test="isNot", value=""),
    )
    table, query = spec["root"]["children"]
    assert (spec["state"], table["actions"]) == (
        {"picked": None},
        [{"label": "Pick", "set": {"picked": OF_ROW["number"]}}],
    )
    assert (query["arguments"], query["when"]) == ({"number": {"$state": "picked"}}, {"state": "picked", "isNot": ""})


@pytest.mark.parametrize(
    ("step", "context", "message"),
    [
        (edit("add_paging"), MAY_WRITE, "not marked as read-only, so its view cannot run it again"),
        (edit("add_paging"), APP, "An app has no call of its own"),
        (edit("add_paging"), context_for(TOOLS["list_comments"]), "Nothing shows how to ask for the next page"),
        (edit("set_refresh", label="Ask", queries="result"), MAY_WRITE, "not marked as read-only"),
        (edit("set_refresh", label="Asks", queries=[]), MAY_WRITE, 'no button or form "Asks". Did you mean "Ask"'),
        (edit("show_when", target="Ask", test="is", value=1), MAY_WRITE, "Say which field or which state"),
        (edit("show_when", target="Ask", state="stat", test="is", value=1), MAY_WRITE, 'no state "stat"'),
        (edit("keep_rows", field="votes", test="above", value=[1, 2]), MAY_WRITE, "Give one value"),
        (CLOSE | {"arguments": {"id": "{{id}}"}}, MAY_WRITE, 'no argument of close_ticket named "id"'),
    ],
)
def test_a_refusal_says_why(step, context, message):
    with pytest.raises(EditError, match=message):
        edited(TABLE | {"actions": [ASK]}, step, context=context)
