"""The development cases about other tools can be passed with one edit that the response schema offers."""

import pytest
from jsonschema import Draft202012Validator

from genui.author import Prompts
from genui.author.prompt_data import PromptData
from genui.author.requests import FULL, edits_request
from genui.edits import apply_edits
from genui.evaluation import load_set
from genui.evaluation.judging import Verdict, judge
from tests.genui.edits.orders import edit
from tests.genui.edits.tickets import TAKES_ROW

CASES = {case.id: case for case in load_set("development")}
ANSWERS = {
    "list_repairs/load-more": edit("add_paging"),
    "list_repairs/switch-status": edit("add_control", name="status"),
    "list_repairs/open-row": edit("open_rows_with", tool="get_repair", arguments=TAKES_ROW),
    "list_repairs/new-fault": edit("add_form", label="Report", tool="report_fault"),
    "list_repairs/long-open": edit("keep_rows", field="hours_open", test="above", value=[24]),
    "list_repairs/note-box": edit("add_form", label="Note", tool="add_note", fields=["text"], arguments=TAKES_ROW),
    "list_repairs/finish-if-open": edit("show_when", target="Finish", field="status", test="is", value=["open"]),
    "list_repairs/list-follows": edit("set_refresh", label="Finish", queries=["result"]),
    "list_repairs/contractor": edit("add_columns", fields=["contractor"]),
    "front_desk/visitors": edit("add_query", tool="list_visitors"),
    "front_desk/total-seats": edit("add_metric", field="seats", aggregate="sum"),
    "front_desk/pick-floor": edit("add_control", name="floor"),
}


def verdict_on(name, *edits):
    case = CASES[name]
    return judge(case, apply_edits(case.start.spec, edits, PromptData(case.inputs).context))


@pytest.mark.parametrize("name", ANSWERS)
def test_one_offered_edit_passes(name):
    schema = edits_request(PromptData(CASES[name].inputs), Prompts(), FULL).schema
    assert Draft202012Validator(schema).is_valid({"edits": [ANSWERS[name]]})
    assert verdict_on(name, ANSWERS[name]) == Verdict([], [])


def test_the_judge_sees_a_wrong_mapping_and_a_change_inside_a_query():
    by_id = ANSWERS["list_repairs/note-box"] | {"arguments": [{"name": "number", "value": "{{id}}"}]}
    verdict = verdict_on("list_repairs/note-box", by_id, edit("hide_columns", fields=["cost"]))
    assert (len(verdict.unmet), verdict.other_changes) == (1, ["record.shows.cost"])
