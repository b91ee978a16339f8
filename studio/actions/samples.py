import json

from django.db import transaction

from genui.redaction import Redactor, redact_result, secrets_in
from studio.actions import drift, history, jobs
from studio.actions.audit import audit
from studio.actions.errors import RefusedError
from studio.messaging import events
from studio.models import Job, Role, Sample, Tool
from studio.queries.access import Actor, System, person, require_role
from studio.queries.authoring import TeamContext
from studio.upstream.listing import Json

MAX_SAMPLE_BYTES = 1_000_000
MAX_SAMPLES = 20
MAX_CAPTURED = 3
MAX_CAPTURED_BYTES = 100_000
CAPTURE = System("capture")


@transaction.atomic
def save_sample(
    actor: Actor, tool: Tool, name: str, arguments: Json, result: Json, *, fixed_arguments: Json | None = None
) -> Sample:
    _authorize(actor, tool)
    if (count := tool.samples.count()) >= MAX_SAMPLES:
        raise RefusedError(f"A tool keeps at most {MAX_SAMPLES} samples. Delete one first.")
    sample = Sample(tool=tool, created_by=person(actor), fixed_arguments=fixed_arguments or {})
    return _store(actor, sample, "sample.save", name or f"Sample {count + 1}", arguments, result)


@transaction.atomic
def edit_sample(actor: Actor, sample: Sample, name: str, arguments: Json, result: Json) -> Sample:
    """Changes a sample. Saving an outdated sample marks it as current again."""
    _authorize(actor, sample.tool)
    return _store(actor, sample, "sample.edit", name or sample.name, arguments, result)


@transaction.atomic
def keep_sample(actor: Actor, tool: Tool, arguments: Json, result: Json, fixed_arguments: Json) -> Sample:
    """Saves a call that an agent made through an endpoint, in place of its author's earlier one of the same call."""
    _authorize(actor, tool)
    given = ", ".join(f"{name}={json.dumps(value, ensure_ascii=False)}" for name, value in arguments.items())
    name = "".join(filter(str.isprintable, f"By an agent{': ' * bool(given)}{given}"))[:80]
    earlier = history.locked(tool).samples.filter(name=name, created_by=person(actor))
    for sample in earlier:
        if (sample.arguments, sample.fixed_arguments) == (arguments, fixed_arguments):
            return _store(actor, sample, "sample.edit", name, arguments, result)
    return save_sample(actor, tool, name, arguments, result, fixed_arguments=fixed_arguments)


def capture_sample(tool: Tool, arguments: Json, result: Json, fixed_arguments: Json | None = None) -> None:
    """Saves a live call as a redacted sample, if the server has opted in and the tool has room for one more."""
    result = {key: result[key] for key in ("content", "structuredContent") if key in result}
    if _size(arguments, result) > MAX_CAPTURED_BYTES:
        return
    secrets = [*TeamContext(tool.server.team).secrets, *secrets_in([arguments, result])]
    arguments, result = Redactor(secrets, emails=True).json(arguments), redact_result(result, secrets, emails=True)
    with transaction.atomic():
        current = history.all_locked([tool]).filter(server__captures_samples=True).first()
        if current is None or current.server.is_personal:
            return
        samples = list(current.samples.all())
        captured = [sample for sample in samples if sample.is_captured and not sample.is_outdated]
        if len(samples) < MAX_SAMPLES and len(captured) < MAX_CAPTURED and all(result != s.result for s in samples):
            sample = Sample(tool=current, is_captured=True, fixed_arguments=fixed_arguments or {})
            _store(CAPTURE, sample, "sample.capture", f"Live call {len(samples) + 1}", arguments, result)


@transaction.atomic
def delete_sample(actor: Actor, sample: Sample) -> None:
    team = sample.tool.server.team
    _authorize(actor, sample.tool)
    audit(actor, team, "sample.delete", sample, tool=sample.tool.name)
    events.pages_changed(team.pk, sample.tool.topic)
    sample.delete()
    drift.check_queries_again(sample.tool)


def _authorize(actor: Actor, tool: Tool) -> None:
    require_role(actor, tool.server.team, Role.EDITOR)
    if tool.is_app:
        raise RefusedError("An app uses the samples of the tools that it queries, so change those instead.")


def _store(actor: Actor, sample: Sample, action: str, name: str, arguments: Json, result: Json) -> Sample:
    if (size := _size(arguments, result)) > MAX_SAMPLE_BYTES:
        raise RefusedError(
            f"This result takes {size:,} bytes, and a sample at most {MAX_SAMPLE_BYTES:,}. Ask for less."
        )
    try:
        json.dumps([arguments, result], ensure_ascii=False).encode()
    except UnicodeEncodeError:
        raise RefusedError("This holds half of a character (a lone surrogate), which no page could show.") from None
    tool = sample.tool
    sample.name, sample.arguments, sample.result, sample.is_outdated = name, arguments, result, False
    sample.save()
    audit(actor, tool.server.team, action, sample, tool=tool.name)
    jobs.enqueue(actor, Job.Kind.DESIGN, tool.server, tool, tool_ids=[tool.pk])
    drift.check_queries_again(tool)
    return sample


def _size(arguments: Json, result: Json) -> int:
    return len(json.dumps([arguments, result]))
