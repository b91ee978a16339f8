"""The real `openai` client against a scripted server that fails in each way."""

import socket
import threading
import time
import traceback
from email.utils import formatdate

import httpx2
import pytest

from genui.llm import client
from genui.llm import model as model_module
from genui.llm.errors import ContextTooSmallError, ModelError, TruncatedError
from genui.llm.model import Model
from tests.support.model import KEY, Stream, chunk, completion, failure

QUESTION = [{"role": "user", "content": "Sort the table by date."}]
NO_WORKSPACE = "anthropic-workspace-id is required when authenticating with an identity-linked API key"


def relayed(cause):
    """An error as OpenRouter passes it on."""
    return failure(400, "Provider returned error", metadata={"raw": cause, "provider_name": "Crucible"})


@pytest.fixture
def ask(server):
    with httpx2.Client(trust_env=False, follow_redirects=True) as http_client:
        yield lambda messages=QUESTION, **changes: Model(server.config(**changes), http_client).ask(messages)


@pytest.fixture(autouse=True)
def waits(monkeypatch):
    """The seconds that the client would have waited."""
    seconds = []
    monkeypatch.setattr(model_module, "_wait", lambda duration, _: seconds.append(duration))
    return seconds


@pytest.mark.parametrize(
    "mishap",
    [
        failure(429),
        failure(500),
        failure(529, "Overloaded"),
        (502, "<html>Bad gateway</html>"),
        (200, {"error": {"message": "Upstream failed"}}),
        Stream("Half of", {"error": {"message": "Overloaded"}}),
        Stream("Half of", finish_reason=None),
        (200, {"choices": []}, {"content-length": 999}),
    ],
)
def test_a_passing_failure_is_tried_again(server, ask, mishap):
    server.will_answer(mishap, "Done")
    assert ask() == "Done"


@pytest.mark.parametrize(
    ("headers", "least", "most"),
    [
        ({"retry-after": "7"}, 7, 7),
        ({"retry-after": "7", "retry-after-ms": "6500"}, 6.5, 6.5),
        ({"retry-after": "Mon, 01 Jan 2001 00:00:00 GMT"}, 0, 0),
        ({"retry-after": "soon"}, 0.3, 0.7),
        ({"retry-after": "-1"}, 0.3, 0.7),
    ],
)
def test_retry_after_is_obeyed(server, ask, waits, headers, least, most):
    server.will_answer((429, {}, headers), "Done")
    ask()
    assert least <= waits[0] <= most


@pytest.mark.parametrize(("delay", "seconds"), [("39s", 39), ("45.837906927s", 45.837906927)])
def test_geminis_wait_is_read_from_the_body(server, ask, waits, delay, seconds):
    server.will_answer((429, [{"error": {"details": [{"@type": "QuotaFailure"}, {"retryDelay": delay}]}}]), "Done")
    ask()
    assert waits == [seconds]


def test_retry_after_may_be_a_date(server, ask, waits):
    server.will_answer(lambda _: failure(429, retry_after=formatdate(time.time() + 110, usegmt=True)), "Done")
    ask()
    assert 10 < waits[0] <= 110


def test_retries_back_off_and_end(server, ask, waits):
    server.will_answer(*[failure(503, "Loading the model.")] * 4)
    with pytest.raises(ModelError, match=r"HTTP 503\. Loading the model\."):
        ask()
    assert len(server.requests) == 4
    assert waits[0] < waits[1] < waits[2]


