"""What an endpoint of 2,000 tools costs, against one of 200.

Run it with `.venv/bin/python -m benchmarks.scale`.
"""

import asyncio
import time
from collections import defaultdict
from contextlib import ExitStack
from functools import partial
from itertools import product

import uvloop

from benchmarks.rig import processes
from benchmarks.rig.load import MODERN, Caller, callers
from benchmarks.rig.measures import measure, print_table, typical
from benchmarks.rig.processes import Contender, Studio

SIZES = (200, 2000)
ROUNDS = 7
SECONDS = 0.6
SNAPSHOT_SECONDS = 30


async def read_every_view(contender: Contender, size: int) -> float:
    """Gives the seconds that the first request took, which reads the endpoint from the database."""
    async with callers(contender.address, 1) as [caller]:
        started = time.perf_counter()
        tools = await caller.list_tools(size)
        seconds = time.perf_counter() - started
        for tool in tools:
            await caller.read_view(tool["_meta"]["ui"]["resourceUri"])
    return seconds


async def compare(studios: dict[int, Studio]) -> None:
    contenders = {size: studio.endpoints["all"] for size, studio in studios.items()}
    first = [await read_every_view(contender, size) for size, contender in contenders.items()]
    loaded_at = time.monotonic()
    calls, lists = defaultdict(list), defaultdict(list)
    for _, size in product(range(ROUNDS), SIZES):
        last = partial(Caller.call, name=f"echo_{size - 1}")
        calls[size].append(await measure(contenders[size], last, 16, SECONDS))
        lists[size].append(await measure(contenders[size], partial(Caller.list_tools, count=size), 1, SECONDS))
    # An endpoint is read again beside the snapshot that is serving.
    await asyncio.sleep(loaded_at + SNAPSHOT_SECONDS - time.monotonic())
    for contender in contenders.values():
        await measure(contender, Caller.call, 1, 2)
    for size, studio in studios.items():
        studio.discover_again()
        await measure(contenders[size], Caller.call, 1, 2)
    figures = {
        "CPU time of a call, ms": [typical(calls[size]).cpu_ms for size in SIZES],
        "CPU time of a `tools/list`, ms": [typical(lists[size]).cpu_ms for size in SIZES],
        "First request after a start, s": first,
        "Peak resident memory of the web process, MB": [each.peak_bytes() / 1e6 for each in contenders.values()],
    }
    rows = ([label, f"{few:.3g}", f"{many:.3g}", f"{many / few:.2f}"] for label, (few, many) in figures.items())
    print_table(["Tools", *(f"{size:,}" for size in SIZES), "Ratio"], rows)


def main() -> None:
    with ExitStack() as stack:
        upstream = stack.enter_context(processes.upstream())
        behind = {size: {"all": upstream.direct(MODERN, size).address} for size in SIZES}
        studios = {size: stack.enter_context(processes.studio(behind[size])) for size in SIZES}
        uvloop.run(compare(studios))


if __name__ == "__main__":
    main()
