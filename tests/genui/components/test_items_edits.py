"""Edits start from the fields that the standard view leads with, however deep those lie."""

from genui.edits import apply_edits, context_of
from genui.spec import STANDARD_SPEC
from tests.genui.runtime.roles.support import cards
from tests.genui.runtime.roles.test_conventions import CONVENTIONS
from tests.support.host.views import result_of

ISSUES = {"issues": CONVENTIONS["an envelope of fields"][0], "startAt": 0}


def first_row_after(*edits):
    spec = apply_edits(STANDARD_SPEC, edits, context_of({"name": "search"}, [result_of(ISSUES)]))
    return cards(ISSUES, spec["root"], fields=spec.get("fields"))[0]


def test_an_edit_changes_only_what_it_names():
    hide = {"op": "hide_columns", "fields": ["/fields/priority"]}
    assert first_row_after(hide) == ["DOCK-1 Printer jams", "Blocked (danger)"]
    button = {"op": "add_chat_button", "label": "Ask", "message": "Why is {{key}} blocked?"}
    assert first_row_after(button) == [*cards(ISSUES)[0], "Ask"]


def test_a_state_gets_its_own_colour():
    color = {"op": "color_state", "field": "/fields/status", "value": "Blocked", "tone": "warning"}
    assert first_row_after(color)[1] == "Blocked (warning)"
