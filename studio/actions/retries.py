"""Retries earlier work as a new job."""

from django.db import transaction

from studio.actions import jobs
from studio.actions.audit import audit
from studio.actions.errors import RefusedError
from studio.actions.generations import request_generation, request_in_bulk
from studio.actions.servers import request_discovery
from studio.models import Job, Role, Tool
from studio.queries.access import Actor, require_role
from studio.queries.authoring import Assignment, retry_of
from studio.queries.versions import version_to_refine


def regenerate(actor: Actor, tool: Tool) -> Job:
    """Repeats the request that made the tool's latest view, bypassing the cache."""
    return request_generation(actor, tool, retry_of(tool, version_to_refine(tool)), fresh=True)


@transaction.atomic
def retry(actor: Actor, job: Job) -> Job:
    require_role(actor, job.team, Role.OWNER)
    if job.status not in (Job.Status.FAILED, Job.Status.CANCELLED):
        raise RefusedError("Only a job that failed or was cancelled can be retried.")
    audit(actor, job.team, "job.retry", job)
    if job.kind == Job.Kind.DISCOVER:
        return request_discovery(actor, job.server)
    if job.kind == Job.Kind.GENERATE and job.tool:
        if job.is_automatic:  # The retry is automatic too, so it replaces no view that a person chose.
            return request_in_bulk(actor, job.server, [job.tool])[0]
        parent = job.tool.versions.filter(pk=job.payload["parent_id"]).first()
        asked = Assignment(job.payload["instruction"], parent, job.payload["spec"])
        return request_generation(actor, job.tool, asked, fresh=job.payload["fresh"])
    return jobs.enqueue(actor, Job.Kind(job.kind), job.server, job.tool, **job.payload)
