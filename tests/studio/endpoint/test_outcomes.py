"""What a caller and the team learn of a call that fails or is refused, and of a result that needs care on the wire."""

import json
import re

import httpx2
import pytest

from studio.actions import endpoints, servers
from studio.endpoint import refused_calls
from studio.gateway.relay import MAY_HAVE_RUN
from studio.gateway.revisions import handshake_result
from studio.models import CallRecord
from studio.upstream.target import HttpTarget
from tests.support.clients import ACCEPT, answer_in, post
from tests.support.loopback import free_port
from tests.support.raw_upstream import NEW, RawUpstream, answer, chunked, whole
from tests.support.upstreams import text, tool
from tests.support.waiting import wait_until

pytestmark = pytest.mark.django_db(transaction=True)

SEPARATORS = "a\u2028b\u2029c\u0085d"
FAILURES_AFTER_SENDING = [
    lambda call: whole(b"", status=500),
    lambda call: whole(answer(call, error={"code": -32603, "message": "Broken"}), status=500),
    lambda call: whole(b"", status=504),
    lambda call: whole(b"{"),
    lambda call: chunked([]),
    lambda call: [None],
]


def test_a_write_that_fails_after_it_was_sent_says_that_it_may_have_run(register, people, url, token):
    def warns(name):
        reply = answer_in(post(url, token, "tools/call", {"name": name}))
        assert "error" in reply or reply["result"]["isError"]
        return MAY_HAVE_RUN in json.dumps(reply)

    with RawUpstream(NEW, [tool("write"), tool("read", annotations={"readOnlyHint": True})]) as upstream:
        server = register(upstream)
        for upstream.on_call in FAILURES_AFTER_SENDING:
            assert (warns("write"), warns("read")) == (True, False)
        assert len(upstream.calls) == 2 * len(FAILURES_AFTER_SENDING)
        upstream.on_call = lambda call: whole(b"", status=401)
        assert not warns("write")
    servers.change_target(people.operator, server, HttpTarget("http", f"http://127.0.0.1:{free_port()}/mcp"))
    wait_until(lambda: "refused the connection" in post(url, token, "tools/call", {"name": "write"}).text)
    assert not warns("write")


def test_activity_shows_refused_calls_with_the_reason(server, people, endpoint, browse, url, token, monkeypatch):
    monkeypatch.setattr(refused_calls, "MAX_READ_PER_MINUTE", 2)
    endpoints.configure_endpoint(people.owner, endpoint, requests_per_minute=1)
    reader = endpoints.create_token(people.owner, endpoint, "Reader", is_read_only=True)
    calls = [(token, "gone\0"), (token, "echo"), (reader, "echo"), ("revoked", "echo"), (None, "rude"), (None, "echo")]
    statuses = [post(url, each, "tools/call", {"name": name}).status_code for each, name in calls]
    assert statuses == [200, 429, 200, 401, 401, 401]
    wait_until(lambda: CallRecord.objects.count() == 5)
    assert list(CallRecord.objects.filter(outcome="refused").order_by("pk").values_list("caller", "tool")) == [
        ("Token Test", "gone"),
        ("Token Test", "echo"),
        ("Token Reader", "echo"),
        ("Not signed in", "echo"),
        ("Not signed in", "(unknown tool)"),
    ]
    page = browse(people.owner).get("/t/acme/endpoints/default/activity/").text
    for shown in ("does not serve this tool", "1 requests a minute", "only read-only tools", "revoked", 'fault">3<'):
        assert shown in page


def test_a_result_too_large_for_claude_is_passed_on_and_warned_of(server, upstream, people, browse, url, token):
    def warning_after(result):
        upstream.on_call, recorded = lambda _: result, CallRecord.objects.count()
        assert answer_in(post(url, token, "tools/call", {"name": "echo"}))["result"] == result
        wait_until(lambda: CallRecord.objects.count() > recorded)
        return re.findall(r"Claude may not.*", browse(people.viewer).get("/t/acme/endpoints/default/activity/").text)

    assert warning_after(text("é" * 150_000)) == []
    [warning] = warning_after(text("é" * 100_000) | {"structuredContent": {"a": "é" * 99_992}})
    assert "<code>echo</code> (200,000)" in warning


@pytest.mark.parametrize("capabilities", [{}, {"elicitation": {}}], ids=["lean path", "SDK"])
def test_an_event_stream_holds_no_raw_line_separator(capabilities, server, url, token):
    hello = {"protocolVersion": "2025-11-25", "capabilities": capabilities, "clientInfo": {"name": "a", "version": "1"}}
    session = {"mcp-session-id": post(url, token, "initialize", hello).headers["mcp-session-id"]}
    ready = {"jsonrpc": "2.0", "method": "notifications/initialized"}
    httpx2.post(url, json=ready, headers=session | ACCEPT | {"authorization": f"Bearer {token}"}, trust_env=False)
    response = post(url, token, "tools/call", {"name": "echo", "arguments": {"text": SEPARATORS}}, **session)
    assert (response.text.isascii(), answer_in(response)["result"]) == (True, text(SEPARATORS))


@pytest.mark.parametrize(
    ("texts", "structured", "added"),
    [
        ([], [1, "é"], ['[1,"é"]']),
        (["Found 2."], 0, ["0"]),
        (["[1, 2]"], [1, 2], []),
        (["hi"], "hi", []),
        ([], None, []),
    ],
)
def test_a_structured_result_that_is_no_object_reaches_an_older_client_as_text_once(texts, structured, added):
    def content(texts):
        return [{"type": "text", "text": each} for each in texts]

    result = {"content": content(texts), "structuredContent": structured}
    assert handshake_result("tools/call", result) == {"content": content(texts + added)}
