import asyncio
import threading

import pytest
from mcp.shared.exceptions import MCPError
from mcp_types import HEADER_MISMATCH

from studio.upstream import lists, param_headers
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


def mismatch(call, status=400):
    return whole(answer(call, error={"code": HEADER_MISMATCH, "message": "A header is missing"}), status=status)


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


async def test_a_tool_that_has_come_to_need_a_header_is_listed_and_called_again(monkeypatch):
    monkeypatch.setattr(param_headers, "COOLDOWN_SECONDS", 0)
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


@pytest.mark.parametrize(("revision", "listed"), [(NEW, 1), (OLD, 0)])
async def test_a_tool_that_raises_the_code_of_a_mismatch_itself_runs_once(revision, listed, monkeypatch):
    monkeypatch.setattr(param_headers, "COOLDOWN_SECONDS", 600)
    with RawUpstream(revision, marked_as("Region")) as upstream:
        upstream.on_call = lambda call: mismatch(call, 400 if revision == NEW else 200)
        async with connect_to(upstream) as connection:
            for _ in range(3):
                with pytest.raises(MCPError, match="A header is missing"):
                    await connection.request("tools/call", CALL)
    assert (len(upstream.calls), listings(upstream)) == (3, listed)


class Listing(RawUpstream):
    """`on_list(message)` gives a response, or None for the usual one."""

    def _reply(self, request, message):
        instead = message.get("method") == "tools/list" and self.on_list(message)
        return instead or super()._reply(request, message)


async def test_a_slow_listing_outlives_the_call_that_gave_up_on_it():
    may_list = threading.Event()
    with Listing(NEW, marked_as("Region")) as upstream:
        upstream.on_list = lambda message: may_list.wait(60) and None
        async with connect_to(upstream) as connection:
            with pytest.raises(UpstreamError, match="in time"):
                await connection.request("tools/call", CALL, seconds=0.2)
            may_list.set()
            await connection.request("tools/call", CALL)
    assert [call.headers["mcp-param-region"] for call in upstream.calls] == ["eu"]
    assert listings(upstream) == 1


@pytest.mark.parametrize("status", [200, 404, 500])
async def test_a_listing_that_fails_is_not_taken_for_the_tools_answer(status):
    with Listing(NEW) as upstream:
        upstream.on_list = lambda message: whole(
            answer(message, error={"code": -32602, "message": "No"}), status=status
        )
        async with connect_to(upstream) as connection:
            assert await connection.request("tools/call", CALL) == text("eu")


async def test_discovery_leaves_later_pages_to_the_client_which_paces_a_server(monkeypatch):
    def page(message):
        number = int(message["params"].get("cursor", 0))
        more = {"nextCursor": str(number + 1)} if number < 2 else {}
        return whole(answer(message, {"tools": [tool(f"t{number}")], **more}))

    cursors, read_page = [], lists.read_page
    monkeypatch.setattr(lists, "read_page", lambda *given: cursors.append(given[-1]) or read_page(*given))
    with Listing(NEW) as upstream:
        upstream.on_list = page
        async with connect_to(upstream) as connection:
            assert [each["name"] for each in (await connection.discover()).tools] == ["t0", "t1", "t2"]
    assert cursors == ["1", "2"]
