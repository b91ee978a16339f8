"""The demo's issue tracker, through an MCP client."""

import copy
import json
from typing import get_args

import pytest
from mcp import Client

from studio.demo import backlog, tracker
from studio.demo.server import server

pytestmark = pytest.mark.anyio


@pytest.fixture
async def call():
    """Calls a tool, and gives its JSON, or the text of its error."""
    before = copy.deepcopy(backlog.ISSUES)
    async with Client(server) as client:

        async def call(tool, **arguments):
            result = await client.call_tool(tool, arguments)
            return result.content[0].text if result.is_error else json.loads(result.content[0].text)

        yield call
    backlog.ISSUES[:] = before


def numbers(page):
    return [issue["number"] for issue in page["items"]]


async def test_it_comes_first_and_only_its_reading_tools_are_read_only():
    tools = (await server.list_tools())[:8]
    assert tools[0].name == "list_issues"
    assert [tool.annotations.read_only_hint for tool in tools] == [
        tool.name.startswith(("list", "get")) for tool in tools
    ]
    assert (set(get_args(tracker.Label)), set(get_args(tracker.Login))) == (set(backlog.LABELS), set(backlog.PEOPLE))


async def test_paging_skips_nothing_while_issues_are_closed(call):
    everything, first = await call("list_issues", per_page=50), await call("list_issues")
    await call("close_issue", number=numbers(first)[0])
    second = await call("list_issues", cursor=first["next_cursor"])
    assert numbers(first) + numbers(second) == numbers(everything)
    assert (second["next_cursor"], second["total_count"]) == (None, everything["total_count"] - 1)
    assert "not valid" in await call("list_issues", cursor="née")


async def test_what_is_written_shows_in_every_tool(call):
    made = await call("create_issue", title=" Teapot drips ", labels=["bug"], assignee="mei")
    assert numbers(await call("list_issues", query="TEAPOT", label="bug", assignee="mei")) == [made["number"]]
    assert "not its id" in await call("get_issue", number=made["id"])
    comment = await call("add_comment", number=248, body="Shipped.")
    assert await call("list_comments", number=248, page=2, per_page=4) == [comment]
    assert "at least 1 character" in await call("add_comment", number=248, body="  ")

    [before, *_] = await call("list_milestones")
    closed = await call("close_issue", number=248)
    assert (closed["state"], closed["milestone"]["closed_issues"]) == ("closed", before["closed_issues"] + 1)
    assert await call("close_issue", number=248) == closed == await call("get_issue", number=248)
    assert (await call("reopen_issue", number=248))["milestone"] == before
