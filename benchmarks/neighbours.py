"""What another server's hanging or flooding calls add to the latency of a call.

Run it with `.venv/bin/python -m benchmarks.neighbours`.
"""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from statistics import median, quantiles

import uvloop

from benchmarks.rig import processes
from benchmarks.rig.load import MODERN, Address, Caller, WrongReplyError, callers, run
from benchmarks.rig.measures import print_table
from benchmarks.rig.processes import Studio

UNRULY_CALLS = 64
# Long enough for a flood to have spent its burst.
SETTLING_SECONDS = 3
SECONDS = 5


@asynccontextmanager
async def misbehaving(address: Address, way: str) -> AsyncIterator[None]:
    params = {"name": "echo_0", "arguments": {"text": way}}
    async with callers(address, UNRULY_CALLS if way else 0) as connected:
        calls = [asyncio.create_task(caller.request("tools/call", params)) for caller in connected]
        await asyncio.sleep(SETTLING_SECONDS)
        yield
        if any(call.done() for call in calls):
            raise WrongReplyError("A call ended that should have gone on.")
        for call in calls:
            call.cancel()


async def compare(studio: Studio) -> None:
    rows = []
    async with callers(studio.endpoints["calm"].address, 1) as calm:
        for label, way in [
            ("Is idle", ""),
            (f"Hangs in {UNRULY_CALLS} calls", "hang"),
            (f"Floods {UNRULY_CALLS} calls with notifications", "flood"),
        ]:
            async with misbehaving(studio.endpoints["unruly"].address, way):
                latencies = await run(calm, Caller.call, SECONDS)
            rows.append(
                [label, *(f"{each * 1000:.2f}" for each in (median(latencies), quantiles(latencies, n=100)[-1]))]
            )
    print_table(["The other server", "Median, ms", "99th percentile, ms"], rows)


def main() -> None:
    with processes.upstream() as calm, processes.upstream() as unruly:
        behind = {"calm": calm.direct(MODERN, 1).address, "unruly": unruly.direct(MODERN, 1).address}
        with processes.studio(behind) as studio:
            uvloop.run(compare(studio))


if __name__ == "__main__":
    main()
