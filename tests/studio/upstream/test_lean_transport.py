"""The lean transport against the SDK's: the upstream gets the same request, once, and the caller the same outcome."""

import asyncio
import gzip
import json
import ssl
import threading
from ipaddress import ip_network

import anyio
import pytest
import trustme
from mcp.shared.exceptions import MCPError

from studio.upstream import connection as connection_module
from studio.upstream import guard, sockets
from studio.upstream.connection import connect
from studio.upstream.errors import UpstreamError
from studio.upstream.target import HttpTarget
from tests.support.raw_upstream import (
    EVENTS,
    NEW,
    OLD,
    RawUpstream,
    answer,
    chunked,
    event,
    has_closed,
    head,
    progress,
    whole,
)
from tests.support.upstreams import text, tool

pytestmark = pytest.mark.anyio

REGIONAL = tool("écho", inputSchema={"type": "object", "properties": {"text": {"type": "string", "x-mcp-header": "T"}}})
PARAMS = {
    "name": "écho",
    "arguments": {"text": "世界\r\nX: y", "big": 2**70, "none": None, "z": 0.1, "a": [1.0, True, float("inf")]},
    "_meta": {"theirs": 1},
}
ODD = {"z": 2**70, "content": [{"type": "novel", "none": None}], "a": [1.0, 1e-7, "\u2028\0"], "_meta": {"k": None}}
REFUSAL = {"code": -32602, "message": "No: hunter22", "data": {"why": None}}
LOG = {"method": "notifications/message", "params": {"level": "info", "data": "working"}}


def raw(call, result):
    return b'{"jsonrpc":"2.0","id":%d,"result":%b}' % (call["id"], result)


PLAIN = {
    "json": lambda call: whole(answer(call, ODD)),
    "json with a charset": lambda call: whole(answer(call), "application/json; charset=utf-8"),
    "json in pieces": lambda call: chunked([bytes([each]) for each in raw(call, b"{}")], "application/json"),
    "json until the socket closes": lambda call: [head() + json.dumps(answer(call)).encode(), None],
    "after early hints": lambda call: b"HTTP/1.1 103 Hints\r\nContent-Type: text/html\r\n\r\n" + whole(answer(call)),
    "an event": lambda call: chunked([event(answer(call, ODD))]),
    "an event in pieces": lambda call: chunked(bytes([each]) for each in event(answer(call))),
    "a bare event": lambda call: whole(b"id: 1\ndata:%b\n\n" % raw(call, b"{}"), EVENTS),
    "a result that is not finite": lambda call: whole(raw(call, b'{"a":1e999}')),
}
OTHER = {
    "an error": lambda call: whole(answer(call, error=REFUSAL)),
    "an error in an event": lambda call: chunked([event(answer(call, error=REFUSAL))]),
    "an error with HTTP 400": lambda call: whole(answer(call, error=REFUSAL) | {"id": None}, status=400),
    "a result and an error": lambda call: whole(answer(call) | {"error": REFUSAL}),
    "a result with HTTP 500": lambda call: whole(answer(call), status=500),
    **{f"HTTP {code}": lambda _, code=code: whole(b"no", "text/plain", code) for code in (202, 401, 404, 429, 503)},
    "a page": lambda call: whole(b"<p>", "text/html"),
    "a redirect elsewhere": lambda call: whole(b"", status=307, location="http://127.0.0.1:9/mcp"),
    "progress and a log": lambda call: chunked([progress(call, 1, total=2), event(LOG), event(answer(call))]),
    "an event of several lines": lambda call: whole(b"data: %b\n\n" % raw(call, b"{\ndata: }"), EVENTS),
    "a comment first": lambda call: chunked([b": ping\n\n", event(answer(call))]),
    "a stream that resumes": lambda call: chunked([b"id: 7\nretry: 1\ndata:\n\n"]),
    "a stream without an answer": lambda call: chunked([]),
    "an id in quotes": lambda call: whole(answer(call) | {"id": str(call["id"])}),
    "compression": lambda call: whole(gzip.compress(raw(call, b'{"a":1}')), content_encoding="gzip"),
    "a cookie": lambda call: whole(answer(call), set_cookie="lb=2"),
    "3 MB": lambda call: whole(answer(call, text("x" * 3_000_000))),
    "3 MB in an event": lambda call: chunked([event(answer(call, text("x" * 3_000_000)))]),
    "no JSON": lambda call: whole(b"{"),
    "a result that is a list": lambda call: whole(raw(call, b"[]")),
    "deep nesting": lambda call: whole(raw(call, b'{"a":' + b"[" * 5000 + b"]" * 5000 + b"}")),
    "half a character": lambda call: whole(answer(call, text("\ud83d"))),
    "no HTTP": lambda call: [b"SSH-2.0\r\n\r\n", None],
    "endless headers": lambda call: [b"HTTP/1.1 200 OK\r\nX: " + b"y" * 500_000, None],
    "nothing": lambda call: [None],
    "half a body": lambda call: [whole(answer(call))[:-5], None],
}


