"""Tool calls and thoughts, in the forms in which providers send them."""

import httpx2
import pytest

from genui.llm.errors import ModelError, TruncatedError
from genui.llm.tool_calling import ToolCallingModel
from tests.support.model import Stream, calling, chunk, completion, failure
from tests.support.providers import response_events

QUESTION = [{"role": "user", "content": "Go"}]
SCHEMA = {"$schema": "x", "type": "object", "properties": {"unit": {"const": "km"}}}


@pytest.fixture
def converse(server):
    def converse(*replies, on_reply=lambda *_: None, schema=SCHEMA, others=(), messages=QUESTION, **config):
        server.will_answer(*replies)
        with httpx2.Client(trust_env=False) as http:
            tools = [{"name": "a", "description": "A", "parameters": schema}]
            tools += [{"name": name, "description": name, "parameters": {}} for name in others]
            return ToolCallingModel(server.config(**config), http).converse(messages, tools, on_reply)

    return converse


def whole(name, arguments, **fields):
    return {"function": {"name": name, "arguments": arguments}, **fields}


A, B = '{"n": 1}', '{"n": 2}'
FORMS = {
    "in pieces": calling(("a", A), ("b", B)),
    "with no index": Stream(chunk(tool_calls=[whole("a", A, id="1"), whole("b", B, id="2")])),
    "with no index or id": Stream(chunk(tool_calls=[whole("a", A, id="")]), chunk(tool_calls=[whole("b", B, id="")])),
    "all at index 0": Stream(chunk(tool_calls=[whole("a", A, id="1", index=0), whole("b", B, id="2", index=0)])),
    "all with one id": Stream(chunk(tool_calls=[whole("a", A, id="1"), whole("b", B, id="1")])),
    "as objects": Stream(chunk(tool_calls=[whole("a", {"n": 1}, index=0), whole("b", {"n": 2}, index=1)])),
    "not streamed": completion(None, tool_calls=[whole("a", A, id="1"), whole("b", B, id="2")]),
}


@pytest.mark.parametrize("form", FORMS)
def test_calls_are_told_apart(converse, form):
    assert [(call.name, call.arguments) for call in converse(FORMS[form]).calls] == [("a", A), ("b", B)]


def test_a_call_without_arguments_does_not_swallow_the_next(converse):
    calls = converse(Stream(chunk(tool_calls=[whole("a", "")]), chunk(tool_calls=[whole("b", B)]))).calls
    assert [(call.name, call.arguments) for call in calls] == [("a", "{}"), ("b", B)]


def test_thoughts_and_words_only_grow_whatever_the_chunks(converse):
    heard = []
    converse(Stream(*"<think>\nHm, a < b.</think>\n\nSo \ud83d\ude00."), on_reply=lambda *both: heard.append(both))
    assert heard[-1] == ("Hm, a < b.", "So 😀.")
    assert all(heard[-1][0].startswith(thoughts) and heard[-1][1].startswith(words) for thoughts, words in heard)
    assert converse(Stream("<", "t")).so_far() == ("", "<t")


def test_gemini_gets_its_part_of_json_schema_and_objections_are_heeded(converse, server):
    converse(failure(400, "Unknown name stream_options"), "Yes", provider="gemini")
    assert "stream_options" not in server.bodies[1]
    schema = {"type": "object", "properties": {"unit": {"enum": ["km"]}}}
    assert server.bodies[1]["tools"][0]["function"]["parameters"] == schema


def test_gemini_gets_the_shared_parts_of_an_older_schema(converse, server):
    older = {"properties": {"to": {"$ref": "#/definitions/Place"}}, "definitions": {"Place": {"type": "string"}}}
    converse("Yes", schema=older, provider="gemini")
    sent = server.bodies[0]["tools"][0]["function"]["parameters"]
    assert (sent["properties"]["to"], sent["$defs"]) == ({"$ref": "#/$defs/Place"}, older["definitions"])


def test_a_call_that_was_cut_short_is_never_used(converse):
    with pytest.raises(TruncatedError):
        converse(*[Stream(chunk(tool_calls=[whole("a", '{"n"')]), finish_reason="length")] * 2)


def test_thoughts_that_fill_the_limit_get_more_room_but_text_is_never_repeated(converse, server):
    heard = []
    thinking = Stream(chunk(reasoning="Hm."), finish_reason="length")
    converse(thinking, Stream(chunk(reasoning="Ah."), "Yes"), on_reply=lambda *both: heard.append(both))
    assert heard[-1] == ("Hm.\n\nAh.", "Yes")
    assert server.bodies[0]["max_tokens"] < server.bodies[1]["max_tokens"]
    with pytest.raises(TruncatedError):
        converse(Stream(chunk(reasoning="Hm."), "Half", finish_reason="length"))


TEXT, NUMBER = {"type": "string"}, {"type": "number"}


