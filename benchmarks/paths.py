"""The processor time of a call on each path that real hosts take, against FastMCP's proxy at its best.

Run it with `.venv/bin/python -m benchmarks.paths`. The first run installs FastMCP into .peers.
"""

import argparse
from collections import defaultdict
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from itertools import product

import uvloop

from benchmarks.rig import processes
from benchmarks.rig.load import HANDSHAKE, MODERN, Address, Caller
from benchmarks.rig.measures import Round, measure, print_table, typical
from benchmarks.rig.processes import Contender

TOOLS = 50
CLIENTS = 8
SESSION = "session with elicitation"
SIZES = {"tiny": 0, "100 KB": 100_000, "1 MB": 1_000_000}
CASES = [(MODERN, "tiny"), (SESSION, "tiny"), (SESSION, "100 KB"), (SESSION, "1 MB")]

Case = tuple[str, str, str]


def as_caller(contender: Contender, kind: str) -> Contender:
    is_session = kind == SESSION
    address = replace(contender.address, revision=HANDSHAKE if is_session else MODERN, may_be_asked=is_session)
    return replace(contender, address=address)


async def compare(gateways: dict[str, tuple[Contender, Contender]], rounds: int, seconds: float) -> None:
    measured: dict[tuple[Case, int], list[Round]] = defaultdict(list)
    for number, upstream, (kind, size), side in product(range(rounds + 1), gateways, CASES, (0, 1)):
        work = partial(Caller.call, size=SIZES[size])
        result = await measure(as_caller(gateways[upstream][side], kind), work, CLIENTS, seconds)
        measured[(upstream, kind, size), side] += [result] if number else []  # The first round warms up.
    rows = []
    for case in dict.fromkeys(case for case, _ in measured):
        ours, theirs = (typical(measured[case, side]).cpu_ms for side in (0, 1))
        rows.append([*case, f"{ours:.2f}", f"{theirs:.2f}", f"{theirs / ours:.1f}"])
    print_table(["Upstream", "Caller", "Result", "GenUI Studio, ms", "FastMCP, ms", "Times as cheap"], rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--seconds", type=float, default=0.7, help="of one measure in one round")
    options = parser.parse_args()
    with ExitStack() as stack:
        server = stack.enter_context(processes.upstream())
        http, sse = server.direct(HANDSHAKE, TOOLS).address, Address(f"{server.origin}/sse", HANDSHAKE)
        upstreams = {"HTTP": http, "stdio": processes.PROGRAM, "SSE": sse}
        studio = stack.enter_context(processes.studio({name.lower(): each for name, each in upstreams.items()}))
        gateways = {
            name: (studio.endpoints[name.lower()], stack.enter_context(processes.fastmcp("best", each)))
            for name, each in upstreams.items()
        }
        uvloop.run(compare(gateways, options.rounds, options.seconds))


if __name__ == "__main__":
    main()
