"""The static checks of state, controls, queries, forms, conditions and paging."""

from dataclasses import replace

import pytest

from genui.checks import Status, check_view, prune
from genui.components.query import MAX_QUERIES
from genui.definitions import with_read_only_hint
from tests.genui.checks.support import assert_only_fault, having
from tests.support.desk import (
    APP,
    BOARD,
    DESK,
    OF_ROW,
    ON_DUTY,
    REPLY,
    SOLVE,
    STORY,
    TOOLS,
    query,
    stack,
    subject,
    table,
)

PICKED = {"id": {"$state": "picked"}}
PICK = {"label": "Pick", "set": {"picked": {"field": "id"}}}
WRITING = with_read_only_hint(TOOLS["tickets"], False)


def with_state(root, **state):
    return subject({"state": state, "root": root})


def paged(**more):
    return subject({"more": more, "root": table()})


def control(state, **more):
    return {"type": "control", "state": state, "label": "Choose", **more}


def on_rows(**action):
    return table(actions=[SOLVE | action])


BROKEN = {
    "a query that writes": (subject(query("solve", {"id": 1})), "queries", ["/root (query)", '"solve" is not read']),
    "an id twice": (subject(stack(*[ON_DUTY | {"id": "a"}] * 2)), "queries", ["/root/children/1", "its own id"]),
    "a loop": (subject(query("on_duty", show=stack(ON_DUTY))), "queries", ["/root/show/children/0", "a loop"]),
    "too many queries": (subject(stack(*[ON_DUTY] * (MAX_QUERIES + 1))), "queries", f"may have {MAX_QUERIES}"),
    "an unknown tool": (subject(query("tikcet")), "tools", 'Did you mean "ticket"?'),
    "an unknown argument": (subject(query("on_duty", {"day": 1})), "tools", 'no argument "day"'),
    "a missing argument": (subject(query("ticket")), "tools", 'requires "id"'),
    "text for an optional number": (subject(query("tickets", {"page": "one"})), "tools", "of the type integer"),
    "a field that is no number": (
        subject(table(detail=query("ticket", {"id": {"field": "subject"}}))),
        "bindings",
        ['/root/detail (query), argument "id"', '"Parcel is late"'],
    ),
    "a field that the answer lacks": (
        subject(query("on_duty", show=STORY)),
        "answers:on_duty",
        ['/root/show (text), "text"', 'the sample "Today"', '"name"'],
    ),
    "an outer row's field in an answer": (
        subject(table(detail=query("on_duty", show=REPLY))),
        "answers:on_duty",
        'no field "id"',
    ),
    "an unknown form field": (subject(table(detail=REPLY | {"fields": ["text", "txt"]})), "tools", 'no argument "txt"'),
    "a form that asks too little": (subject(table(detail=REPLY | {"fields": ["private"]})), "tools", 'requires "text"'),
    "a first value of the wrong type": (subject(table(detail=REPLY | {"values": {"text": 5}})), "tools", "gets 5"),
    "an unknown state in a control": (subject(control("staus")), "state", ["/root (control)", 'mean "status"']),
    "an unknown state in a text": (subject(table(title="{{$state.who}}")), "state", '"title": There is no state "who"'),
    "an unknown state in an argument": (subject(query("ticket", PICKED)), "state", 'no state "picked"'),
    "an unknown state that is set": (subject(table(actions=[PICK])), "state", '"set": There is no state'),
    "an unknown state in a test": (subject(table(where={"field": "id", "is": {"$state": "n"}})), "state", '"where"'),
    "a first value for an argument": (with_state(table(), status="open"), "state", "/state/status"),
    "a state that nothing gives": (with_state(query("ticket", PICKED), picked=None), "tools", "nothing gives"),
    "a state of the wrong type": (with_state(query("ticket", PICKED), picked="a"), "tools", ["/state/picked", "/root"]),
    "an argument of another type as state": (
        subject(query("ticket", {"id": {"$state": "after"}})),
        "tools",
        "of the type string",
    ),
    "an option that the tool lacks": (subject(control("status", options=["shut"])), "tools", 'cannot be "shut"'),
    "an unknown query id": (subject(on_rows(refresh=["reslt"])), "state", 'Did you mean "result"?'),
    "a control that would write again": (subject(control("status"), WRITING), "state", '"tickets" is not read-only'),
    "a refresh that would write again": (subject(on_rows(refresh=["result"]), WRITING), "state", "not read-only"),
    "paging that would write again": (replace(paged(argument="page", step=1), definition=WRITING), "state", "/more"),
    "a cursor that is not there": (paged(argument="after", **{"from": "/nxt"}), "bindings", ["/more", 'mean "/next"']),
    "a query's cursor that is not there": (
        subject(query("tickets", more={"argument": "after", "from": "/tickets"})),
        "answers:tickets",
        "a list of rows",
    ),
    "an unknown paging argument": (paged(argument="cursor", step=1), "tools", '/more: "tickets" has no argument'),
    "a step for a cursor": (paged(argument="after", step=1), "tools", 'give "from"'),
    "an action's test of a missing field": (
        subject(on_rows(when={"field": "state", "is": "open"})),
        "bindings",
        '/root/actions/0 (Solve), "when": There is no field "state"',
    ),
    "a component's test of a row's field": (subject(table(when=SOLVE["when"])), "bindings", '"when"'),
    "rows kept by a missing field": (subject(table(where={"field": "age", "above": 3})), "bindings", '"where"'),
    "data in an app": (subject(stack(ON_DUTY, {"type": "auto"}), APP), "bindings", "/root/children/1 (auto): An app"),
    "a field in an app": (subject(stack(ON_DUTY, STORY), APP), "bindings", "An app has no result"),
    "an app that refreshes itself": (
        subject({"type": "button", "label": "Again", "refresh": ["result"]}, APP),
        "state",
        "An app has no call",
    ),
    "an app that reruns": (subject({"type": "button", "label": "Go", "rerun": True}, APP), "tools", "An app"),
}

