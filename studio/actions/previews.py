"""Has a worker try a spec in its browser. The job's row carries the spec there and the report back, and then goes."""

import base64
import json
from dataclasses import asdict, replace
from typing import Any

from django.db import transaction

from genui.checks import Check, Report, Sample, Status, Subject
from genui.spec import tools_named
from studio.actions import jobs
from studio.actions.errors import RefusedError
from studio.models import Job, Role, Server
from studio.queries.access import Actor, require_role
from studio.queries.packs import approved_packs

MAX_OPEN_PREVIEWS = 8
"""For each team, so that one team's agents cannot fill the workers."""


@transaction.atomic
def request_preview(actor: Actor, server: Server, subject: Subject) -> Job:
    require_role(actor, server.team, Role.EDITOR)
    if server.team.jobs.filter(kind=Job.Kind.PREVIEW, status__in=Job.OPEN).count() >= MAX_OPEN_PREVIEWS:
        raise RefusedError(f"The team has {MAX_OPEN_PREVIEWS} previews under way. Try again when one has ended.")
    named = tools_named(subject.spec)
    needed = replace(
        subject,
        tools={name: subject.tools[name] for name in named},
        tool_samples={name: subject.tool_samples.get(name, ()) for name in named},
        packs={},
    )
    # The payload holds text, since PostgreSQL would reorder the keys of JSON.
    return jobs.enqueue(actor, Job.Kind.PREVIEW, server, subject=json.dumps(asdict(needed)))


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
    """Deletes the job and returns its report, or None if it has none yet. A worker that still runs it cannot commit."""
    row = Job.objects.filter(pk=job.pk)
    stored = (row.values_list("payload", flat=True).first() or {}).get("report")
    row.delete()
    if stored is None:
        return None
    fields = json.loads(stored)
    return Report(
        tuple(Check(**each | {"status": Status(each["status"])}) for each in fields["checks"]),
        {name: base64.b64decode(png) for name, png in fields["screenshots"].items()},
        tuple(fields["remarks"]),
    )
