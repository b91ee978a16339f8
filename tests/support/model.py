"""A scripted OpenAI-compatible server.

    with ScriptedModel() as model:
        model.will_answer({"edits": []}, "any text", failure(429, "Slow down.", retry_after=0))
        Model(model.config(), httpx2.Client()).ask(...)    # Or put `model.settings` into Django's settings.
        assert "a word" in model.prompts[0]

Each chat request takes the next reply, and waits until there is one, so a test decides when the model answers.

| Reply                        | Sent as                                                                       |
|------------------------------|-------------------------------------------------------------------------------|
| a dict, or text              | The model's answer: streamed if the request asks for that, else whole         |
| `completion(...)`            | One JSON body whatever was asked, with any finish reason, usage or refusal    |
| `failure(...)`               | An HTTP error. The client repeats a 429 or 5xx three times, so script four    |
| `Stream(...)`                | Events one by one, which can pause, fail or break off                         |
| `calling(...)`               | A stream that calls tools, in pieces as OpenAI sends them                     |
| `(status, body[, headers])`  | As it is                                                                      |
| a function                   | What it returns, given the request's JSON                                     |

A GET takes no reply. It is answered from `pages`, which starts with a list of models.
"""

import io
import json
import queue
import threading
from contextlib import suppress
from dataclasses import replace

from genui.llm.providers import ModelConfig
from tests.support.loopback import LoopbackServer
from tests.support.waiting import PATIENCE_SECONDS

KEY = "model-key-123"
USAGE = {"prompt_tokens": 900, "completion_tokens": 40, "total_tokens": 940}


def completion(content, finish_reason="stop", usage=USAGE, **message):
    choice = {
        "index": 0,
        "finish_reason": finish_reason,
        "message": {"role": "assistant", "content": content, **message},
    }
    return 200, {"id": "1", "object": "chat.completion", "created": 0, "choices": [choice], "usage": usage}


def failure(status, message="", retry_after=None, **error):
    headers = {} if retry_after is None else {"retry-after": retry_after}
    return status, {"error": {"message": message, **error}}, headers


def chunk(finish_reason=None, **delta):
    choice = {"index": 0, "finish_reason": finish_reason, "delta": delta}
    return {"id": "1", "object": "chat.completion.chunk", "created": 0, "choices": [choice]}


class Stream:
    """A step is text of the answer, an event as a dict, raw bytes, or a `threading.Event` to wait for.

    With `finish_reason=None` it ends after the last step, as if the server had died. `hung_up` is set if the client
    left before the end.
    """

    def __init__(self, *steps, finish_reason="stop", usage=USAGE):
        self._steps, self._finish_reason, self._usage = steps, finish_reason, usage
        self.hung_up = threading.Event()

    def send(self, request):
        steps = [chunk(role="assistant", content=""), *self._steps]
        if self._finish_reason:
            steps.append(chunk(self._finish_reason))
            if self._usage and json.loads(request.body).get("stream_options", {}).get("include_usage"):
                steps.append({"choices": [], "usage": self._usage})
            steps.append(b"data: [DONE]\n\n")
        try:
            request.send_response(200)
            request.send_header("content-type", "text/event-stream")
            request.end_headers()
            for step in steps:
                if isinstance(step, threading.Event):
                    step.wait(PATIENCE_SECONDS)
                else:
                    request.wfile.write(step if isinstance(step, bytes) else _event(step))
        except ConnectionError:
            self.hung_up.set()


def calling(*calls, after=()):
    """A call is a name, or a name and its arguments, as a dict or as raw text. `after` are the steps before them."""
    steps = list(after)
    for index, call in enumerate(calls):
        name, arguments = (call, {}) if isinstance(call, str) else call
        text = arguments if isinstance(arguments, str) else json.dumps(arguments)
        first = {"index": index, "id": f"call_{index}", "function": {"name": name, "arguments": text[:3]}}
        steps += [chunk(tool_calls=[first]), chunk(tool_calls=[{"index": index, "function": {"arguments": text[3:]}}])]
    return Stream(*steps, finish_reason="tool_calls")


def _event(step):
    return f"data: {json.dumps(chunk(content=step) if isinstance(step, str) else step)}\n\n".encode()


class ScriptedModel(LoopbackServer):
    def __init__(self):
        self._replies = queue.Queue()
        self.pages = {"/v1/models": (200, {"object": "list", "data": [{"id": "scripted"}, {"id": "another"}]})}
        super().__init__()
        self.base_url = f"{self.origin}/v1"
        self.settings = {"LLM_BASE_URL": self.base_url, "LLM_MODEL": "scripted", "LLM_API_KEY": KEY}

    def config(self, **changes):
        return replace(ModelConfig("scripted", base_url=self.base_url, api_key=KEY), **changes)

    def will_answer(self, *replies):
        for reply in replies:
            self._replies.put(reply)

    def answer(self, request):
        if request.command == "GET":
            return self.pages.get(request.path.partition("?")[0], failure(404, "No such page."))
        reply, body = failure(400, "The test scripted no reply."), json.loads(request.body)
        with suppress(queue.Empty):
            reply = self._replies.get(timeout=PATIENCE_SECONDS)
        reply = reply(body) if callable(reply) else reply
        reply = json.dumps(reply) if isinstance(reply, dict) else reply
        if isinstance(reply, str):
            half = len(reply) // 2
            reply = Stream(reply[:half], reply[half:]) if body.get("stream") else completion(reply)
        return self.send(reply, request)

    def send(self, reply, request):
        if isinstance(reply, Stream):
            reply.send(request)
            request.wfile = io.BytesIO()  # The response is out, so the one returned here goes nowhere.
            return 200, ""
        return reply

    @property
    def bodies(self):
        """The JSON of each chat request."""
        return [json.loads(request.body) for request in self.requests if request.command == "POST"]

    @property
    def prompts(self):
        return ["\n".join(message["content"] or "" for message in body["messages"]) for body in self.bodies]
