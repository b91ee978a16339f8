"""A job's life cycle. Claiming a job takes a lease, and only the lease's holder can commit the result."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from typing import Any

from celery import current_app
from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from kombu.exceptions import OperationalError as BrokerError

from studio.messaging import events
from studio.models import Job, Server, Team, Tool
from studio.observability import logs
from studio.queries.access import Actor, person
from studio.queries.llm import limits_of

logger = logging.getLogger(__name__)

RUN_TASK = "studio.run_job"
MAX_ATTEMPTS = 3


class LeaseLostError(Exception):
    """The job was cancelled or has passed to someone else, so this attempt must leave no trace."""


def enqueue(
    actor: Actor, kind: Job.Kind, server: Server, tool: Tool | None = None, *, key: str = "", **payload: Any
) -> Job:
    job = Job.objects.create(
        team_id=server.team_id,
        server=server,
        tool=tool,
        kind=kind,
        key=key,
        payload=payload,
        requested_by=person(actor),
        due_at=_lease_end(),
    )
    _log("job accepted", job)
    _wake(job)
    _announce(job)
    return job


def enqueue_generation(actor: Actor, tool: Tool, key: str, *, is_automatic: bool, **payload: Any) -> Job:
    """Creates a generation job, which waits until `queue_waiting_generations` finds room for it."""
    job = Job.objects.create(
        team_id=tool.server.team_id,
        server=tool.server,
        tool=tool,
        kind=Job.Kind.GENERATE,
        status=Job.Status.WAITING,
        key=key,
        is_automatic=is_automatic,
        payload=payload,
        requested_by=person(actor),
    )
    _log("job accepted", job)
    _announce(job)
    if not is_automatic:
        events.pages_changed(job.team_id, events.SERVERS_TOPIC)
    return job


@transaction.atomic
def queue_waiting_generations(team_id: int) -> None:
    """Queues as many waiting generations as the team's limit allows. People's requests go before automatic ones."""
    team = Team.objects.select_for_update(no_key=True).get(pk=team_id)
    generations = team.jobs.filter(kind=Job.Kind.GENERATE).select_related("tool")
    room = limits_of(team).concurrency - generations.filter(status__in=Job.ACTIVE).count()
    waiting = generations.filter(status=Job.Status.WAITING)
    for job in waiting.order_by("is_automatic", "pk")[: max(room, 0)]:
        if waiting.filter(pk=job.pk).update(status=Job.Status.QUEUED, due_at=_lease_end()):
            _wake(job)
            _announce(job)


def claim(job_id: int) -> Job | None:
    """Leases the job to the caller and returns it, or returns None if the job is not queued."""
    job = Job.objects.select_related("server__team", "tool", "requested_by").filter(pk=job_id).first()
    if job is None:
        return None
    waiting = Job.objects.filter(pk=job_id, status=Job.Status.QUEUED, attempts=job.attempts)
    job.status, job.attempts = Job.Status.RUNNING, job.attempts + 1
    if not waiting.update(status=job.status, attempts=job.attempts, due_at=_lease_end()):
        return None
    _log("job started", job, attempt=job.attempts)
    _announce(job)
    return job


def renew(job: Job) -> None:
    _leased(job).update(due_at=_lease_end())


def report(job: Job, progress: str) -> None:
    if not _leased(job).update(progress=progress):
        raise LeaseLostError
    _announce(job)


@contextmanager
def completing(job: Job) -> Iterator[None]:
    """A transaction that commits the job's result together with its completion, or neither."""
    with transaction.atomic():
        finish(job)
        yield


def finish(job: Job) -> None:
    _end(job, Job.Status.DONE)


def fail(job: Job, error: str) -> None:
    _end(job, Job.Status.FAILED, error=error.replace("\0", ""))


def cancel(job: Job) -> bool:
    """Cancels the job, or returns False if it has ended. A worker that is running it can no longer commit."""
    still_open = Job.objects.filter(pk=job.pk, status__in=Job.OPEN)
    if not still_open.update(status=Job.Status.CANCELLED, progress="", finished_at=timezone.now()):
        return False
    _announce_end(job)
    return True


def recover_overdue() -> None:
    """Wakes jobs whose message was lost, and takes back those whose holder stopped renewing its lease."""
    now = timezone.now()
    for job in Job.objects.filter(status__in=Job.ACTIVE, due_at__lt=now).select_related("tool"):
        still_overdue = Job.objects.filter(pk=job.pk, status=job.status, due_at__lt=now)
        if job.attempts >= MAX_ATTEMPTS:
            error = f"The process that ran this job stopped, {MAX_ATTEMPTS} times in a row."
            if still_overdue.update(status=Job.Status.FAILED, error=error, finished_at=now):
                _announce_end(job)
        elif still_overdue.update(status=Job.Status.QUEUED, progress="", due_at=_lease_end()):
            _wake(job)
            _announce(job)
    for team_id in set(Job.objects.filter(status=Job.Status.WAITING).values_list("team_id", flat=True)):
        queue_waiting_generations(team_id)


def _end(job: Job, status: Job.Status, error: str = "") -> None:
    if not _leased(job).update(status=status, error=error, progress="", finished_at=timezone.now()):
        raise LeaseLostError
    _log("job ended", job, status=status.value)
    _announce_end(job)


def _leased(job: Job) -> QuerySet[Job]:
    return Job.objects.filter(pk=job.pk, status=Job.Status.RUNNING, attempts=job.attempts)


def _lease_end() -> datetime:
    return timezone.now() + timedelta(seconds=settings.JOB_LEASE_SECONDS)


def _wake(job: Job) -> None:
    if job.kind == Job.Kind.DISCOVER:  # Only web processes talk to upstreams.
        if not job.payload.get("unasked"):  # A refresh on request reconnects: the server may have changed.
            events.drop_connections(job.server_id)
        events.publish(events.DISCOVERY, {"type": "queued", "job_id": job.pk})
    else:
        transaction.on_commit(lambda: _send(job), robust=True)


def _send(job: Job) -> None:
    try:
        current_app.send_task(RUN_TASK, args=[job.pk])
    except BrokerError as error:
        logger.warning("%s waits for the next sweep, since its message was not sent: %s", job, error)


def _log(step: str, job: Job, **facts: object) -> None:
    line = {"job_id": job.pk, "kind": str(job.kind), "team_id": job.team_id, **facts}
    transaction.on_commit(lambda: logs.trail.info(step, extra={"facts": line}))


def _announce(job: Job) -> None:
    events.pages_changed(job.team_id, job.tool.topic if job.tool else events.SERVERS_TOPIC)


def _announce_end(job: Job) -> None:
    _announce(job)
    if job.tool:
        events.pages_changed(job.team_id, events.SERVERS_TOPIC)
    if job.kind == Job.Kind.GENERATE:
        # After the commit, since a request locks the team first and then the job.
        transaction.on_commit(lambda: queue_waiting_generations(job.team_id), robust=True)
