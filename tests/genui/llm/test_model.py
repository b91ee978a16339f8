"""The real `openai` client against a scripted server: answers, progress and cost."""

import itertools
import json
import subprocess
import sys
import threading

import httpx2
import pytest

from genui.llm.errors import ModelError
from genui.llm.model import Model
from genui.llm.tokens import count_tokens
from tests.support.model import KEY, Stream, chunk, completion, failure
from tests.support.needs import ROOT
from tests.support.waiting import PATIENCE_SECONDS

QUESTION = [{"role": "system", "content": "Be brief."}, {"role": "user", "content": "Sort the table by date."}]


class CancelledError(Exception):
    pass


def cancel(_):
    raise CancelledError


@pytest.fixture
def connect(server):
    with httpx2.Client(trust_env=False) as http_client:
        yield lambda **changes: Model(server.config(**changes), http_client)


@pytest.mark.parametrize(
    "reply",
    [
        Stream("Do", "ne 👍"),
        completion("Done 👍"),
        completion("Done 👍", finish_reason=None, usage=None),
        completion([{"type": "text", "text": "Done"}, {"type": "thinking"}, {"type": "text", "text": " 👍"}]),
        Stream({"choices": [], "prompt_filter_results": []}, b": keep-alive\n\n", {"choices": [{}]}, "Done 👍"),
        Stream("<thi", "nk>{hm}</think>\n", "Done 👍"),
        Stream(chunk(reasoning_content="Hm."), "Done 👍"),
        Stream("Done \ud83d", "\udc4d"),
    ],
    ids=["stream", "whole", "bare", "parts", "empty events", "inline thoughts", "thoughts", "split character"],
)
def test_an_answer_is_read_however_it_comes(server, connect, reply):
    server.will_answer(reply)
    assert connect().ask(QUESTION) == "Done 👍"
    [request] = server.requests
    assert (request.path, request.headers["authorization"]) == ("/v1/chat/completions", f"Bearer {KEY}")
    assert server.bodies[0].items() >= {"model": "scripted", "messages": QUESTION, "stream": True}.items()


def test_half_a_character_is_neither_sent_nor_returned(server, connect):
    server.will_answer(Stream("b\ud83d"))
    assert connect().ask([{"role": "user", "content": "a\ud83d"}]) == "b�"
    assert server.prompts == ["a?"]


def test_progress_is_heard_before_the_answer_ends(server, connect):
    rest, heard = threading.Event(), []
    server.will_answer(Stream("One two three", rest, " four"))

    def hear(tokens):
        heard.append(tokens)
        rest.set()

    assert connect().ask(QUESTION, on_progress=hear) == "One two three four"
    assert heard[0] == 3


def test_cancelling_hangs_up_and_still_counts(server, connect):
    cancelled = threading.Event()
    stream, model = Stream("One two", cancelled, *itertools.repeat("more " * 1000, 2000)), connect()
    server.will_answer(stream)
    with pytest.raises(CancelledError):
        model.ask(QUESTION, on_progress=cancel)
    cancelled.set()
    assert stream.hung_up.wait(PATIENCE_SECONDS)
    assert model.spent.output_tokens == 2
    assert model.spent.input_tokens > 0


def test_a_wait_for_a_rate_limit_can_be_cancelled(server, connect):
    server.will_answer(failure(429, retry_after=100))
    with pytest.raises(CancelledError):
        connect().ask(QUESTION, on_progress=cancel)
    assert len(server.requests) == 1


def test_cost_adds_up_over_answers_and_failures(server, connect):
    model = connect()
    server.will_answer(failure(503, retry_after=0), "Done", Stream("Ha", finish_reason="length"))
    model.ask(QUESTION)
    with pytest.raises(ModelError):
        model.ask(QUESTION)
    assert (model.spent.input_tokens, model.spent.output_tokens) == (1800, 80)
    assert model.spent.seconds > 0


@pytest.mark.parametrize("usage", [None, {"prompt_tokens": 0}, {"prompt_tokens": "9", "completion_tokens": -4}, [1]])
def test_tokens_that_are_not_reported_are_estimated(server, connect, usage):
    model = connect()
    server.will_answer(Stream("One two three", usage=usage))
    model.ask(QUESTION)
    assert (model.spent.input_tokens, model.spent.output_tokens) == (
        count_tokens("Be brief. Sort the table by date."),
        3,
    )


def test_thoughts_that_only_the_total_shows_are_counted(server, connect):
    model = connect()
    server.will_answer(completion("Done", usage={"prompt_tokens": 10, "completion_tokens": 1, "total_tokens": 311}))
    model.ask(QUESTION)
    assert model.spent.output_tokens == 301


@pytest.mark.parametrize("key", ["", KEY])
def test_nothing_from_the_environment_is_sent(server, connect, monkeypatch, key):
    for name in ("API_KEY", "ADMIN_KEY", "ORG_ID", "PROJECT_ID"):
        monkeypatch.setenv(f"OPENAI_{name}", "operators-own")
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", "Authorization: Bearer operators-own\nX-Token: operators-own")
    server.will_answer("Done")
    model = connect(api_key=key)
    model.ask(QUESTION)
    model.list_models()
    assert ["operators-own" in str(request.headers) for request in server.requests] == [False, False]
    assert {request.headers["authorization"] for request in server.requests} == {f"Bearer {key}" if key else None}


@pytest.mark.parametrize(
    ("body", "names"),
    [
        ({"data": [{"id": "b"}, {"id": "models/a"}, {"id": "b"}, {"id": 3}, {"id": "\ud83d"}, None]}, ["a", "b"]),
        ([{"id": "a"}], ["a"]),
        ({"object": "list", "data": None}, []),
    ],
)
def test_models_are_listed(server, connect, body, names):
    server.pages["/v1/models"] = 200, body
    assert connect().list_models() == names


@pytest.mark.parametrize(
    ("page", "cause"),
    [((200, {"hello": 1}), "list of models"), ((200, "<html>"), "cannot be read"), (failure(401), "refused the API")],
)
def test_a_list_that_is_none_is_explained(server, connect, page, cause):
    server.pages["/v1/models"] = page
    with pytest.raises(ModelError, match=cause):
        connect().list_models()


def test_anthropic_is_asked_for_its_list_in_its_own_way(server, connect):
    connect(provider="anthropic").list_models()
    [request] = server.requests
    assert request.path == "/v1/models?limit=1000"
    assert (request.headers["x-api-key"], request.headers["authorization"]) == (KEY, None)
    assert request.headers["anthropic-version"]


def test_openai_is_not_imported_until_a_model_is_opened():
    code = "import json, sys, genui.llm.model; print(json.dumps(list(sys.modules)))"
    loaded = json.loads(subprocess.run([sys.executable, "-c", code], cwd=ROOT, capture_output=True, check=True).stdout)
    assert "genui.llm.model" in loaded
    assert "openai" not in loaded
