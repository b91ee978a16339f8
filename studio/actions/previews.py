"""Has a worker try a spec in its browser. The job's row carries the spec there and the report back, and then goes."""

import base64
import json
from dataclasses import asdict, replace
from datetime import timedelta
from hashlib import sha256
from typing import Any

from django.db import transaction
from django.utils import timezone

from genui.checks import Check, Report, Sample, Status, Subject
from genui.spec import tools_named
from studio.actions import jobs
from studio.actions.errors import RefusedError
from studio.models import Job, Role, Server
from studio.queries.access import Actor, require_role
from studio.queries.packs import approved_packs

MAX_OPEN_PREVIEWS = 8
"""For each team, so that one team's agents cannot fill the workers."""
LIFETIME = timedelta(minutes=15)
"""How long a preview waits to be collected."""


@transaction.atomic
def request_preview(actor: Actor, server: Server, subject: Subject) -> Job:
    """A new job, or that of an equal request whose report nobody has collected."""
    require_role(actor, server.team, Role.EDITOR)
    delete_abandoned_previews()
    named = sorted(tools_named(subject.spec))
    needed = replace(
        subject,
        tools={name: subject.tools[name] for name in named},
        tool_samples={name: subject.tool_samples.get(name, ()) for name in named},
        packs={},
    )
    # The payload holds text, since PostgreSQL would reorder the keys of JSON.
    text = json.dumps(asdict(needed))
    key, previews = sha256(text.encode()).hexdigest(), server.team.jobs.filter(kind=Job.Kind.PREVIEW)
    if earlier := previews.filter(key=key, status__in=(*Job.OPEN, Job.Status.DONE)).first():
        return earlier
    if previews.filter(status__in=Job.OPEN).count() >= MAX_OPEN_PREVIEWS:
        raise RefusedError(f"The team has {MAX_OPEN_PREVIEWS} previews under way. Try again when one has ended.")
    return jobs.enqueue(actor, Job.Kind.PREVIEW, server, key=key, subject=text)


def delete_abandoned_previews() -> None:
    Job.objects.filter(kind=Job.Kind.PREVIEW, created_at__lt=timezone.now() - LIFETIME).delete()


def subject_of(job: Job) -> Subject:
    def samples(listed: list[dict[str, Any]]) -> list[Sample]:
        return [Sample(**each) for each in listed]

    sent = Subject(**(fields := json.loads(job.payload["subject"])))
    return replace(
        sent,
        samples=samples(fields["samples"]),
        tool_samples={name: samples(listed) for name, listed in fields["tool_samples"].items()},
        packs=approved_packs(job.server.team),
    )


def store_preview(job: Job, report: Report) -> None:
    pictures = {name: base64.b64encode(png).decode() for name, png in report.screenshots.items()}
    with jobs.completing(job):
        Job.objects.filter(pk=job.pk).update(payload={"report": json.dumps(asdict(report) | {"screenshots": pictures})})


def take_preview(job: Job) -> Report | None:
    """Deletes a job that has ended, and returns its report. A job that is still open goes on, and gives None."""
    if (ended := Job.objects.filter(pk=job.pk).exclude(status__in=Job.OPEN).first()) is None:
        return None
    ended.delete()
    if ended.status != Job.Status.DONE:
        raise RefusedError("The static checks pass, but the worker's job ended without a report. Try again.")
    fields = json.loads(ended.payload["report"])
    return Report(
        tuple(Check(**each | {"status": Status(each["status"])}) for each in fields["checks"]),
        {name: base64.b64decode(png) for name, png in fields["screenshots"].items()},
        tuple(fields["remarks"]),
    )