@pytest.mark.parametrize(
    ("schema", "sent"),
    [
        (
            {"properties": {"a": {"type": ["array", "null"]}, "b": {"type": "array", "items": [TEXT, NUMBER]}}},
            {
                "properties": {
                    "a": {"type": ["array", "null"], "items": {}},
                    "b": {"type": "array", "items": {"anyOf": [TEXT, NUMBER]}},
                }
            },
        ),
        (
            {
                "oneOf": [
                    {"properties": {"id": TEXT, "a": TEXT}, "required": ["id", "a"]},
                    {"properties": {"id": NUMBER}, "required": ["id"]},
                ]
            },
            {"properties": {"id": {"anyOf": [TEXT, NUMBER]}, "a": TEXT}, "required": ["id"]},
        ),
        (
            {"allOf": [{"$ref": "#/$defs/A"}], "$defs": {"A": {"properties": {"a": TEXT}, "required": ["a"]}}},
            {
                "properties": {"a": TEXT},
                "required": ["a"],
                "$defs": {"A": {"properties": {"a": TEXT}, "required": ["a"]}},
            },
        ),
        ({"properties": [], "anyOf": 3, "required": True, "not": {}, "enum": []}, {"properties": {}}),
    ],
    ids=["arrays", "alternatives", "reference", "malformed"],
)
def test_a_schema_that_providers_refuse_is_mended(converse, server, schema, sent):
    converse("Yes", schema=schema)
    assert server.bodies[0]["tools"][0]["function"]["parameters"] == sent | {"type": "object"}


def offered(server):
    return [tool["function"]["name"] for tool in server.bodies[-1]["tools"]]


@pytest.mark.parametrize(
    "objection",
    [
        "Invalid schema for function 'b': 'x' is not a 'regex'.",
        "tools.1.custom.input_schema: JSON schema is invalid.",
        "* GenerateContentRequest.tools[0].function_declarations[1].parameters: missing field.",
    ],
)
def test_a_tool_that_is_still_refused_is_left_out(converse, server, objection):
    reply = converse(failure(400, objection), "Yes", others=["b", "c"])
    assert (offered(server), list(reply.tools_left_out)) == (["a", "c"], ["b"])
    assert objection in reply.tools_left_out["b"]


def test_of_too_many_tools_those_in_use_and_those_asked_for_stay(converse, server):
    earlier = {"role": "assistant", "content": None, "tool_calls": [whole("used", "{}")]}
    too_many = failure(400, "Invalid 'tools': array too long. Expected an array with maximum length 3, but got 5.")
    messages = [earlier, {"role": "user", "content": "Any open issue?"}]
    reply = converse(too_many, "Yes", others=["b", "listIssues", "c", "used"], messages=messages)
    assert (offered(server), list(reply.tools_left_out)) == (["a", "listIssues", "used"], ["b", "c"])


@pytest.mark.parametrize(
    ("objection", "sent"),
    [("reasoning_content must be passed back", ["Hm.", ""]), ("'reasoning_content' is unsupported", [None, None])],
)
def test_earlier_thoughts_are_sent_as_the_server_demands(converse, server, objection, sent):
    answer = {"role": "assistant", "content": "Hi"}
    converse(failure(400, objection), "Yes", messages=[answer | {"reasoning_content": "Hm."}, answer])
    assert [message.get("reasoning_content") for message in server.bodies[-1]["messages"]] == sent


NO_TOOLS = [failure(400, "Function tools with reasoning_effort are not supported. Use /v1/responses.")] * 2


def test_a_conversation_is_translated_for_the_responses_api(converse, server):
    picture = [{"type": "text", "text": "This"}, {"type": "image_url", "image_url": {"url": "data:,"}}]
    messages = [
        {"role": "user", "content": picture},
        {"role": "assistant", "content": "Looking.", "tool_calls": [whole("a", A, id="1")]},
        {"role": "tool", "tool_call_id": "1", "content": "Seen"},
    ]
    output = [{"type": "reasoning"}, {"type": "message", "content": [{"type": "output_text", "text": "Again."}]}]
    output.append({"type": "function_call", "call_id": "2", "name": "a", "arguments": B})
    reply = converse(*NO_TOOLS, (200, {"status": "completed", "error": None, "output": output}), messages=messages)
    assert (reply.text, [(call.id, call.arguments) for call in reply.calls]) == ("Again.", [("2", B)])
    assert server.requests[-1].path == "/v1/responses"
    parts = [{"type": "input_text", "text": "This"}, {"type": "input_image", "image_url": "data:,", "detail": "auto"}]
    assert server.bodies[-1]["input"] == [
        {"role": "user", "content": parts},
        {"role": "assistant", "content": "Looking."},
        {"type": "function_call", "call_id": "1", "name": "a", "arguments": A},
        {"type": "function_call_output", "call_id": "1", "output": "Seen"},
    ]


def ending(status, **fields):
    return {"type": f"response.{status}", "response": {"status": status, **fields}}


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        (failure(404, "Not found"), "needs the Responses API"),
        (response_events(ending("failed", error={"message": "Overloaded"})), "Overloaded"),
        (response_events({"type": "error", "message": "Overloaded"}), "Overloaded"),
        (response_events({"type": "response.output_text.delta", "delta": "Half"}, ending("incomplete")), "cut off"),
        (response_events({"type": "response.refusal.delta", "delta": "No."}, ending("completed")), "refused. No."),
        (response_events(), "broke before"),
    ],
)
def test_a_failure_of_the_responses_api_is_named(converse, reply, cause):
    with pytest.raises(ModelError, match=cause):
        converse(*NO_TOOLS, reply, retries=0)


def test_it_can_still_be_asked_for_plain_answers(server):
    server.will_answer("In a conversation", "Asked")
    heard = []
    with httpx2.Client(trust_env=False) as http:
        model = ToolCallingModel(server.config(), http)
        model.converse(QUESTION, [], lambda _, words: heard.append(words))
        assert (model.ask(QUESTION), heard[-1]) == ("Asked", "In a conversation")
