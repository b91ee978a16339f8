"""A real worker and the real `openai` client, against a model that fails in each way that models do."""

import threading

import pytest

from tests.support import answers
from tests.support.clients import mcp_client
from tests.support.model import KEY, ScriptedModel, Stream, completion, failure
from tests.support.product import Product
from tests.support.upstreams import ScriptedUpstream
from tests.support.waiting import wait_until

TOO_LONG = failure(400, "This model's maximum context length is 512 tokens.", code="context_length_exceeded")
NO_SCHEMA = failure(400, "response_format of type json_schema is not supported.", param="response_format")


class StubbornModel(ScriptedModel):
    """While it has a standing reply, it gives that one however often it is asked."""

    standing_reply = None

    def answer(self, request):
        if self.standing_reply:
            self.will_answer(self.standing_reply)
        return super().answer(request)


@pytest.fixture(scope="module")
def model():
    with StubbornModel() as scripted:
        yield scripted


@pytest.fixture(scope="module")
def chat(model, tmp_path_factory):
    settings = model.settings | {"LLM_TIMEOUT_SECONDS": 5}
    with (
        ScriptedUpstream() as upstream,
        Product(tmp_path_factory.mktemp("wrap"), "wrap", "--upstream-url", upstream.url, settings=settings) as product,
        mcp_client(product.url) as client,
    ):
        model.will_answer(answers.retitle("Working"))
        assert refine(client, "Name it")["status"] == "live"
        yield client
        assert upstream.calls == []
        assert "Traceback" not in product.stderr
        assert KEY not in product.stderr


def refine(client, feedback):
    client.call_tool("_ui_refine", {"toolName": "echo", "feedback": feedback})

    def outcome():
        last = client.call_tool("_ui_inspect", {"toolName": "echo"}).structured_content["lastRequest"]
        return last["status"] != "running" and last

    return wait_until(outcome, "the job to end")


@pytest.mark.parametrize(
    ("title", "failures", "wrapping"),
    [
        ("Rate limited", [failure(429, "Slow down.", retry_after=0)] * 2, "%s"),
        ("Overloaded", [failure(503, retry_after=0)], "%s"),
        ("Fenced", [], "Here it is {sort of}:\n```json\n%s\n```\nEnjoy!"),
        ("Thought about", [], "<think>{hmm}</think>%s"),
        ("Schema ignored", ["I would give it a title."], "%s"),
        ("Cut off once", [completion('{"edits": [{"op": "set_', "length")], "%s"),
        ("Too long once", [TOO_LONG], "%s"),
        ("Schema refused", [NO_SCHEMA], "%s"),
    ],
)
def test_it_gets_past_a_failure_that_passes(chat, model, title, failures, wrapping):
    before = len(model.bodies)
    model.will_answer(*failures, wrapping % answers.retitle(title))
    assert refine(chat, f"Call it {title}")["status"] == "live"
    assert title in chat.view("echo")
    assert len(model.bodies) - before == len(failures) + 1


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        (failure(429, "Slow down.", retry_after=0), "429"),
        (failure(500, f"Broke on {KEY}", retry_after=0), "500"),
        (failure(401, f"Bad key {KEY}"), "refused the API key"),
        (Stream("{", threading.Event()), "in time"),
        (completion(None, refusal="Not this."), "Not this."),
        (completion('{"edits": [', "length"), "cut off"),
        (TOO_LONG, "context"),
        ("No JSON here.", "JSON"),
    ],
    ids=["429", "500", "401", "timeout", "refusal", "truncated", "context", "prose"],
)
def test_a_lasting_failure_is_explained_and_the_old_view_goes_on(chat, model, monkeypatch, reply, cause):
    before = chat.view("echo")
    monkeypatch.setattr(model, "standing_reply", reply)
    outcome = refine(chat, "Make it calmer")
    assert outcome["status"] == "failed"
    assert cause in outcome["message"]
    assert KEY not in outcome["message"]
    assert chat.view("echo") == before
