"""What A2UI, Remote DOM and MCP-UI make of state, controls, queries, forms, conditions and paging."""

import json

import pytest
from playwright.sync_api import expect

from genui.dialects import DIALECTS, ToolLink, ToolView, outline
from genui.spec import validate_spec
from tests.genui.dialects.test_outline import flat, words
from tests.support.desk import APP, BOARD, DESK, ON_DUTY, REPLY, SAMPLES, SOLVE, TOOLS, query, stack, table
from tests.support.host.views import result_of
from tests.support.renderers import Renderer

LINKS = {name: ToolLink(name, each["annotations"]["readOnlyHint"], each) for name, each in TOOLS.items()}
LISTED = SAMPLES["tickets"][0].result


def view_of(spec, definition=TOOLS["tickets"], tools=LINKS):
    return ToolView(validate_spec(spec if "root" in spec else {"root": spec}), definition, tools)


def drawn(spec, result=LISTED, arguments=None, **options):
    return list(flat(outline.outline(view_of(spec, **options), arguments or {"status": "open"}, result)))


def calls(blocks):
    buttons = [(each["label"], each["effect"]) for each in blocks if each["kind"] == "button"]
    return [(label, effect.get("tool"), effect.get("arguments")) for label, effect in buttons]


def test_a_control_a_rows_query_and_the_next_page_are_buttons_and_a_false_condition_leaves_one_out():
    assert calls(drawn(DESK, arguments={"status": "open", "after": "c1"})) == [
        ("solved", "tickets", {"status": "solved"}),
        ("Load “Ticket”", "ticket", {"id": 11}),
        ("Solve", "solve", {"id": 11}),
        ("Load “Ticket”", "ticket", {"id": 12}),
        ("Solve", "solve", {"id": 12}),
        ("Load “Ticket”", "ticket", {"id": 13}),
        ("Next page", "tickets", {"status": "open", "after": "c2"}),
    ]


def test_a_choice_that_finds_nothing_can_be_undone():
    assert calls(drawn(DESK, result_of({"tickets": []}), {"status": "solved"})) == [
        ("open", "tickets", {"status": "open"})
    ]


def test_conditions_and_texts_go_by_the_first_values():
    kept = table(title="Above {{$state.least}}", where={"field": "id", "above": {"$state": "least"}})
    hidden = {"type": "text", "text": "Hidden", "when": {"state": "status", "is": "solved"}}
    blocks = drawn({"state": {"least": 12}, "root": stack(kept, hidden)})
    assert [row["cells"] for each in blocks for row in each.get("rows", ())] == [["13", "Refund sent"]]
    assert ("Above 12" in words(blocks), "Hidden" in words(blocks)) == (True, False)


def test_a_picked_row_loads_the_query_that_waits_for_it():
    pick = {"label": "Pick", "set": {"n": {"field": "id"}}}
    spec = {"state": {"n": None}, "root": stack(table(actions=[pick]), query("ticket", {"id": {"$state": "n"}}))}
    assert calls(drawn(spec)) == [("Pick", "ticket", {"id": n}) for n in (11, 12, 13)]


def test_a_query_of_a_tool_that_may_write_has_no_button():
    blocks = drawn(ON_DUTY, tools={"on_duty": ToolLink("on_duty", False)})
    assert (calls(blocks), "“On duty” is not available here." in words(blocks)) == ([], True)


@pytest.mark.parametrize("name", ["a2ui", "a2ui-v0.8", "remote-dom"])
def test_an_app_is_its_queries_without_its_line_of_text_or_inputs(name):
    sent = DIALECTS[name].resource(view_of(BOARD, APP), {}, result_of("Opened the board."))["text"]
    assert ("on_duty" in sent, "Opened the board" in sent, '"Run"' in sent) == (True, False, False)


def test_a_form_that_has_no_room_or_no_inputs_is_asked_in_the_chat():
    asked = 'Ask me for text, and then call reply with my answer and {"id":11}.'
    assert next(each["effect"] for each in drawn(table(detail=REPLY)) if "effect" in each) == {"message": asked}
    script = DIALECTS["remote-dom"].resource(view_of(REPLY), {}, SAMPLES["ticket"][0].result)["text"]
    assert json.dumps(json.dumps(asked))[3:-3] in script


def test_a_packs_component_keeps_its_condition():
    blocks = drawn(stack(table(), {"type": "maps:Gone", "title": "Map", "when": {"state": "status", "is": "solved"}}))
    assert "Map" not in words(blocks)


def test_the_report_names_what_is_lost():
    lost = {"control", "query", "form", "table", "more", "refresh", "tool action", "inputs"}
    assert [set(DIALECTS[name].losses_in(DESK)) for name in ("a2ui", "remote-dom", "mcp-apps")] == [lost, lost, set()]
    assert "tool action" not in DIALECTS["a2ui"].losses_in({"root": REPLY})
    assert "set" in DIALECTS["a2ui"].losses_in({"root": table(actions=[SOLVE | {"set": {"n": 1}}])})


def test_a_query_whose_answer_the_chat_keeps_has_failed(page):
    result = DIALECTS["mcp-ui"].deliver(view_of(ON_DUTY, APP), {}, result_of("Opened the board."))
    chat = Renderer(page, "mcp-ui", lambda *_: result_of("Ada")).show(result, answers=False)
    expect(chat.frame.get_by_role("alert")).to_contain_text("could not be loadedThe call went to the chat")
