import pytest

from tests.genui.runtime.roles.support import cards, things

TONES = {
    "danger": [
        "triggered",
        "FIRING",
        "down",
        "ImagePullBackOff",
        "NotReady",
        "timed_out",
        "past_due",
        "Build failed",
        "outofstock",
        "LOCKED_OUT",
        "Exited (137) 2 hours ago",
    ],
    "warning": ["acknowledged", "UNSTABLE", "atRisk", "In Review", "requires_payment_method", "OutOfSync", "Not paid"],
    "success": ["resolved", "up", "PAID", "closedwon", "active", "error_resolved", "Up 5 hours"],
    "info": ["open", "in_progress"],
    "neutral": [
        "closed",
        "cancelled",
        "No errors",
        "not failed",
        "NOT_EXECUTED",
        "Shut down",
        "inactive",
        "Exited (0) 1 day ago",
    ],
}


def states(rows, **options):
    return [[text for text in card if text.endswith(")")] for card in cards(rows, **options)]


@pytest.mark.parametrize(("tone", "words"), TONES.items())
def test_a_state_has_the_colour_of_its_meaning(tone, words):
    rows = [things(status=word)[0] | {"title": f"Thing {word}"} for word in words]
    assert [state.rpartition(" ")[2] for [state] in states(rows)] == [f"({tone})"] * len(words)


def test_an_active_alarm_is_trouble_and_an_active_product_is_not():
    rows = things(status="active")
    assert states(rows, name="list_alerts")[0] == ["Active (danger)"]
    assert states(things(status="identified"), name="get_incidents")[0] == ["Identified (danger)"]
    assert states(rows, name="list_alert_rules")[0] == ["Active (success)"]
    assert states({"products": rows}, name="list_alerts")[0] == ["Active (success)"]


def test_a_spec_maps_its_own_states():
    rows = things(status=["Cooking", "served", "open", "open"])
    fields = {"status": {"tones": {"cooking": "warning", "open": "danger"}}}
    assert states(rows, fields=fields)[:3] == [["Cooking (warning)"], ["Served (neutral)"], ["Open (danger)"]]


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({"state": "closed", "merged_at": "2020-03-01T10:00:00Z"}, ["Merged (success)"]),
        ({"status": "completed", "conclusion": "failure"}, ["Failure (danger)"]),
        ({"status": "succeeded", "refunded": True, "disputed": False}, ["Succeeded (success)", "Refunded (warning)"]),
        ({"status": "publish", "comment_status": "closed"}, ["Publish (success)"]),
        ({"StateValue": "ALARM"}, ["Alarm (danger)"]),
        ({"status": {"health": {"status": "Degraded"}, "revision": "a"}}, ["Degraded (warning)"]),
        ({"status": "active", "online": False}, ["Active (success)", "Offline (danger)"]),
        ({"status": "active", "result": "ok", "health": "down"}, ["Active (success)", "Ok (success)", "Down (danger)"]),
        ({"status": "open", "previous_status": "failed", "type": "error"}, ["Open (info)"]),
        ({"assignee_status": "upcoming", "completed": False, "due_on": "2020-03-01"}, ["Overdue (danger)"]),
        ({"closed": False, "dueComplete": True, "due": "2020-03-01"}, ["Complete (success)"]),
        ({"Balance": 20.5, "DueDate": "2020-03-01"}, ["Overdue (danger)"]),
        ({"latest_stage": {"name": "build", "status": "failure"}}, ["Failure (danger)"]),
        ({"state": "inactive", "health": "ok"}, ["Inactive (neutral)"]),
        ({"state": "opened", "pipeline": {"id": 1, "status": "failed"}}, ["Opened (info)", "Pipeline failed (danger)"]),
        ({"state": {"name": "COMPLETED", "result": {"name": "FAILED"}}}, ["Failed (danger)"]),
        ({"isRead": False}, ["Unread (info)"]),
        ({"state": "CA", "city": "Fresno"}, []),
        ({"status": "open", "due_date": "2020-03-01"}, ["Open (info)", "Overdue (danger)"]),
        ({"is_completed": False, "due": {"date": "2020-03-01"}}, ["Overdue (danger)"]),
        ({"status": "paid", "due_date": "2020-03-01"}, ["Paid (success)"]),
        ({"status": "Editing", "due_date": "2020-03-01"}, ["Editing (neutral)"]),
        ({"status": "open", "due_date": "2999-03-01"}, ["Open (info)"]),
    ],
)
def test_the_states_that_are_shown_tell_what_became_of_a_thing(fields, expected):
    assert states(things(**fields))[0] == expected


def test_trouble_in_one_row_of_many_is_found():
    rows = [things(status="open", delivery_status="delivered")[0] | {"title": f"Order {n}"} for n in range(400)]
    rows[1]["delivery_status"] = "failed"
    assert states(rows)[:2] == [["Open (info)"], ["Open (info)", "Failed (danger)"]]
