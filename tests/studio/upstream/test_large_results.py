"""Large results that the SDK's HTTP transports would be slow to parse."""

import json

import pytest
from mcp.server.mcpserver import MCPServer

from studio.upstream import large_results
from studio.upstream.connection import connect
from studio.upstream.large_results import LARGE_BYTES, LargeResults
from studio.upstream.target import HttpTarget
from tests.support.raw_upstream import EVENTS, JSON, OLD, RawUpstream, answer, chunked, event, progress, whole
from tests.support.upstreams import serve_asgi, text, tool

pytestmark = pytest.mark.anyio

WORDS = "é世\u2028 " * LARGE_BYTES
LARGE = text(WORDS) | {"structuredContent": {"z": 2**70, "a": [1.0, None]}, "_meta": {"k": None}}
QUOTING = {"content": [], "log": [{"jsonrpc": "2.0", "id": 1, "result": LARGE}]}


def quoted_on_a_line_of_its_own(call, before_each_line=b""):
    lines = json.dumps(answer(call, QUOTING)).replace('"log": [', '"log": [\n').replace("]}}", "\n]}}").encode()
    return b"".join(before_each_line + line + b"\n" for line in lines.split(b"\n")) + b"\n"


RESPONSES = {
    "after progress": (lambda call: chunked([progress(call, 1), event(answer(call, LARGE))]), LARGE),
    "before another event": (lambda call: whole(event(answer(call, LARGE)) + b": bye\n\n", EVENTS), LARGE),
    "as JSON with a cookie": (lambda call: whole(answer(call, LARGE), set_cookie="a=b"), LARGE),
    "with half a character": (lambda call: whole(answer(call, text(WORDS + "\ud83d"))), text(WORDS + "�")),
    "quoted in JSON": (lambda call: whole(quoted_on_a_line_of_its_own(call), JSON), QUOTING),
    "quoted in an event": (lambda call: whole(quoted_on_a_line_of_its_own(call, b"data: "), EVENTS), QUOTING),
}


async def test_a_large_result_arrives_unchanged():
    with RawUpstream(OLD, [tool("large")]) as upstream:
        async with connect(HttpTarget("http", upstream.url, allow_private=True)) as connection:
            for name, (upstream.on_call, wanted) in RESPONSES.items():
                result = await connection.request("tools/call", {"name": "large", "_meta": {"progressToken": "p"}})
                assert json.dumps(result) == json.dumps(wanted), name


async def test_so_it_does_from_a_real_server_over_sse():
    server = MCPServer("large")
    server.tool(name="large")(lambda: WORDS)
    with serve_asgi(server.sse_app()) as origin:
        async with connect(HttpTarget("sse", f"{origin}/sse", allow_private=True)) as connection:
            assert (await connection.request("tools/call", {"name": "large"}))["content"] == text(WORDS)["content"]


async def test_the_sdk_reads_only_a_stand_in():
    message = answer({"id": 1}, LARGE)
    for sent in (json.dumps(message).encode(), event(message)):
        assert len(LargeResults().set_aside(sent)) < 200


async def test_results_whose_stand_ins_the_sdk_refuses_do_not_pile_up(monkeypatch):
    no_message = json.dumps({"result": LARGE}).encode()
    monkeypatch.setattr(large_results, "MAX_MESSAGE_BYTES", 2 * len(no_message))
    large = LargeResults()
    assert [large.set_aside(no_message) == no_message for _ in range(3)] == [False, False, True]
    large.close()
    assert large.set_aside(no_message) != no_message
