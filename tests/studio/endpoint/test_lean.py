"""The lean path against the SDK's: the caller gets the same response, and the upstream the same call.

One Daphne process serves all of these tests, with the product's request class, as it does in production.
"""

import json
import re
import socket
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from types import SimpleNamespace

import httpx2
import pytest

from tests.support.clients import ACCEPT
from tests.support.needs import ROOT
from tests.support.product import clean_environment
from tests.support.raw_upstream import NEW, OLD, RawUpstream, answer, chunked, event, head, progress, whole
from tests.support.upstreams import child_process, text, tool
from tests.support.waiting import wait_until

pytestmark = pytest.mark.slow

PREFIX = "io.modelcontextprotocol/"
ENVELOPE = {f"{PREFIX}protocolVersion": NEW, f"{PREFIX}clientCapabilities": {}}
REGION = {"type": "object", "properties": {"region": {"type": "string", "x-mcp-header": "Region"}}}
TOOLS = [
    tool("echo", novel=None, annotations={"readOnlyHint": True}),
    tool("where", inputSchema=REGION),
    tool("rows", outputSchema={"type": "array"}),
]
ODD = {"z": 2**70, "content": [{"type": "novel", "none": None}], "structuredContent": [1.0, 1e-7, "é\u2028\0"]}
LOG = {"method": "notifications/message", "params": {"level": "info", "data": "working"}}


def error(code):
    return lambda call: whole(answer(call, error={"code": code, "message": "No", "data": {"why": None}}))


ANSWERS = {
    "odd": lambda call: whole(answer(call, ODD | {"_meta": {"k": None}})),
    "structured": lambda call: whole(answer(call, {"structuredContent": {'é"': ODD}, "content": [], 'é"': None})),
    "infinite": lambda call: whole(b'{"jsonrpc":"2.0","id":%d,"result":{"a":1e999}}' % call["id"]),
    "talkative": lambda call: chunked(
        [progress(call, 1), progress(call, 2, total=2, message="é"), event(LOG), event(answer(call))]
    ),
    "asking": lambda call: whole(answer(call, {"resultType": "input_required", "inputRequests": {"a": {}}})),
    "down": lambda call: whole(b"", status=500),
    **{str(code): error(code) for code in (-32600, -32601, -32602, -32603, -32021, 7)},
}


def call(words, **meta):
    return {"params": {"name": "echo", "arguments": {"text": words, "big": 2**70, "none": None}, "_meta": meta}}


TAKEN = {
    **{name: call(name) for name in ANSWERS},
    "progress": call("talkative", progressToken="p", **{f"{PREFIX}logLevel": "debug"}),
    "no arguments": {"params": {"name": "echo"}},
    "an unknown tool": {"params": {"name": "nothing"}},
    "an argument as a header": {
        "params": {"name": "where", "arguments": {"region": "eu"}},
        "headers": {"mcp-param-region": "eu"},
    },
    "an id in words": call("odd") | {"id": 'é"'},
    "a large id": call("odd") | {"id": 2**70},
    "a body that arrives in pieces": call("x" * 600_000),
    "a charset": call("odd") | {"headers": {"content-type": "application/json; charset=utf-8", "accept": "*/*"}},
    "a list": {"method": "tools/list", "params": {}},
    "a later page": {"method": "tools/list", "params": {"cursor": "2"}},
    "a view": {"method": "resources/read", "params": {"uri": "ui://echo"}},
    "another view": {"method": "resources/read", "params": {"uri": "ui://where"}},
    "no such resource": {"method": "resources/read", "params": {"uri": "note://1"}},
}
FAULTY = {
    **{f"id {value}": call("odd") | {"id": value} for value in (None, True, 1.5, [1])},
    **{
        f"params {value}": {"params": value} for value in (None, [], {}, {"name": 1}, {"name": "echo", "arguments": []})
    },
    **{f"token {value}": call("talkative", progressToken=value) for value in (None, True, 1.5, {})},
    "meta": {"params": {"name": "echo", "_meta": 1}},
    "capabilities": call("odd", **{f"{PREFIX}clientCapabilities": 1}),
    "level": call("odd", **{f"{PREFIX}logLevel": "loud"}),
    "version": call("odd", **{f"{PREFIX}protocolVersion": OLD}),
    "a missing header": {"params": {"name": "where", "arguments": {"region": "eu"}}},
    "jsonrpc": call("odd") | {"jsonrpc": "1.0"},
    "more fields": call("odd") | {"extra": 1},
    "a method that is a list": call("odd") | {"method": ["tools/call"]},
    "a uri that is a list": {"method": "resources/read", "params": {"uri": []}},
    **{
        f"{name}: {value}": call("odd") | {"headers": {name: value}}
        for name, value in [
            ("accept", "application/json"),
            ("accept", "text/event-stream"),
            ("content-type", "text/plain"),
            ("mcp-protocol-version", "2099-01-01"),
            ("mcp-protocol-version", "2024-11-05"),
            ("mcp-method", "tools/list"),
            ("mcp-name", "where"),
            ("Mcp-Name", "echo"),
            ("mcp-session-id", "unknown"),
        ]
    },
}


