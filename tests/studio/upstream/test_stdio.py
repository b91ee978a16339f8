"""The stdio transport, against programs that write and end in every awkward way."""

import asyncio
import json
import sys

import anyio
import psutil
import pytest

from studio.upstream import stdio
from studio.upstream.connection import connect
from studio.upstream.errors import UpstreamError
from studio.upstream.target import StdioTarget
from tests.support.upstreams import text

pytestmark = pytest.mark.anyio

# Its tool runs the Python that it is given. Afterwards it runs its first argument.
OBEDIENT = """
import json, os, signal, subprocess, sys, time
def answer(result, end="\\n"):
    return json.dumps({"jsonrpc": "2.0", "id": message["id"], "result": result}, ensure_ascii=False).encode() + end.encode()
def say(text, end="\\n"):
    return answer({"content": [{"type": "text", "text": str(text)}]}, end)
def write(data):
    sys.stdout.buffer.write(data)
    sys.stdout.buffer.flush()
for message in map(json.loads, sys.stdin):
    if message["method"] == "initialize":
        write(answer({"protocolVersion": "2025-11-25", "capabilities": {}, "serverInfo": {"name": "o", "version": "1"}}))
    elif message["method"] == "tools/call":
        exec(message["params"]["arguments"]["code"])
    elif "id" in message:
        write(json.dumps({"jsonrpc": "2.0", "id": message["id"], "error": {"code": -32601, "message": ""}}).encode() + b"\\n")
exec(sys.argv[1])
"""  # noqa: E501


@pytest.fixture(autouse=True)
def _little_patience(monkeypatch):
    monkeypatch.setattr(stdio, "EXIT_SECONDS", 0.2)


def obedient(at_the_end=""):
    return connect(StdioTarget(sys.executable, ["-c", OBEDIENT, at_the_end]))


async def run(connection, code, seconds=60):
    return await connection.request("tools/call", {"name": "run", "arguments": {"code": code}}, seconds=seconds)


async def said(connection, code):
    return (await run(connection, code))["content"][0]["text"]


async def test_an_answer_is_read_however_it_is_written():
    ways = [
        "for byte in say('é世'): write(bytes([byte]))",
        "write(say('é世', end='\\r\\n'))",
        "write(b'Starting up...\\n\\n[1]\\n\\xff\\n' + say('é世'))",
        "write(say('é世') + say('twice'))",
    ]
    async with obedient() as connection:
        assert [await run(connection, way) for way in ways] == [text("é世")] * len(ways)
        assert await said(connection, "write(say('世' * 1_000_000))") == "世" * 1_000_000


async def test_an_answer_keeps_every_value():
    result = {"content": [], "z": 2**70, "a": [1.0, 1e-7, None, "\u2028\0"], "_meta": {"k": None}}
    async with obedient() as connection:
        assert json.dumps(await run(connection, f"write(answer({result!r}))")) == json.dumps(result)


async def test_the_last_answer_of_a_program_that_exits_arrives():
    async with obedient() as connection:
        assert await said(connection, "write(say('x' * 500_000)); os._exit(0)") == "x" * 500_000


async def test_a_call_to_a_program_that_closed_its_input_fails_at_once():
    async with obedient() as connection:
        await run(connection, "os.close(0); write(say('closed')); time.sleep(600)")
        with pytest.raises(UpstreamError, match="ended without answering"):
            await run(connection, "")


async def test_a_call_to_a_program_that_stopped_reading_times_out():
    async with obedient() as connection:
        await run(connection, "write(say('busy')); time.sleep(600)")
        with pytest.raises(UpstreamError, match="did not answer in time"):
            await run(connection, "#" * 1_000_000, seconds=0.1)


async def test_a_program_may_write_and_tidy_up_after_its_input_closes(tmp_path, monkeypatch):
    monkeypatch.setattr(stdio, "EXIT_SECONDS", 60)
    async with obedient(f"write(b'x' * 5_000_000); open({str(tmp_path / 'tidy')!r}, 'w')") as connection:
        await run(connection, "write(say('ready'))")
    assert (tmp_path / "tidy").exists()


async def test_a_program_that_will_not_exit_is_killed_with_its_children():
    stubborn = "signal.signal(signal.SIGTERM, signal.SIG_IGN); write(say(subprocess.Popen(['sleep', '600']).pid))"
    async with obedient("time.sleep(600)") as connection:
        child = psutil.Process(int(await said(connection, stubborn)))
        program = child.parent()
    with anyio.fail_after(60):
        while program.is_running() or (child.is_running() and child.status() != psutil.STATUS_ZOMBIE):  # noqa: ASYNC110
            await anyio.sleep(0.01)


async def test_an_endless_line_on_stderr_does_not_hide_the_last_words():
    dying = "import sys; sys.exit('x' * 500_000 + '\\nOut of memory')"
    async with connect(StdioTarget(sys.executable, ["-c", dying])) as connection:
        with pytest.raises(UpstreamError, match=r"Out of memory$"):
            await connection.discover()


async def test_large_calls_wait_for_a_program_that_is_busy(monkeypatch):
    monkeypatch.setattr(stdio, "MAX_UNFINISHED_BYTES", 100_000)
    async with obedient() as connection:
        await run(connection, "write(say('ready'))")
        calls = [said(connection, "write(say('done')) #" + "x" * 500_000) for _ in range(8)]
        assert await asyncio.gather(*calls) == ["done"] * 8


async def test_calls_that_timed_out_do_not_pile_up_for_a_program_that_stopped_reading(monkeypatch):
    monkeypatch.setattr(stdio, "MAX_UNFINISHED_BYTES", 100_000)
    async with obedient() as connection:
        await run(connection, "write(say('busy')); time.sleep(600)")
        with pytest.raises(UpstreamError, match="did not answer in time"):
            await run(connection, "#" * 1_000_000, seconds=0.1)
        with pytest.raises(UpstreamError, match="ended without answering"):
            await run(connection, "")
