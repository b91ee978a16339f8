"""200 clients make 100,000 calls: does a reply go astray, or anything grow?

Run it with `.venv/bin/python -m benchmarks.soak`. It fails on the first reply that is wrong or missing.
"""

import argparse
import asyncio
import time
from collections.abc import Iterator
from dataclasses import replace
from itertools import cycle, islice, product

import uvloop

from benchmarks.rig import processes
from benchmarks.rig.load import HANDSHAKE, MODERN, PATIENCE_SECONDS, Address, callers
from benchmarks.rig.measures import print_table
from benchmarks.rig.processes import Studio
from studio.upstream.guard import KEEP_ALIVE_SECONDS

CLIENTS = 200
STAGES = 5
# Then the client leaves and another comes, so that sockets and sessions turn over too.
CALLS_OF_A_VISIT = 50


def doors(studio: Studio) -> Iterator[Address]:
    """Clients of each era, to each upstream. One in nine calls the program, whose calls cost more."""
    endpoints = [*[MODERN, HANDSHAKE] * 4, "stdio"]
    for revision, name in cycle(product((MODERN, HANDSHAKE), endpoints)):
        yield replace(studio.endpoints[name].address, revision=revision)


async def visit(address: Address, visits: int) -> None:
    for _ in range(visits):
        async with callers(address, 1) as [caller]:
            for _ in range(CALLS_OF_A_VISIT):
                async with asyncio.timeout(PATIENCE_SECONDS):
                    await caller.call()


async def soak(studio: Studio, visits: int) -> None:
    web, rows, calls = studio.endpoints[MODERN].process, [], 0
    for _ in range(STAGES):
        started = time.perf_counter()
        await asyncio.gather(*(visit(address, visits) for address in islice(doors(studio), CLIENTS)))
        calls += (made := CLIENTS * visits * CALLS_OF_A_VISIT)
        rate, memory = made / (time.perf_counter() - started), web.memory_info().rss / 1e6
        async with asyncio.timeout(PATIENCE_SECONDS):
            while (records := studio.count("studio_callrecord WHERE outcome = 'ok'")) < calls:  # noqa: ASYNC110
                await asyncio.sleep(0.2)
        await asyncio.sleep(KEEP_ALIVE_SECONDS + 1)  # Until then, sockets to upstreams wait for another call.
        children = studio.supervisor.children(recursive=True)
        figures = calls, records, rate, memory, len(web.net_connections()), web.num_threads(), len(children)
        rows.append([f"{figure:,.0f}" for figure in figures])
    print_table(
        ["Right replies", "Call records", "Calls a second", "Memory, MB", "Sockets", "Threads", "Children"], rows
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--visits", type=int, default=2, help="of each client in each stage")
    visits = parser.parse_args().visits
    with processes.upstream() as upstream:
        behind = {revision: upstream.direct(revision, 50).address for revision in (MODERN, HANDSHAKE)}
        with processes.studio(behind | {"stdio": processes.PROGRAM}) as studio:
            uvloop.run(soak(studio, visits))


if __name__ == "__main__":
    main()
