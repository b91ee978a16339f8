"""Many sessions of one person that all call at once, on an HTTP and on a stdio server.

Run it with `.venv/bin/python -m benchmarks.crowd`.
"""

from dataclasses import replace
from statistics import median

import uvloop

from benchmarks.rig import processes
from benchmarks.rig.load import HANDSHAKE, Caller, callers, run
from benchmarks.rig.measures import print_table
from benchmarks.rig.processes import Contender

SESSIONS = 200
SECONDS = 5


async def serve_crowd(endpoint: Contender) -> list[str]:
    """Raises WrongReplyError if any call is refused."""
    async with callers(replace(endpoint.address, may_be_asked=True), SESSIONS) as connected:
        before = set(endpoint.process.children())
        latencies = await run(connected, Caller.call, SECONDS)
        started = set(endpoint.process.children()) - before
    return [f"{len(latencies):,}", f"{median(latencies) * 1000:.0f}", str(len(started))]


def main() -> None:
    with processes.upstream() as server:
        upstreams = {"HTTP": server.direct(HANDSHAKE, 1).address, "stdio": processes.PROGRAM}
        with processes.studio({name.lower(): each for name, each in upstreams.items()}) as studio:
            rows = [[name, *uvloop.run(serve_crowd(studio.endpoints[name.lower()]))] for name in upstreams]
    print_table(["Upstream", "Calls, all answered correctly", "Median latency, ms", "Processes started"], rows)


if __name__ == "__main__":
    main()