@pytest.mark.parametrize(
    ("reply", "kind", "cause"),
    [
        (failure(429, "Slow down.", retry_after=3600), ModelError, "Slow down. Try again in 60 minutes"),
        (failure(429, "Check your plan.", code="insufficient_quota"), ModelError, "out of credit"),
        (failure(401), ModelError, "refused the API key"),
        ((400, [{"error": {"message": "API key not valid."}}]), ModelError, "refused the API key"),
        (failure(400, NO_WORKSPACE), ModelError, "Create a key that is scoped to a workspace"),
        (relayed('{"error": {"message": "One image at most."}}'), ModelError, "Crucible said: One image at most"),
        (relayed("The prompt is too long."), ContextTooSmallError, "Crucible said: The prompt"),
        (failure(403, "Not in your region."), ModelError, "HTTP 403. Not in your region"),
        (failure(404, "No such model"), ModelError, "No such model. Check the model's name"),
        ((422, {"detail": [{"loc": ["body", "model"], "msg": "unknown"}]}), ModelError, "body model unknown"),
        ((307, "", {"location": "/v1/elsewhere"}), ModelError, "redirect"),
        ((200, "<html>", {"content-type": "text/html"}), ModelError, "did not answer with a chat completion"),
        ((200, {"choices": [None]}), ModelError, "did not answer with a chat completion"),
        (Stream(b"data: {broken\n\n"), ModelError, "cannot be read"),
        ((200, "[" * 100_000, {"content-type": "application/json"}), ModelError, "cannot be read"),
        (completion(None, refusal="Not this."), ModelError, "refused. Not this."),
        (Stream(chunk(refusal="Not "), chunk(refusal="this.")), ModelError, "refused. Not this."),
        (Stream("Well", finish_reason="content_filter"), ModelError, "refused"),
        (failure(400, "Filtered.", code="content_filter"), ModelError, "content filter"),
        (Stream('{"half of a', finish_reason="length"), TruncatedError, "cut off"),
        (Stream("x" * 200_001), ModelError, "over 200,000 characters"),
        (completion("", "MAX_TOKENS"), TruncatedError, "cut off"),
        (failure(400, "This model's maximum context length is 8192 tokens."), ContextTooSmallError, "8192"),
        (failure(400, "prompt is too long: 210000 tokens > 200000 maximum"), ContextTooSmallError, "does not fit"),
        (failure(400, "The input token count (9) exceeds the maximum."), ContextTooSmallError, "does not fit"),
        (failure(500, "the request exceeds the available context size"), ContextTooSmallError, "does not fit"),
        (Stream({"error": "Context length exceeded"}), ContextTooSmallError, "does not fit"),
        ((413, "<html>"), ContextTooSmallError, "HTTP 413"),
    ],
)
def test_a_lasting_failure_is_explained_at_once(server, ask, reply, kind, cause):
    server.will_answer(reply)
    with pytest.raises(kind, match=cause):
        ask()
    assert len(server.requests) == 1


@pytest.mark.parametrize(
    "reply",
    [
        failure(401, f"Wrong key {KEY}"),
        failure(400, f"Bad header: Bearer {KEY}"),
        failure(500, "x" * 390 + KEY),
        (403, f"{KEY}\0\n" * 1000),
        Stream({"error": {"message": KEY}}),
        completion(None, refusal=KEY),
    ],
)
def test_no_message_or_traceback_holds_the_key(server, ask, reply):
    server.will_answer(reply)
    with pytest.raises(ModelError) as raised:
        ask(retries=0)
    assert KEY[:8] not in "".join(traceback.format_exception(raised.value))
    assert str(raised.value).isprintable()
    assert len(str(raised.value)) < 500


def test_a_server_that_is_down_is_named(ask):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        host = f"127.0.0.1:{closed.getsockname()[1]}"
        with pytest.raises(ModelError, match=f"{host} cannot be reached: Connection refused"):
            ask(base_url=f"http://{host}/v1")


@pytest.mark.parametrize("stage", ["before the answer", "in the middle"])
def test_silence_times_out_and_is_not_repeated(server, ask, waits, stage):
    never = threading.Event()
    server.will_answer(Stream("Half", never) if stage == "in the middle" else lambda _: never.wait() and "Late")
    try:
        with pytest.raises(ModelError, match="did not answer in time"):
            ask(timeout=0.1)
    finally:
        never.set()
    assert waits == []


def test_an_answer_that_never_pauses_times_out_too(server, ask):
    server.will_answer(Stream(*[b":\n"] * 1_000_000))
    with pytest.raises(ModelError, match="did not answer in time"):
        ask(timeout=0.1)


@pytest.mark.parametrize("reply", [Stream("x" * 2**21), (500, "x" * 2**21)])
def test_an_answer_has_a_size_limit(server, ask, monkeypatch, reply):
    monkeypatch.setattr(client, "MAX_RESPONSE_BYTES", 2**20)
    server.will_answer(reply)
    with pytest.raises(ModelError, match="over 1 MB"):
        ask()


def words(count):
    return [{"role": "user", "content": "word " * count}]


@pytest.mark.parametrize(
    ("sent", "read", "context"), [(2200, 2048, 2048), (2000, 1026, 2048), (5000, 300, 2048), (5000, 2048, None)]
)
def test_a_prompt_that_ollama_cut_silently_is_noticed(server, ask, sent, read, context):
    if context:
        server.pages["/api/ps"] = 200, {"models": [{"name": "scripted:latest", "context_length": context}]}
    server.will_answer(Stream({"system_fingerprint": "fp_ollama"}, "Done", usage={"prompt_tokens": read}))
    with pytest.raises(ContextTooSmallError, match=f"cut it to {read} tokens.*OLLAMA_CONTEXT_LENGTH"):
        ask(words(sent))


@pytest.mark.parametrize(
    ("provider", "sent", "read"), [("ollama", 2200, 1900), ("ollama", 1000, 1026), ("compatible", 5000, 300)]
)
def test_a_prompt_that_was_read_whole_passes(server, ask, provider, sent, read):
    server.pages["/api/ps"] = 200, {"models": [{"name": "scripted", "context_length": 2048}]}
    server.will_answer(Stream("Done", usage={"prompt_tokens": read}))
    assert ask(words(sent), provider=provider) == "Done"
