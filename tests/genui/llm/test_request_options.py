"""What is sent to each provider, and how that changes when a server objects."""

import json
import uuid

import httpx2
import jsonschema
import pytest

from genui.llm import model as model_module
from genui.llm.errors import ModelError, TruncatedError
from genui.llm.model import Model
from genui.llm.providers import Output
from genui.llm.request_options import MOST_THINKING_TOKENS, THINKING_TOKENS
from tests.support.model import Stream, chunk, failure

QUESTION = [{"role": "system", "content": "Be brief."}, {"role": "user", "content": "Sort by date."}]
ANSWER = {"op": "sort"}
MANY = {f"p{number}": {"type": "string"} for number in range(100)}
SCHEMA = {
    "type": "object",
    "properties": {
        "op": {"type": "string", "const": "sort"},
        "pattern": {"$ref": "#/$defs/field"},
        "limit": {"oneOf": [{"type": "integer", "minimum": 1}, {"type": "string", "maxLength": 9}]},
    },
    "required": ["op"],
    "additionalProperties": False,
    "$defs": {"field": {"type": "string", "enum": ["booked_on"]}},
}


@pytest.fixture
def ask(server):
    """Each time with a new Model, as each job has. The key is this test's own, so it starts with nothing learned."""
    key = uuid.uuid4().hex
    with httpx2.Client(trust_env=False) as http_client:

        def ask(schema=SCHEMA, **changes):
            model = Model(server.config(api_key=key, **changes), http_client)
            return model.ask(QUESTION, schema=schema, max_tokens=500), model.output

        yield ask


def formats(server):
    return [body.get("response_format", {}).get("type") for body in server.bodies]


def sent_schema(server):
    return server.bodies[-1]["response_format"]["json_schema"]


def test_a_schema_is_sent_as_the_format_and_not_in_the_prompt(server, ask):
    server.will_answer(ANSWER)
    assert ask() == (json.dumps(ANSWER), Output.SCHEMA)
    assert sent_schema(server)["schema"] == SCHEMA
    assert server.bodies[0]["messages"] == QUESTION


def test_strict_mode_spells_left_out_as_null_and_the_caller_never_sees_it(server, ask):
    as_strict_mode_answers = {"op": "sort", "pattern": None, "limit": None}
    server.will_answer(as_strict_mode_answers)
    assert ask(provider="openai") == (json.dumps(ANSWER), Output.STRICT_SCHEMA)
    sent = jsonschema.Draft202012Validator(sent_schema(server)["schema"])
    assert sent.is_valid(as_strict_mode_answers)
    assert sent.is_valid({"op": "sort", "pattern": "booked_on", "limit": 3})
    assert not sent.is_valid(ANSWER)
    assert not sent.is_valid(as_strict_mode_answers | {"op": "other"})


def nested(depth):
    return {"type": "array", "items": nested(depth - 1)} if depth else {"type": "string"}


@pytest.mark.parametrize(("written", "meant"), [('{"a": [1, null]}', {"a": [1, None]}), ("not JSON", "not JSON")])
@pytest.mark.parametrize("extra", [{"type": "object"}, {"type": "array"}, {}])
def test_strict_mode_takes_an_open_value_as_json_text(server, ask, extra, written, meant):
    server.will_answer(reply := ANSWER | {"extra": {"as_json": written}})
    text, output = ask(SCHEMA | {"properties": {"op": {"const": "sort"}, "extra": extra}}, provider="openai")
    assert (json.loads(text), output) == (ANSWER | {"extra": meant}, Output.STRICT_SCHEMA)
    jsonschema.validate(reply, sent_schema(server)["schema"])


@pytest.mark.parametrize("extra", [{"type": "object", "additionalProperties": False, "properties": MANY}, nested(5)])
def test_strict_mode_is_not_asked_for_a_schema_beyond_its_limits(server, ask, extra):
    server.will_answer(ANSWER)
    schema = SCHEMA | {"properties": SCHEMA["properties"] | {"extra": extra}}
    assert ask(schema, provider="azure")[1] is Output.SCHEMA
    assert "strict" not in sent_schema(server)


def test_a_provider_gets_only_the_keywords_that_it_takes(server, ask):
    server.will_answer(ANSWER)
    ask(provider="gemini")
    assert sent_schema(server)["schema"]["properties"] == {
        "op": {"type": "string", "enum": ["sort"]},
        "pattern": {"$ref": "#/$defs/field"},
        "limit": {"anyOf": [{"type": "integer", "minimum": 1}, {"type": "string"}]},
    }


