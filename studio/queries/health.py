"""How the installation as a whole is doing, for operators. These reads belong to no team."""

from collections.abc import Iterator
from dataclasses import dataclass

from django.conf import settings
from django.db import DatabaseError, transaction
from django.db.models import Count, Min
from django.utils import timezone

from studio.database.disk import is_sqlite_disk_full
from studio.database.errors import explain_to_operator, full_disk_advice
from studio.database.state import applied_migrations, known_migrations
from studio.database.tables import Event, Process
from studio.models import Job
from studio.observability import processes

# More than a page of SQLite, so that the trial write cannot fit into the gaps between rows.
_TRIAL_BYTES = 8192


@dataclass(frozen=True)
class ServiceStatus:
    name: str
    problem: str = ""
    """Empty while the service works. It may name hosts, so never show it to the public."""
    is_required: bool = True
    """Whether /readyz fails without this service."""


@dataclass(frozen=True)
class Backlog:
    kind: str
    status: str
    jobs: int
    oldest_seconds: float


def check_services() -> list[ServiceStatus]:
    """The status of each service. What a failing database hides is left out."""
    return [*_database_statuses(), *([_redis()] if settings.REDIS_URL else [])]


def write_problem() -> str:
    """Why the database cannot be written to, or "" if it can. The trial write leaves no row behind."""
    if is_sqlite_disk_full():
        return full_disk_advice()
    try:
        with transaction.atomic():
            Event.objects.create(group="health", message="." * _TRIAL_BYTES).delete()
    except DatabaseError as error:
        return explain_to_operator(error)
    return ""


def backlogs() -> Iterator[Backlog]:
    """A backlog for every kind and open status, so that an empty queue reports 0."""
    groups = Job.objects.filter(status__in=Job.OPEN).values_list("kind", "status")
    found = {row[:2]: row[2:] for row in groups.annotate(jobs=Count("pk"), oldest=Min("created_at"))}
    now = timezone.now()
    for kind in Job.Kind.values:
        for status in Job.OPEN:
            jobs, oldest = found.get((kind, status), (0, now))
            yield Backlog(kind, status.value, jobs, (now - oldest).total_seconds())


def _database_statuses() -> list[ServiceStatus]:
    try:
        if pending := known_migrations() - applied_migrations():
            return [
                ServiceStatus("database"),
                ServiceStatus("migrations", f"{len(pending)} are not applied. Run: genui-studio prepare"),
            ]
        if problem := write_problem():  # No worker can write its heartbeat then, so nothing is known about them.
            return [ServiceStatus("database", problem), ServiceStatus("migrations")]
        has_worker = processes.running().filter(role=Process.Role.WORKER).exists()
    except DatabaseError as error:
        return [ServiceStatus("database", explain_to_operator(error))]
    problem = "" if has_worker else "None is running, so designs, generations and checks wait."
    return [
        ServiceStatus("database"),
        ServiceStatus("migrations"),
        ServiceStatus("workers", problem, is_required=False),
    ]


def _redis() -> ServiceStatus:
    from studio.messaging.redis import ping  # The Redis client takes a tenth of a second to import.

    try:
        ping()
    except ConnectionError as error:
        return ServiceStatus("redis", str(error))
    return ServiceStatus("redis")