@pytest.fixture
def upstream():
    with RawUpstream(NEW, TOOLS) as raw:
        raw.on_call = lambda call: ANSWERS.get(call["params"].get("arguments", {}).get("text"), ANSWERS["odd"])(call)
        yield raw


@pytest.fixture(scope="module")
def daphne(tmp_path_factory):
    """The origin of the server. Requests wait in the socket's queue until it has started."""
    settings = {"GENUI_DATA_DIR": str(tmp_path_factory.mktemp("daphne")), "GENUI_BROWSER": "none"}
    with socket.create_server(("127.0.0.1", 0)) as listener:
        command = [sys.executable, "-m", "daphne", "--verbosity", "0", "--fd", str(listener.fileno())]
        command.append("tests.support.lean_server:application")
        with child_process(command, cwd=ROOT, env=clean_environment() | settings, pass_fds=[listener.fileno()]):
            port = listener.getsockname()[1]
            listener.close()  # If the server dies, requests now fail at once.
            yield f"http://127.0.0.1:{port}"


@pytest.fixture
def served(daphne, upstream, request):
    """A new endpoint in front of the upstream. A test may give timeouts as the parameter."""
    wanted = {"upstream": upstream.url, "tools": TOOLS} | getattr(request, "param", {})
    made = httpx2.post(f"{daphne}/new-endpoint", json=wanted, timeout=120, trust_env=False).raise_for_status().json()
    assert made["request_class"].startswith("studio.")
    return SimpleNamespace(url=f"{daphne}/mcp/{made['address']}", tokens=made["tokens"])


@pytest.fixture
def open_caller(served):
    """Gives a function that posts a request, as a caller of that kind would."""
    with httpx2.Client(headers=ACCEPT, timeout=60, trust_env=False) as http:

        def open_caller(kind, token="usual", capabilities=None):
            url, token = served.url, served.tokens[token]
            usual = {"authorization": f"Bearer {token}", "mcp-protocol-version": NEW if kind == "modern" else OLD}

            def post(headers=None, path="any", **fields):
                message, named = {"jsonrpc": "2.0", "id": 1, "method": "tools/call"} | fields, {}
                if kind == "modern" and isinstance(params := message["params"], dict):
                    if isinstance(meta := params.get("_meta", {}), dict):
                        message["params"] = params | {"_meta": ENVELOPE | meta}
                    named = {
                        "mcp-method": str(message["method"]),
                        "mcp-name": str(params.get("name", params.get("uri"))),
                    }
                message = {name: value for name, value in message.items() if value is not ...}
                sent = usual | named | (headers or {}) | {"test-path": path}
                return http.post(url, json=message, headers=list(sent.items()))

            if kind == "session":
                hello = {"protocolVersion": OLD, "clientInfo": {"name": "test", "version": "1"}}
                hello["capabilities"] = capabilities or {}
                usual["mcp-session-id"] = post(method="initialize", params=hello).headers["mcp-session-id"]
                post(method="notifications/initialized", id=...)
            post.stream = lambda path, **fields: http.stream(
                "POST", url, json={"jsonrpc": "2.0", "id": 1, **fields}, headers=usual | {"test-path": path}
            )
            post.leave = partial(http.delete, url, headers=usual)
            return post

        yield open_caller


def messages_in(response):
    if "json" in response.headers.get("content-type", ""):
        return [response.json()]
    return [json.loads(data) for data in re.findall(r"^data: ([^\r\n]*)", response.text, re.MULTILINE)]


def seen(response, upstream):
    headers = [response.headers.get(name, "") for name in ("content-type", "cache-control", "mcp-session-id")]
    messages = messages_in(response)
    for message in messages:
        if message.get("error", {}).get("data", "") is None:  # In a session, the SDK spells out that there is none.
            del message["error"]["data"]
    results = [json.dumps(message.get("result")) for message in messages]  # With the order of their keys.
    calls = [each.message["params"] for each in upstream.calls]
    for params in calls:
        params["_meta"]["progressToken"] = "progressToken" in params["_meta"]
    upstream.calls.clear()
    return response.status_code, [header.partition(";")[0] for header in headers], messages, results, calls


