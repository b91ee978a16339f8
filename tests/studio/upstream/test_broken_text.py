import json

import pytest

from studio.upstream.broken_text import mended
from studio.upstream.connection import connect
from studio.upstream.target import HttpTarget, parse_command
from tests.support.raw_upstream import NEW, OLD, RawUpstream, answer, chunked, event, whole
from tests.support.upstreams import REMEMBERING_SERVER, text, tool

CUT = text("cut \ud83d")
RESPONSES = {
    "json": lambda call: whole(answer(call, CUT)),
    "an event in pieces": lambda call: chunked(bytes([each]) for each in event(answer(call, CUT))),
    "cut UTF-8": lambda call: whole(json.dumps(answer(call, CUT)).encode().replace(rb"\ud83d", b"\xf0\x9f")),
}


def test_only_lone_surrogates_are_replaced():
    sent = r'"\ud83d\ude00 \uD83D \ude00 \\ud83d \\\ud83d\ud83d\ude00\ude00 \\ud83d\ude00 \ud55c\n\ud83d"'
    wanted = "😀 � � \\ud83d \\�😀� \\ud83d� 한\n�"
    assert json.loads(mended(sent.encode())) == wanted


@pytest.mark.anyio
@pytest.mark.parametrize("revision", [OLD, NEW])
async def test_half_a_character_costs_neither_a_list_nor_a_result(revision, caplog):
    with RawUpstream(revision, [tool("cut", description="a \ud83d"), tool("x\ud83d"), tool("whole")]) as upstream:
        async with connect(HttpTarget("http", upstream.url, allow_private=True)) as connection:
            listing = await connection.discover()
            for upstream.on_call in RESPONSES.values():
                assert await connection.request("tools/call", {"name": "cut"}) == text("cut �")
    assert listing.tools == [tool("cut", description="a �"), tool("whole")]
    assert [problem.split(" holds a broken character")[0] for problem in listing.problems] == [
        "The definition of cut",
        "x� was left out: its name",
    ]
    assert len(upstream.calls) == len(RESPONSES)
    assert f"{upstream.url} sent half of a character" in caplog.text


@pytest.mark.anyio
async def test_half_a_character_from_a_program_does_not_cost_the_result():
    async with connect(parse_command(REMEMBERING_SERVER)) as connection:
        assert await connection.request("tools/call", {"name": "cut"}) == text("cut �")
