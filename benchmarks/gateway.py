"""The endpoint against no gateway at all and against FastMCP's proxy, in interleaved rounds.

Run it with `.venv/bin/python -m benchmarks.gateway`. The first run installs FastMCP into .peers.
"""

import argparse
from collections import defaultdict
from contextlib import ExitStack
from functools import partial
from itertools import product

import uvloop

from benchmarks.rig import processes
from benchmarks.rig.load import HANDSHAKE, MODERN, Caller, Work, callers
from benchmarks.rig.measures import Round, measure, print_table, typical
from benchmarks.rig.processes import Contender
from benchmarks.rig.upstream import VIEW_URI

TOOLS = 50
CLIENTS = 16
DIRECT, OURS, BEST, DEFAULT = "Direct", "GenUI Studio", "FastMCP, best", "FastMCP, default"
LATENCY, CALLS, LISTS, READS = "latency", "`tools/call`", "`tools/list`", "`resources/read`"


async def workloads(contender: Contender) -> dict[str, tuple[Work, int]]:
    async with callers(contender.address, 1) as [caller]:
        first = (await caller.list_tools(TOOLS))[0]
    uri = first.get("_meta", {}).get("ui", {}).get("resourceUri", VIEW_URI)
    call = partial(Caller.call, name=first["name"])
    return {
        LATENCY: (call, 1),
        CALLS: (call, CLIENTS),
        LISTS: (partial(Caller.list_tools, count=TOOLS), CLIENTS),
        READS: (partial(Caller.read_view, uri=uri), CLIENTS),
    }


async def compare(contenders: dict[str, Contender], rounds: int, seconds: float) -> dict[tuple[str, str], Round]:
    loads = {name: await workloads(contender) for name, contender in contenders.items()}
    measured: dict[tuple[str, str], list[Round]] = defaultdict(list)
    for number, kind, name in product(range(rounds + 1), loads[DIRECT], contenders):
        # The first round warms up. The default is so slow that a few requests tell enough, and more only queue.
        work, clients = loads[name][kind]
        clients = min(clients, 2) if name == DEFAULT else clients
        result = await measure(contenders[name], work, clients, seconds if number else seconds / 4)
        measured[name, kind] += [result] if number else []
    return {key: typical(results) for key, results in measured.items()}


def report(revision: str, results: dict[tuple[str, str], Round]) -> None:
    names = [DIRECT, OURS, BEST, DEFAULT]

    def row(label: str, figures: dict[str, float], form: str) -> list[str]:
        cells = [format(figures[name], form) if name in figures else "" for name in names]
        return [label, *cells, f"{figures[OURS] / figures[BEST]:.2f}"]

    latency = {name: results[name, LATENCY].median_ms for name in names}
    rows = [
        *(
            row(f"{kind} a second", {name: results[name, kind].per_second for name in names}, ",.0f")
            for kind in (CALLS, LISTS, READS)
        ),
        row("Latency of a call, ms", latency, ".2f"),
        row("Latency added, ms", {name: latency[name] - latency[DIRECT] for name in names[1:]}, ".2f"),
        row("CPU time of a call, ms", {name: results[name, CALLS].cpu_ms for name in names[1:]}, ".2f"),
    ]
    print_table([f"MCP {revision}", *names, "Ours ÷ best"], rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--seconds", type=float, default=0.7, help="of one measure in one round")
    options = parser.parse_args()
    with ExitStack() as stack:
        upstream = stack.enter_context(processes.upstream())
        direct = {revision: upstream.direct(revision, TOOLS) for revision in (MODERN, HANDSHAKE)}
        studio = stack.enter_context(processes.studio({key: each.address for key, each in direct.items()}))
        for revision, alone in direct.items():
            with (
                processes.fastmcp("best", alone.address) as best,
                processes.fastmcp("default", alone.address) as default,
            ):
                contenders = {DIRECT: alone, OURS: studio.endpoints[revision], BEST: best, DEFAULT: default}
                report(revision, uvloop.run(compare(contenders, options.rounds, options.seconds)))


if __name__ == "__main__":
    main()
