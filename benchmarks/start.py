"""How long `wrap` takes to its URL and to the answer of a first call, and what it uses while it is idle.

Run it on Linux, with `.venv/bin/python -m benchmarks.start`.
"""

import os
import shlex
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from statistics import median

import psutil
import uvloop

from benchmarks.rig import processes
from benchmarks.rig.load import MODERN, Address, Json, WrongReplyError, callers
from benchmarks.rig.measures import print_table

RUNS = 3
SETTLING_SECONDS = 30
IDLE_SECONDS = 30
TIME_SERVER = shlex.join([sys.executable, "-m", "mcp_server_time"])


async def call(url: str, params: Json) -> None:
    async with callers(Address(url, MODERN), 1) as [caller]:
        if (result := await caller.request("tools/call", params)).get("isError"):
            raise WrongReplyError(result)


@dataclass(frozen=True)
class Start:
    wrap: psutil.Process
    seconds_to_url: float
    cpu_seconds_to_url: float
    seconds_to_answer: float


@contextmanager
def started(folder: str, upstream: list[str], params: Json) -> Iterator[Start]:
    began = time.perf_counter()
    with subprocess.Popen(
        [sys.executable, "-m", "studio", "wrap", *upstream],
        env=os.environ | {"GENUI_DATA_DIR": folder, "PYTHONDONTWRITEBYTECODE": ""},
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
    ) as process:
        try:
            wrap = psutil.Process(process.pid)
            url = process.stdout.readline().decode().strip() if process.stdout else ""
            printed, used = time.perf_counter(), cpu_seconds(wrap)
            uvloop.run(call(url, params))
            yield Start(wrap, printed - began, used, time.perf_counter() - began)
        finally:
            process.terminate()


def own_processes(wrap: psutil.Process) -> list[psutil.Process]:
    """The supervisor and its children. A stdio upstream is a child of the web process, and so is left out."""
    return [wrap, *wrap.children()]


def cpu_seconds(wrap: psutil.Process) -> float:
    """The processor time of wrap's own processes, including those that have ended."""
    ended = wrap.cpu_times().children_user + wrap.cpu_times().children_system
    return ended + sum(each.cpu_times().user + each.cpu_times().system for each in own_processes(wrap))


def at_rest(wrap: psutil.Process) -> list[str]:
    time.sleep(SETTLING_SECONDS)
    before = cpu_seconds(wrap)
    time.sleep(IDLE_SECONDS)
    share = (cpu_seconds(wrap) - before) / IDLE_SECONDS
    memory = [each.memory_full_info() for each in own_processes(wrap)]
    resident, proportional = sum(each.rss for each in memory), sum(each.pss for each in memory)
    return [str(len(memory)), f"{share:.2%}", f"{resident / 1e6:.0f} MB", f"{proportional / 1e6:.0f} MB"]


def times(starts: list[Start]) -> list[str]:
    rows = [(start.seconds_to_url, start.cpu_seconds_to_url, start.seconds_to_answer) for start in starts]
    return [f"{median(column):.1f} s" for column in zip(*rows, strict=True)]


def main() -> None:
    starting, resting = [], []
    with processes.upstream() as upstream, tempfile.TemporaryDirectory() as folder:
        for label, arguments, params in [
            (
                "50 tools over HTTP",
                ["--upstream-url", upstream.direct(MODERN, 50).address.url],
                {"name": "echo_0", "arguments": {"text": "Hello"}},
            ),
            (
                "`mcp-server-time` over stdio",
                ["--upstream", TIME_SERVER],
                {"name": "get_current_time", "arguments": {"timezone": "UTC"}},
            ),
        ]:
            with started(folder, arguments, params) as first:  # The first run does the most, and so keeps the most.
                resting.append([label, *at_rest(first.wrap)])
            later = []
            for _ in range(RUNS):
                with started(folder, arguments, params) as start:
                    later.append(start)
            starting += [[label, "First", *times([first])], [label, "Later", *times(later)]]
    print_table(
        ["`wrap` of", "Run", "Until the URL", "Processor time until the URL", "Until the first answer"], starting
    )
    print_table(["Idle `wrap` of", "Processes", "Share of a core", "Resident memory", "Proportional memory"], resting)


if __name__ == "__main__":
    main()
