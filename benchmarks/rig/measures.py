import time
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from statistics import median

from benchmarks.rig.load import Work, callers, run
from benchmarks.rig.processes import Contender


@dataclass(frozen=True)
class Round:
    per_second: float
    median_ms: float
    cpu_ms: float
    """The CPU time of the contender's process, per request."""


async def measure(contender: Contender, work: Work, clients: int, seconds: float) -> Round:
    async with callers(contender.address, clients) as connected:
        await work(connected[0])
        cpu, started = contender.cpu_seconds(), time.perf_counter()
        latencies = await run(connected, work, seconds)
        elapsed, cpu = time.perf_counter() - started, contender.cpu_seconds() - cpu
    return Round(len(latencies) / elapsed, median(latencies) * 1000, cpu * 1000 / len(latencies))


def typical(rounds: Sequence[Round]) -> Round:
    return Round(
        median(each.per_second for each in rounds),
        median(each.median_ms for each in rounds),
        median(each.cpu_ms for each in rounds),
    )


def print_table(head: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    print(f"| {' | '.join(head)} |\n{'|---' * len(head)}|")
    for row in rows:
        print(f"| {' | '.join(row)} |")
    print(flush=True)