@pytest.mark.parametrize("kind", ["modern", "session", "no session"])
def test_it_answers_as_the_sdk_does(kind, open_caller, upstream):
    post = open_caller(kind)
    for case, request in (TAKEN | FAULTY).items():
        on_lean_path = seen(post(**request, path="lean" if case in TAKEN else "any"), upstream)
        assert on_lean_path == seen(post(**request, path="sdk"), upstream), case


@pytest.mark.parametrize(
    "reply",
    [
        {"result": {"action": "accept", "content": {"name": "Ada"}}},
        {"result": {"action": "shrug"}},
        {"error": {"code": -1, "message": "No screen"}},
    ],
    ids=["answered", "malformed", "failed"],
)
def test_a_question_reaches_only_its_session_as_it_does_through_the_sdk(reply, open_caller, upstream):
    name = {"type": "object", "properties": {"name": {"type": "string"}}}
    question = {"method": "elicitation/create", "params": {"mode": "form", "message": "Who?", "requestedSchema": name}}
    asking = {"resultType": "input_required", "inputRequests": {"who": question}}
    upstream.on_call = lambda call: whole(answer(call, call["params"].get("inputResponses", asking)))
    post, stranger = (open_caller("session", capabilities={"elicitation": {}}) for _ in range(2))

    def exchange(path):
        with post.stream(path, method="tools/call", **call("ask")) as response:
            messages = (json.loads(line[5:]) for line in response.iter_lines() if line.startswith("data: {"))
            asked = next(messages)
            key = asked.pop("id")
            stranger(method=..., id=key, result={"action": "decline"})
            return asked, post(method=..., id=key, **reply).status_code, list(messages)

    asked, status, [outcome] = on_lean_path = exchange("lean")
    assert (asked["params"], status) == (question["params"], 202)
    assert ("Ada" in str(outcome)) == ("Ada" in str(reply))
    assert on_lean_path == exchange("sdk")


def test_a_list_that_was_encoded_for_one_caller_is_not_given_to_another(open_caller):
    reader = open_caller("modern", "reader")
    callers = [open_caller("modern"), reader, open_caller("session")] * 2
    lists = [messages_in(post(method="tools/list", params={}))[0]["result"] for post in callers]
    assert [(len(each["tools"]), "ttlMs" in each) for each in lists] == [(3, True), (1, True), (3, False)] * 2


def test_only_a_tool_that_marks_a_header_makes_its_server_list_every_tool(open_caller, upstream):
    post = open_caller("modern")
    post(**call("odd"))
    assert "tools/list" not in [message["method"] for message in upstream.others]
    post(**TAKEN["an argument as a header"])
    assert [each.headers.get("mcp-param-region") for each in upstream.calls] == [None, "eu"]


def test_a_session_takes_no_call_and_no_cancellation_from_another_caller(open_caller, upstream, served):
    mine, may_answer = open_caller("session"), threading.Event()
    other = {"authorization": f"Bearer {served.tokens['other']}"}
    upstream.on_call = lambda call: may_answer.wait(60) and whole(answer(call))
    with ThreadPoolExecutor() as threads:
        waiting = threads.submit(mine, **call("mine"))
        wait_until(lambda: upstream.calls)
        cancellation = {"method": "notifications/cancelled", "params": {"requestId": 1}, "id": ...}
        assert mine(other, **cancellation).status_code == mine(other, **call("theirs"), id=2).status_code == 404
        assert open_caller("session")(**cancellation).status_code == 202
        may_answer.set()
        assert messages_in(waiting.result())[0]["result"] == text("mine")


@pytest.mark.parametrize("how", ["notification", "end of session"])
def test_a_call_in_a_session_is_cancelled_and_told_so(how, open_caller, upstream):
    post, upstream.on_call = open_caller("session"), lambda call: upstream.silence()
    with ThreadPoolExecutor() as threads:
        waiting = threads.submit(post, **call("hang"), id=7)
        wait_until(lambda: upstream.calls)
        if how == "notification":
            post(method="notifications/cancelled", params={"requestId": "7"}, id=...)
        else:
            post.leave()
        assert messages_in(waiting.result())[0]["error"] == {"code": -32800, "message": "Request cancelled"}


@pytest.mark.parametrize("served", [{"keep_alive_seconds": 0.1, "idle_seconds": 2}], indirect=True)
def test_a_slow_call_is_kept_alive_and_so_is_its_session(open_caller, upstream):
    upstream.on_call = lambda call: threading.Event().wait(3) or head(content_length=0, status=500)
    response = open_caller("session")(**call("slow"))
    assert response.text.startswith(": ping")
    assert "HTTP 500" in messages_in(response)[0]["result"]["content"][0]["text"]
