import asyncio

import pytest
from mcp.shared.exceptions import MCPError
from mcp_types import HEADER_MISMATCH

from studio.upstream.connection import connect
from studio.upstream.errors import UpstreamError
from studio.upstream.target import HttpTarget
from tests.support.raw_upstream import NEW, OLD, RawUpstream, answer, whole
from tests.support.upstreams import text, tool

pytestmark = pytest.mark.anyio

CALL = {"name": "echo", "arguments": {"text": "eu"}}


def marked_as(header):
    schema = {"type": "object", "properties": {"text": {"type": "string", "x-mcp-header": header}}}
    return [tool("echo", inputSchema=schema)]


def mismatch(call):
    return whole(answer(call, error={"code": HEADER_MISMATCH, "message": "A header is missing"}), status=400)


def listings(upstream):
    return sum(message.get("method") == "tools/list" for message in upstream.others)


def connect_to(upstream):
    return connect(HttpTarget("http", upstream.url, allow_private=True))


async def test_calls_that_arrive_together_share_one_listing_and_all_carry_the_header():
    with RawUpstream(NEW, marked_as("Region")) as upstream:
        async with connect_to(upstream) as connection:
            await asyncio.gather(*(connection.request("tools/call", CALL) for _ in range(5)))
    assert [call.headers["mcp-param-region"] for call in upstream.calls] == ["eu"] * 5
    assert listings(upstream) == 1


async def test_a_tool_that_has_come_to_need_a_header_is_listed_and_called_again():
    with RawUpstream(NEW) as upstream:
        async with connect_to(upstream) as connection:
            await connection.request("tools/call", CALL, may_mark_headers=False)
            assert listings(upstream) == 0
            for header in ("region", "zone"):
                upstream.tools, upstream.calls = marked_as(header), []
                upstream.on_call = lambda call, name=f"mcp-param-{header}": (
                    whole(answer(call)) if name in upstream.calls[-1].headers else mismatch(call)
                )
                assert await connection.request("tools/call", CALL, may_mark_headers=False) == text("eu")
                assert len(upstream.calls) == 2


@pytest.mark.parametrize(("revision", "attempts"), [(NEW, 2), (OLD, 1)])
async def test_a_mismatch_that_no_listing_cures_is_handed_on(revision, attempts):
    with RawUpstream(revision) as upstream:
        upstream.on_call = mismatch
        async with connect_to(upstream) as connection:
            with pytest.raises(MCPError, match="A header is missing"):
                await connection.request("tools/call", CALL)
    assert len(upstream.calls) == attempts


async def test_a_listing_that_never_comes_fails_the_call_unsent():
    class Mute(RawUpstream):
        def _reply(self, request, message):
            return self.silence() if message.get("method") == "tools/list" else super()._reply(request, message)

    with Mute(NEW) as upstream:
        async with connect_to(upstream) as connection:
            with pytest.raises(UpstreamError, match="in time"):
                await connection.request("tools/call", CALL, seconds=0.2)
    assert not upstream.calls
