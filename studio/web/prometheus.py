"""The metrics of every process, and of the installation, in Prometheus's text format.

Each series of a process carries its name, and comes from its stored row. So a counter never goes back, whichever
web process a scrape reaches.
"""

from collections import Counter
from collections.abc import Iterable, Iterator

from django.db import DatabaseError
from prometheus_client import Metric, generate_latest
from prometheus_client.core import GaugeMetricFamily

from studio.database.tables import Process
from studio.observability import metrics, processes
from studio.queries import health


def exposition() -> bytes:
    return generate_latest(_Installation())


class _Installation:
    def collect(self) -> Iterator[Metric]:
        parts = health.check_services()
        yield _gauge("genui_up", "Whether a part works.", ["part"], (([p.name], not p.problem) for p in parts))
        try:
            processes.heartbeats[Process.Role.WEB].beat()
            running, backlogs = list(processes.running()), list(health.backlogs())
        except DatabaseError:
            yield from _merged({processes.own_name(): metrics.read()})
            return
        roles, labels = Counter(process.role for process in running), ["kind", "status"]
        yield _gauge("genui_processes", "Running processes.", ["role"], (([r], roles[r]) for r in Process.Role.values))
        yield _gauge("genui_jobs", "Open jobs.", labels, (([b.kind, b.status], b.jobs) for b in backlogs))
        ages = (([b.kind, b.status], b.oldest_seconds) for b in backlogs)
        yield _gauge("genui_oldest_job_seconds", "The age of the oldest open job.", labels, ages)
        yield from _merged({process.name: process.metrics for process in running})


def _gauge(name: str, documentation: str, labels: list[str], samples: Iterable[tuple[list[str], float]]) -> Metric:
    gauge = GaugeMetricFamily(name, documentation, labels=labels)
    for values, value in samples:
        gauge.add_metric(values, value)
    return gauge


def _merged(readings: dict[str, list[metrics.Family]]) -> Iterable[Metric]:
    merged: dict[str, Metric] = {}
    for process, families in readings.items():
        for family in families:
            metric = merged.setdefault(family["name"], Metric(family["name"], family["documentation"], family["type"]))
            for name, labels, value in family["samples"]:
                metric.add_sample(name, labels | {"process": process}, value)
    return merged.values()
