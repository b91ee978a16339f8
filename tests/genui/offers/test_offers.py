import pytest

from genui.edits import EditError
from genui.offers import design_view, offers_for
from tests.genui.edits.tickets import (
    APP,
    LIST,
    OF_ROW,
    OPENER,
    SAMPLES,
    TEXT,
    TICKETS,
    TOOLS,
    WHOLE,
    by_name,
    context_for,
    edited,
    sample,
    tool,
)

AUTO = {"type": "auto"}
MORE = {"argument": "cursor", "from": "/next_cursor"}


def offered(spec, context):
    return {offer.label: offer for offer in offers_for(spec, context)}


def accepted(root, context, *labels, chosen=None):
    spec = {"root": root}
    for label in labels:
        steps = offered(spec, context)[label].edits(chosen)
        spec = edited(spec["root"], *steps, context=context, **{key: spec[key] for key in spec.keys() & {"more"}})
    return spec


def with_tools(*others, rows=TICKETS, listing=TOOLS["list_tickets"]):
    return context_for(listing, by_name(listing, *others), {listing["name"]: [sample(rows)]})


def test_three_offers_make_a_triage_view_and_are_then_gone():
    labels = ["Add Load more", "Open rows with get_ticket", "Add a comment box", "Add Close", "Show comments"]
    assert list(offered({"root": AUTO}, LIST)) == labels
    spec = accepted(AUTO, LIST, *reversed(labels[:4]))
    opener, comments, form = spec["root"]["detail"]["children"]
    assert (spec["more"], opener["tool"], comments["tool"], form["fields"]) == (
        MORE,
        "get_ticket",
        "list_comments",
        ["body"],
    )
    assert set(form["refresh"]) == {opener["id"], comments["id"]}
    [close] = spec["root"]["actions"]
    assert (close["arguments"], close["when"]) == (OF_ROW, {"field": "state", "is": "open"})
    assert set(close["refresh"]) == {"result", opener["id"], comments["id"]}
    assert offered(spec, LIST) == {}


def test_the_rows_of_an_apps_query_get_offers_too():
    query = accepted({"type": "query", "tool": "list_tickets"}, APP, "Add Close", "Add Load more")["root"]
    assert (query["show"]["actions"][0]["refresh"], query["more"]) == ([query["id"]], MORE)


def test_a_wrapped_record_gets_its_comment_box_below_it():
    samples = {"get_ticket": [sample({"data": {"ticket": TICKETS[0] | {"body": "Twice."}}}, number=1)]}
    *_, form = accepted(AUTO, context_for(TOOLS["get_ticket"], samples=samples), "Add a comment box")["root"][
        "children"
    ]
    assert form["arguments"] == {"number": {"field": "/data/ticket/number"}}


def test_a_general_tool_gives_a_button_for_each_change_that_has_no_tool_of_its_own():
    update = tool("update_ticket", number=WHOLE, optional={"title": TEXT, "state_event": {"enum": ["close", "reopen"]}})
    context = with_tools(update, TOOLS["close_ticket"])
    close, reopen = accepted(AUTO, context, "Add Close", "Add Reopen")["root"]["actions"]
    assert (close["tool"], reopen["arguments"]["state_event"]) == ("close_ticket", "reopen")
    assert reopen["when"] == {"field": "state", "is": "closed"}
    assert offered({"root": AUTO}, context)["Add Reopen"].effects[0] == "Shown only where state is closed."


@pytest.mark.parametrize(
    ("states", "label", "when"),
    [
        (["triggered", "resolved"], "Add Acknowledge", {"is": "triggered"}),
        (["triggered", "snoozed", "resolved"], "Add Acknowledge", {"isNot": ["resolved", "acknowledged"]}),
        (["triggered", "triggered"], "Add Resolve", {"isNot": "resolved"}),
    ],
)
def test_a_button_is_hidden_only_in_the_states_that_are_known_not_to_fit(states, label, when):
    members = {"alarm_ids": {"type": "array", "items": TEXT}, "status": {"enum": ["acknowledged", "resolved"]}}
    manage = tool("manage_alarms", request={"type": "object", "properties": members, "required": ["alarm_ids"]})
    rows = [{"id": f"Q{n}", "title": "Disk full", "status": state} for n, state in enumerate(states)]
    [action] = accepted(AUTO, with_tools(manage, rows=rows, listing=tool("list_alarms", reads=True)), label)["root"][
        "actions"
    ]
    assert (action["arguments"]["request"]["alarm_ids"], action["when"]) == (
        [{"field": "id"}],
        {"field": "status"} | when,
    )


def test_a_person_must_choose_where_two_fields_fit():
    context = with_tools(tool("close_ticket", ticket_id=WHOLE))
    offer = offered({"root": AUTO}, context)["Add Close"]
    assert [(each.words, each.needs_choice) for each in offer.mapping] == [
        ("ticket_id from the row's id or number", True)
    ]
    with pytest.raises(EditError, match="Choose which field ticket_id is taken from: id or number"):
        offer.edits()
    with pytest.raises(EditError, match='There is no field "key"'):
        accepted(AUTO, context, "Add Close", chosen={"ticket_id": "key"})
    [action] = accepted(AUTO, context, "Add Close", chosen={"ticket_id": "number"})["root"]["actions"]
    assert action["arguments"] == {"ticket_id": {"field": "number"}}


def test_a_write_that_needs_input_is_a_form_and_a_removal_comes_last():
    others = [
        tool("delete_ticket", number=WHOLE),
        tool("assign_ticket", number=WHOLE, optional={"assignee": TEXT}),
        tool("move_ticket_to_backlog", ticket_number=WHOLE),
        tool("update_ticket", number=WHOLE, optional={"title": TEXT}),
        tool("get_ticket", number=WHOLE),
    ]
    labels = ["Add a form: Assign", "Add Move to backlog", "Add Delete"]
    assert list(offered({"root": AUTO}, with_tools(*others))) == labels


def designed(name, samples):
    return design_view(TOOLS[name], [each.result for each in samples[name]], tools=TOOLS, samples=samples)


def test_a_design_has_paging_and_the_confirmed_reads_but_no_write():
    detail = {"type": "stack", "children": [OPENER, OPENER | {"tool": "list_comments", "title": "Comments"}]}
    root = {"type": "items", "from": "/tickets", "detail": detail}
    assert designed("list_tickets", SAMPLES) == {"version": 1, "title": "Tickets", "more": MORE, "root": root}


def test_a_design_leaves_an_unconfirmed_read_to_a_person():
    assert designed("list_tickets", {"list_tickets": SAMPLES["list_tickets"]})["root"] == AUTO
    assert designed("list_tickets", {"list_tickets": [sample(TICKETS)]}) is None
    assert designed("get_ticket", SAMPLES) is None
