"""What a large result costs in the dialects that are drawn on the server, and what it adds to other calls.

Run it with `.venv/bin/python -m benchmarks.dialects`.
"""

import argparse
import asyncio
from collections import defaultdict
from functools import partial
from itertools import product
from statistics import median, quantiles

import uvloop

from benchmarks.rig import processes
from benchmarks.rig.forms import FORMS
from benchmarks.rig.load import MODERN, Caller, WrongReplyError, callers, run
from benchmarks.rig.measures import Round, measure, print_table, typical
from benchmarks.rig.processes import Studio

DRAWN = ("a2ui", "remote-dom")
DIALECTS = ("mcp-apps", *DRAWN)
LARGE_CALLERS = 2


async def call_for(caller: Caller, dialect: str, form: str, size: int) -> None:
    result = await caller.request("tools/call", {"name": "echo_0", "arguments": {"form": form, "size": size}})
    # A note in place of the view would be cheap too.
    if dialect in DRAWN and len(view := result["content"][-1]["resource"]["text"]) < 4000:
        raise WrongReplyError(view)


async def compare_costs(studio: Studio, size: int, rounds: int, seconds: float) -> None:
    measured: dict[tuple[str, str], list[Round]] = defaultdict(list)
    for _, form, dialect in product(range(rounds), FORMS, DIALECTS):
        work = partial(call_for, dialect=dialect, form=form, size=size)
        measured[form, dialect].append(await measure(studio.endpoints[dialect], work, 1, seconds))
    costs = {case: typical(each) for case, each in measured.items()}
    print_table(
        [f"{size:,} bytes: median ms (processor ms)", *DIALECTS],
        [
            [form, *(f"{costs[form, each].median_ms:.0f} ({costs[form, each].cpu_ms:.0f})" for each in DIALECTS)]
            for form in FORMS
        ],
    )


async def compare_neighbours(studio: Studio, size: int, seconds: float) -> None:
    """All the callers use one endpoint, which is where they would wait for each other."""
    rows = []
    for dialect, form in product(DIALECTS, ("", "Both at once", "CSV")):
        address = studio.endpoints[dialect].address
        async with callers(address, 1) as tiny, callers(address, LARGE_CALLERS if form else 0) as large:
            latencies, _ = await asyncio.gather(
                run(tiny, Caller.call, seconds),
                run(large, partial(call_for, dialect=dialect, form=form, size=size), seconds),
            )
        figures = (median(latencies), quantiles(latencies, n=100, method="inclusive")[-1])
        rows.append([dialect, form or "Nothing", *(f"{each * 1000:.1f}" for each in figures)])
    print_table(["A tiny call in", f"{LARGE_CALLERS} others call for", "Median, ms", "99th percentile, ms"], rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bytes", type=int, default=1_000_000)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--seconds", type=float, default=0.5, help="of one measure in one round")
    options = parser.parse_args()
    with processes.upstream() as upstream:
        behind = dict.fromkeys(DIALECTS, upstream.direct(MODERN, 1).address)
        with processes.studio(behind, dialects={each: each for each in DIALECTS}) as studio:
            uvloop.run(compare_costs(studio, options.bytes, options.rounds, options.seconds))
            uvloop.run(compare_neighbours(studio, options.bytes, options.seconds * options.rounds * 3))


if __name__ == "__main__":
    main()