class Listener:
    capabilities, session = {"elicitation": {}}, None

    def __init__(self):
        self.heard = []

    async def notify(self, notification):
        self.heard.append(notification.params.data)

    async def on_progress(self, *figures):
        self.heard.append(figures)


@pytest.fixture(params=[OLD, NEW])
def upstream(request):
    with RawUpstream(request.param, [REGIONAL]) as running:
        yield running


@pytest.fixture
async def connection(upstream):
    async with connect(HttpTarget("http", upstream.url, allow_private=True)) as opened:
        await opened.discover()
        yield opened


async def say(connection, words="", **options):
    result = await connection.request("tools/call", {"name": "écho", "arguments": {"text": words}}, **options)
    return result["content"][0]["text"]


async def until(is_so):
    with anyio.fail_after(30):
        while not is_so():  # noqa: ASYNC110
            await anyio.sleep(0.01)


async def observe(upstream, respond):
    """All that can be seen of a call that is answered so, and of a plain one after it."""
    upstream.calls.clear()
    listener, outcomes = Listener(), []
    target = HttpTarget("http", f"{upstream.url}?a=b%20c", {"X-Key": "hunter22"}, allow_private=True)
    async with connect(target) as connection:
        await connection.discover()
        for upstream.on_call in (respond, PLAIN["json"]):
            try:
                result = await connection.request(
                    "tools/call", PARAMS, downstream=listener, on_progress=listener.on_progress, log_level="info"
                )
                outcomes.append(json.dumps(result))
            except (MCPError, UpstreamError) as error:
                outcomes.append((type(error), str(error), getattr(error, "data", None)))
            if not connection.is_usable:
                break
    sent = [
        (call.path, call.headers, call.message, list(call.message["params"]["arguments"])) for call in upstream.calls
    ]
    return outcomes, listener.heard, sent


@pytest.mark.parametrize("case", PLAIN | OTHER)
async def test_it_sends_and_gives_what_the_sdk_does(case, upstream, monkeypatch):
    respond, through_sdk = (PLAIN | OTHER)[case], []
    send = guard.GuardedTransport.handle_async_request

    async def counted(transport, request):
        through_sdk.extend([request] if b"tools/call" in request.content else [])
        return await send(transport, request)

    monkeypatch.setattr(guard.GuardedTransport, "handle_async_request", counted)
    on_lean_path = await observe(upstream, respond)
    assert len(through_sdk) < len(upstream.calls) == len(on_lean_path[0])
    assert case in OTHER or not through_sdk
    monkeypatch.setattr(connection_module, "_lean_transport_for", lambda route: None)
    assert on_lean_path == await observe(upstream, respond)


async def test_a_redirect_within_the_origin_is_followed_once(upstream, connection):
    moved = whole(b"", status=307, location="/mcp/")
    upstream.on_call = lambda call: moved if upstream.calls[-1].path == "/mcp" else whole(answer(call))
    assert [await say(connection, word) for word in "ab"] == ["a", "b"]
    assert [call.path for call in upstream.calls] == ["/mcp", "/mcp/"] * 2
    assert not [name for call in upstream.calls for name in call.headers if "genui" in name]


