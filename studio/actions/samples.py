import json

from django.db import transaction

from studio.actions import jobs
from studio.actions.audit import audit
from studio.actions.errors import RefusedError
from studio.infra import events
from studio.models import Job, Role, Sample, Tool
from studio.queries.access import Actor, person, require_role
from studio.upstream.listing import Json

MAX_SAMPLE_BYTES = 1_000_000
MAX_SAMPLES = 20


@transaction.atomic
def save_sample(actor: Actor, tool: Tool, name: str, arguments: Json, result: Json) -> Sample:
    require_role(actor, tool.server.team, Role.EDITOR)
    if (size := len(json.dumps([arguments, result]))) > MAX_SAMPLE_BYTES:
        raise RefusedError(
            f"This result takes {size:,} bytes, and a sample at most {MAX_SAMPLE_BYTES:,}. Ask for less."
        )
    if (count := tool.samples.count()) >= MAX_SAMPLES:
        raise RefusedError(f"A tool keeps at most {MAX_SAMPLES} samples. Delete one first.")
    sample = Sample.objects.create(
        tool=tool, name=name or f"Sample {count + 1}", arguments=arguments, result=result, created_by=person(actor)
    )
    audit(actor, tool.server.team, "sample.save", sample, tool=tool.name)
    jobs.enqueue(actor, Job.Kind.DESIGN, tool.server, tool, tool_ids=[tool.pk])
    return sample


@transaction.atomic
def delete_sample(actor: Actor, sample: Sample) -> None:
    team = sample.tool.server.team
    require_role(actor, team, Role.EDITOR)
    audit(actor, team, "sample.delete", sample, tool=sample.tool.name)
    events.pages_changed(team.pk, sample.tool.topic)
    sample.delete()
