"""How long `wrap` takes from its start to its URL, and to the answer of a first call.

Run it with `.venv/bin/python -m benchmarks.start`.
"""

import os
import shlex
import subprocess
import sys
import tempfile
import time
from statistics import median

import uvloop

from benchmarks.rig import processes
from benchmarks.rig.load import MODERN, Address, Json, WrongReplyError, callers
from benchmarks.rig.measures import print_table

RUNS = 3
TIME_SERVER = shlex.join([sys.executable, "-m", "mcp_server_time"])


async def call(url: str, params: Json) -> None:
    async with callers(Address(url, MODERN), 1) as [caller]:
        if (result := await caller.request("tools/call", params)).get("isError"):
            raise WrongReplyError(result)


def start(folder: str, upstream: list[str], params: Json) -> tuple[float, float]:
    started = time.perf_counter()
    with subprocess.Popen(
        [sys.executable, "-m", "studio", "wrap", *upstream],
        env=os.environ | {"GENUI_DATA_DIR": folder, "PYTHONDONTWRITEBYTECODE": ""},
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
    ) as wrap:
        try:
            url = wrap.stdout.readline().decode().strip() if wrap.stdout else ""
            printed = time.perf_counter()
            uvloop.run(call(url, params))
            return printed - started, time.perf_counter() - started
        finally:
            wrap.terminate()


def main() -> None:
    rows = []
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
            first, *later = (start(folder, arguments, params) for _ in range(RUNS + 1))
            rows.append(
                [label, *(f"{seconds:.1f} s" for seconds in (first[0], *map(median, zip(*later, strict=True))))]
            )
    print_table(["`wrap` of", "URL, first run", "URL, later runs", "First answer, later runs"], rows)


if __name__ == "__main__":
    main()