@pytest.mark.parametrize("case", ["json", "an event"])
async def test_sockets_are_used_again(case, upstream, connection):
    upstream.on_call = PLAIN[case]
    for _ in range(30):
        await connection.request("tools/call", PARAMS)
    assert len({call.socket for call in upstream.calls}) < 10


async def test_a_second_response_to_one_request_reaches_nobody(upstream, connection):
    is_answered = threading.Event()

    def twice(call):
        yield whole(answer(call))
        is_answered.wait()
        yield whole(answer(call, error=REFUSAL))

    upstream.on_call = twice
    assert await say(connection, "mine") == "mine"
    is_answered.set()
    await until(lambda: has_closed(upstream.calls[0].socket))
    upstream.on_call = lambda call: whole(answer(call))
    assert await say(connection, "yours") == "yours"


@pytest.mark.parametrize("after_progress", [False, True])
@pytest.mark.parametrize("seconds", [60, 1])
async def test_a_call_that_is_cancelled_or_late_is_cancelled_upstream(after_progress, seconds, upstream, connection):
    def hang(call):
        yield head(EVENTS) + progress(call, 1) if after_progress else b""
        yield from upstream.silence()

    upstream.on_call, listener = hang, Listener()
    calling = asyncio.create_task(say(connection, seconds=seconds, on_progress=listener.on_progress))
    if seconds == 1:
        with pytest.raises(UpstreamError, match="did not answer in time"):
            await calling
    else:
        await until(lambda: listener.heard if after_progress else upstream.calls)
        calling.cancel()
    [call] = upstream.calls
    await until(lambda: has_closed(call.socket))
    if upstream.revision == OLD:
        await until(lambda: upstream.others[-1]["method"] == "notifications/cancelled")
        assert upstream.others[-1]["params"]["requestId"] == call.message["id"]


@pytest.mark.parametrize("upstream", [OLD], indirect=True)
async def test_progress_on_the_sessions_stream_reaches_its_caller(upstream, connection):
    listener, is_heard = Listener(), threading.Event()

    def respond(call):
        upstream.session_stream.write(progress(call, 1))
        is_heard.wait(30)
        return whole(answer(call))

    await until(lambda: upstream.session_stream)
    upstream.on_call = respond
    calling = asyncio.create_task(say(connection, on_progress=listener.on_progress))
    await until(lambda: listener.heard)
    is_heard.set()
    await calling
    assert listener.heard == [(1, None, None)]


async def test_each_new_socket_is_checked_by_the_guard(upstream, settings):
    settings.ALLOWED_NETWORKS = allowed = [ip_network("127.0.0.0/8")]
    async with connect(HttpTarget("http", upstream.url)) as connection:
        await connection.discover()
        upstream.on_call = lambda call: whole(answer(call), connection="close")
        await say(connection)
        allowed.clear()  # As if the name now led to a private address.
        with pytest.raises(UpstreamError, match="is a private address"):
            await say(connection)
    assert len(upstream.calls) == 1


async def test_each_new_socket_has_its_certificate_checked(monkeypatch):
    authority, theirs, ours = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER), ssl.create_default_context()
    authority.issue_cert("127.0.0.1").configure_cert(theirs)
    authority.configure_trust(ours)
    monkeypatch.setattr(guard, "ssl_context", lambda: ours)
    with RawUpstream(NEW, tls=theirs) as upstream:
        async with connect(HttpTarget("http", upstream.url, allow_private=True)) as connection:
            with pytest.raises(UpstreamError, match="is not trusted"):
                await say(connection)
        monkeypatch.setattr(sockets, "ssl_context", lambda: ours)
        async with connect(HttpTarget("http", upstream.url, allow_private=True)) as connection:
            assert await say(connection, "secure") == "secure"
    assert len(upstream.calls) == 1