GOOD = {
    "a desk": subject(DESK),
    "an app": subject(BOARD, APP),
    "a picked row": with_state(stack(table(actions=[PICK]), query("ticket", PICKED, show=STORY)), picked=None),
    "one row that is kept": with_state(
        {"type": "record", "from": "/tickets", "where": {"field": "id", "is": {"$state": "n"}}}, n=11
    ),
    "a query in its own opened rows": subject(
        table(detail=query("ticket", OF_ROW, show={"type": "table", "detail": query("ticket", OF_ROW)}))
    ),
    "a query of the view's own tool": subject(query("tickets", show=table()), tool_samples={}),
}


@pytest.mark.parametrize(("broken", "check", "words"), BROKEN.values(), ids=BROKEN)
def test_a_fault_fails_its_own_check_and_no_other(broken, check, words):
    assert_only_fault(check_view(broken, None), check, words)


@pytest.mark.parametrize("good", GOOD.values(), ids=GOOD)
def test_a_good_flow_passes_every_static_check(good):
    report = check_view(good, None, why_no_browser="No browser.")
    assert (report.faults, set(having(report, Status.NOT_RUN).values())) == ([], {"No browser."})


def test_what_a_query_shows_is_not_run_without_a_sample_of_its_tool():
    report = check_view(subject(DESK, tool_samples={}), None)
    assert (report.failed, "bindings" in having(report, Status.PASSED)) == (False, True)
    assert '"ticket" has no sample' in having(report, Status.NOT_RUN)["answers:ticket"]


def test_a_stored_action_is_not_faulted_for_a_type_that_only_a_sample_or_a_union_shows():
    for tool, arguments in [("solve", {"id": {"field": "subject"}}), ("tickets", {"page": "{{id}}"})]:
        new = subject(on_rows(tool=tool, arguments=arguments))
        assert check_view(new, None).failed
        assert check_view(replace(new, stored=new.spec), None).faults == []


def test_pruning_takes_a_query_that_now_writes_with_whatever_refreshes_it():
    spec = stack(
        {"type": "button", "label": "Again", "refresh": ["duty"]},
        ON_DUTY | {"id": "duty"},
        on_rows(refresh=["duty", "result"]),
    )
    tools = TOOLS | {"on_duty": with_read_only_hint(TOOLS["on_duty"], False)}
    assert prune(subject(spec, tools=tools))["root"] == stack(on_rows(refresh=["result"]))


def test_pruning_takes_all_that_would_run_a_writing_tool_again():
    detail = DESK["root"]["children"][1]["detail"]
    assert prune(subject(DESK, WRITING)) == {"version": 1, "root": stack(table(actions=[SOLVE], detail=detail))}


def test_pruning_takes_a_button_rather_than_its_condition_and_a_field_rather_than_its_form():
    form = REPLY | {"fields": ["text", "mood"], "values": {"mood": "calm"}}
    pruned = prune(subject(table(actions=[SOLVE | {"when": {"field": "gone", "is": 1}}], detail=form)))
    assert pruned["root"] == table(actions=[], detail=REPLY | {"values": {}})
