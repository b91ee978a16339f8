"""Authoring, and the test of a model, against a stand-in for each provider."""

import json
from dataclasses import replace

import httpx2
import pytest

from genui.author import GenerationInputs, Prompts, write_view
from genui.author.prompt_data import PromptData
from genui.author.requests import FULL, edits_request
from genui.author.steps import STEPS
from genui.author.trial import run_trial
from genui.checks import Sample, Subject, check_view
from genui.edits import declared_schema
from genui.llm.output_schema import restricted, strict
from genui.llm.providers import PROVIDERS, Output
from genui.llm.tool_calling import ToolCallingModel
from tests.genui.edits.orders import REFUND, ROWS, SPEC
from tests.support.model import calling, failure
from tests.support.providers import STAND_INS, Call, OpenAI, strict_faults

SAMPLE = Sample("Sample", {}, {"content": [{"type": "text", "text": json.dumps(ROWS)}]})
INPUTS = GenerationInputs(SPEC, {"name": "orders"}, "Add a note", samples=[SAMPLE], other_tools={"refund": REFUND})
NOTE = {"type": "callout", "text": 'Say "hi"'}
EDITS = [
    {"op": "insert", "component": NOTE, "to": "top"},
    {"op": "set_property", "target": "table", "property": "filters", "value": ["buyer"]},
    {"op": "add_tool_button", "label": "Refund", "tool": "refund", "arguments": {"id": "{{order}}"}},
]
SORT = {"edits": [{"op": "sort", "field": "amount", "order": "desc"}]}


@pytest.fixture
def http():
    with httpx2.Client(trust_env=False) as client:
        yield client


@pytest.mark.parametrize("kind", STAND_INS)
def test_a_view_is_written_and_the_trial_passes(kind, http):
    def check(spec):
        return check_view(Subject(spec, INPUTS.definition, INPUTS.samples, INPUTS.other_tools), None)

    with kind() as provider:
        provider.will_answer({"edits": EDITS}, SORT, Call("list_orders"), "A-2.", SORT)
        model = ToolCallingModel(provider.config(), http)
        draft = write_view(INPUTS, model, check=check, prompts=Prompts(), on_progress=lambda _: None)
        trial = run_trial(model, Prompts())
        model.ask([{"role": "user", "content": "Sort"}])

    note, *_, table = draft.spec["root"]["children"]
    assert (note, table["filters"], table["actions"][0]["tool"]) == (NOTE, ["buyer"], "refund")
    assert (trial.editing_fault, trial.tool_fault) == ("", "")
    assert (trial.output is Output.STRICT_SCHEMA) == (kind.provider == "openai")
    assert "reasoning_effort" not in provider.bodies[-1]


def strict_form(schema):
    openai = PROVIDERS["openai"]
    return strict(restricted(schema, openai.schema_keywords), openai.strict_limits)


@pytest.mark.parametrize("op", STEPS)
def test_every_edit_can_be_asked_for_in_strict_mode(op):
    assert list(strict_faults(strict_form(declared_schema(STEPS[op])))) == []


@pytest.mark.parametrize("samples", [[], INPUTS.samples])
@pytest.mark.parametrize("names", [['size "in"'], ["two\nlines"], [f"reading_{number}" for number in range(240)]])
def test_a_request_is_strict_whatever_its_fields_are_called(samples, names):
    schema = edits_request(PromptData(replace(INPUTS, samples=samples)), Prompts(), FULL).schema
    schema["$defs"] |= {name: {"type": "string", "enum": names} for name in ("field", "rowField", "a", "b", "c")}
    assert list(strict_faults(strict_form(schema))) == []


def test_the_stand_in_refuses_the_schema_as_it_is_declared(http):
    schema = edits_request(PromptData(INPUTS), Prompts(), FULL).schema
    wanted = {"json_schema": {"name": "answer", "strict": True, "schema": schema}}
    with OpenAI() as provider:
        answer = http.post(f"{provider.base_url}/chat/completions", json={"messages": [], "response_format": wanted})
    assert (answer.status_code, "Invalid schema for response_format" in answer.text) == (400, True)


@pytest.mark.parametrize(
    ("replies", "editing_fault", "tool_fault"),
    [
        (["Sure!", "There are no orders."], "no JSON object", "without calling the tool"),
        ([{"edits": []}, failure(400, "It does not support tools")], "no edit", "does not support tools"),
        ([{"edits": [{"op": "x"}]}, calling("list_orders"), failure(400, "Bad turn")], '"x"', "Bad turn"),
    ],
)
def test_the_trial_names_what_does_not_work(scripted, http, replies, editing_fault, tool_fault):
    scripted.will_answer(*replies)
    trial = run_trial(ToolCallingModel(scripted.config(), http), Prompts())
    assert editing_fault in trial.editing_fault
    assert tool_fault in trial.tool_fault
