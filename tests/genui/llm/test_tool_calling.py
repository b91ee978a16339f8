"""Tool calls and thoughts, in the forms in which providers send them."""

import httpx2
import pytest

from genui.llm.errors import TruncatedError
from genui.llm.tool_calling import ToolCallingModel
from tests.support.model import Stream, calling, chunk, completion, failure

QUESTION = [{"role": "user", "content": "Go"}]
SCHEMA = {"$schema": "x", "type": "object", "properties": {"unit": {"const": "km"}}}


@pytest.fixture
def converse(server):
    def converse(*replies, on_reply=lambda *_: None, schema=SCHEMA, **config):
        server.will_answer(*replies)
        with httpx2.Client(trust_env=False) as http:
            tools = [{"name": "a", "description": "A", "parameters": schema}]
            return ToolCallingModel(server.config(**config), http).converse(QUESTION, tools, on_reply)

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
        converse(Stream(chunk(tool_calls=[whole("a", '{"n"')]), finish_reason="length"))


def test_it_can_still_be_asked_for_plain_answers(server):
    server.will_answer("In a conversation", "Asked")
    heard = []
    with httpx2.Client(trust_env=False) as http:
        model = ToolCallingModel(server.config(), http)
        model.converse(QUESTION, [], lambda _, words: heard.append(words))
        assert (model.ask(QUESTION), heard[-1]) == ("Asked", "In a conversation")