def test_anthropic_reads_the_schema_in_the_prompt(server, ask):
    server.will_answer(ANSWER)
    assert ask(provider="anthropic")[1] is Output.TEXT
    assert formats(server) == [None]
    assert "booked_on" in server.prompts[0]


@pytest.mark.parametrize(
    "refusal",
    [
        failure(400, "'response_format' of this type is not supported with this model."),
        (400, [{"error": {"message": "Request contains an invalid argument."}}]),
        (422, {"detail": [{"loc": ["body", "response_format"], "msg": "Extra inputs are not permitted"}]}),
        failure(400, "Provider returned error", metadata={"raw": '{"error": {"message": "Invalid schema"}}'}),
        failure(500, "invalid JSON schema in format"),
        Stream({"error": {"message": "Failed to compile the grammar"}}),
    ],
)
def test_a_refused_format_falls_back_step_by_step_and_is_remembered(server, ask, refusal):
    server.will_answer(refusal, refusal, refusal, ANSWER, ANSWER)
    assert ask(provider="openai") == ask(provider="openai") == (json.dumps(ANSWER), Output.TEXT)
    assert formats(server) == ["json_schema", "json_schema", "json_object", None, None]
    assert ["booked_on" in prompt for prompt in server.prompts] == [False, False, True, True, True]


def test_a_fallback_that_did_not_help_is_not_remembered(server, ask):
    server.will_answer(*[failure(400, "Bad request")] * 3, ANSWER)
    with pytest.raises(ModelError, match="HTTP 400"):
        ask()
    assert ask()[1] is Output.SCHEMA


def test_what_is_learned_is_for_one_model_and_expires(server, ask, monkeypatch):
    server.will_answer(*[failure(400, "No json_schema here."), ANSWER] * 3)
    ask(name="one")
    monkeypatch.setattr(model_module, "LEARNED_OPTIONS_SECONDS", 0)
    ask(name="other")
    ask(name="other")
    assert formats(server) == ["json_schema", "json_object"] * 3


@pytest.mark.parametrize("reply", ['```json\n{"op": "sort"}\n```', "Sure!", '{"something": "else"}'])
def test_an_ignored_schema_goes_into_the_prompt_from_then_on(server, ask, reply):
    server.will_answer(reply, ANSWER)
    assert ask() == (reply, Output.TEXT)
    ask()
    assert ["booked_on" in prompt for prompt in server.prompts] == [False, True]


@pytest.mark.parametrize(
    ("objection", "changes"),
    [
        ("Unrecognized request argument: stream_options", {"stream_options": None}),
        ("Your organization must be verified to stream this model.", {"stream": False, "stream_options": None}),
        ("'temperature' does not support 0.2 with this model.", {"temperature": None}),
        ("Use 'max_completion_tokens' instead.", {"max_tokens": None, "max_completion_tokens": 500}),
        ("max_tokens is too large: 500.", {"max_tokens": None}),
        ("The maximum context length is 600 (200 in the messages, 500 in the completion).", {"max_tokens": None}),
        ("System role not supported", {"messages": [{"role": "user", "content": "Be brief.\n\nSort by date."}]}),
    ],
)
def test_only_what_a_server_objects_to_is_changed(server, ask, objection, changes):
    server.will_answer(failure(400, objection), ANSWER, ANSWER)
    ask()
    ask()
    first, second, third = server.bodies
    assert second == third == {key: value for key, value in (first | changes).items() if value is not None}


def test_a_known_reasoning_model_gets_room_to_think_and_no_temperature(server, ask):
    server.will_answer(ANSWER)
    ask(provider="openai", name="gpt-5-mini")
    assert server.bodies[0]["max_completion_tokens"] == 500 + THINKING_TOKENS
    assert not server.bodies[0].keys() & {"temperature", "max_tokens"}


@pytest.mark.parametrize(
    "thinking",
    [
        Stream("<think>Let me", finish_reason="length"),
        Stream(chunk(reasoning="Let me"), finish_reason="length"),
        Stream(finish_reason="length", usage={"completion_tokens_details": {"reasoning_tokens": 500}}),
        Stream(finish_reason="length", usage={"completion_tokens": 500, "completion_tokens_details": {}}),
    ],
)
def test_a_model_that_thinks_past_the_limit_gets_more_room_up_to_a_bound(server, ask, thinking):
    server.will_answer(thinking, ANSWER, thinking, thinking, thinking)
    assert ask()[0] == json.dumps(ANSWER)
    for _ in range(2):
        with pytest.raises(TruncatedError):
            ask()
    room = [body["max_tokens"] - 500 for body in server.bodies]
    assert room == [0, THINKING_TOKENS, THINKING_TOKENS, MOST_THINKING_TOKENS, MOST_THINKING_TOKENS]
