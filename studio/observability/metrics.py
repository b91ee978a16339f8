"""This process's metrics. Its heartbeat stores the readings, so that any web process can report them all."""

from functools import cache
from typing import Any

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector

Family = dict[str, Any]
"""A metric's name, type, documentation and samples, as JSON."""

_SECONDS = (0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10, 30, 120)
_JOB_SECONDS = (0.1, 0.5, 2, 10, 30, 60, 180, 600)

_registry = CollectorRegistry()
ProcessCollector(registry=_registry)
_requests = Histogram(
    "genui_request_seconds",
    "Answered HTTP requests.",
    ["route", "status"],
    buckets=_SECONDS,
    registry=_registry,
)
_calls = Counter("genui_tool_calls", "Tool calls through endpoints.", ["endpoint", "outcome"], registry=_registry)
_call_seconds = Histogram(
    "genui_tool_call_seconds", "Tool calls, with the upstream's time.", buckets=_SECONDS, registry=_registry
)
_attempts = Histogram(
    "genui_job_seconds", "Attempts at jobs, however they ended.", ["kind"], buckets=_JOB_SECONDS, registry=_registry
)
in_flight = Gauge("genui_requests_in_flight", "HTTP requests that a drain would wait for.", registry=_registry)

# `labels` validates and locks, which takes longer than the counting.
_requests_of = cache(_requests.labels)
_calls_of = cache(_calls.labels)


def count_request(route: str, status: int, seconds: float) -> None:
    _requests_of(route, status).observe(seconds)


def count_call(endpoint: str, outcome: str, seconds: float | None) -> None:
    """Counts a tool call. A call that was refused has no `seconds`."""
    _calls_of(endpoint, outcome).inc()
    if seconds is not None:
        _call_seconds.observe(seconds)


def count_attempt(kind: str, seconds: float) -> None:
    _attempts.labels(kind).observe(seconds)


def read() -> list[Family]:
    return [
        {
            "name": metric.name,
            "type": metric.type,
            "documentation": metric.documentation,
            "samples": [sample[:3] for sample in metric.samples if not sample.name.endswith("_created")],
        }
        for metric in _registry.collect()
    ]
