"""Making versions. Each is kept; what may or may not move is the tool's `latest` pointer."""

from collections.abc import Mapping
from typing import Any

from django.conf import settings
from django.db import transaction
from django.db.models import Max

from genui.spec import spec_digest, validate_spec
from studio.actions import jobs
from studio.actions.audit import audit
from studio.actions.errors import RefusedError
from studio.infra import events
from studio.models import Job, Role, Tool, Version
from studio.queries.access import Actor, System, person, require_role
from studio.queries.tools import spec_of
from studio.upstream.listing import Json

DESIGNER = System("designer")


@transaction.atomic
def save_edit(
    actor: Actor, tool: Tool, spec: object, *, parent: Version | None, seen_latest_id: int | None, note: str = ""
) -> Version:
    """`seen_latest_id` is the latest version that the editor knew of. If another has come since, that stays latest."""
    require_role(actor, tool.server.team, Role.EDITOR)
    valid_spec = validate_spec(spec)
    if spec_digest(valid_spec) == spec_digest(spec_of(parent)):
        raise RefusedError("The spec is unchanged, so there is nothing to save.")
    return _add_version(
        actor, tool, valid_spec, seen_latest_id, source=Version.Source.EDIT, parent=parent, instruction=note
    )


@transaction.atomic
def request_refinement(actor: Actor, tool: Tool, instruction: str, *, parent: Version | None) -> Job:
    require_role(actor, tool.server.team, Role.EDITOR)
    if not settings.LLM_MODEL:
        raise RefusedError("No model is set. Set GENUI_LLM_MODEL and restart the studio.")
    if tool.jobs.filter(kind=Job.Kind.REFINE, requested_by=person(actor), status__in=Job.OPEN).exists():
        raise RefusedError("The model is still working on your last instruction. Send this one when that is done.")
    job = jobs.enqueue(
        actor,
        Job.Kind.REFINE,
        tool.server,
        tool,
        instruction=instruction,
        parent_id=parent.pk if parent else None,
        seen_latest_id=tool.latest_id,
    )
    audit(actor, tool.server.team, "version.request", job, tool=tool.name)
    return job


@transaction.atomic
def make_latest(actor: Actor, tool: Tool, version: Version | None, *, seen_latest_id: int | None) -> None:
    """The way back for endpoints that follow `latest`. None is the standard view."""
    require_role(actor, tool.server.team, Role.EDITOR)
    if not Tool.objects.filter(pk=tool.pk, latest_id=seen_latest_id).update(latest=version):
        raise RefusedError("A newer version arrived meanwhile. Check what is live now, then try again.")
    audit(actor, tool.server.team, "version.make_latest", version or tool)
    announce_views(tool)


def announce_views(tool: Tool) -> None:
    events.endpoints_changed(tool.server.team_id)
    for topic in (tool.topic, events.SERVERS_TOPIC):
        events.pages_changed(tool.server.team_id, topic)


def store_refinement(job: Job, tool: Tool, spec: Json, *, model: str, cost: Mapping[str, float]) -> Version:
    with jobs.completing(job):
        version = _add_version(
            job.requested_by or System("model"),
            tool,
            validate_spec(spec),
            job.payload["seen_latest_id"],
            source=Version.Source.MODEL,
            parent_id=job.payload["parent_id"],
            instruction=job.payload["instruction"],
            model=model,
            **cost,
        )
        Job.objects.filter(pk=job.pk).update(version=version)
    return version


def store_designs(job: Job, specs: Mapping[Tool, Json]) -> None:
    """Stores each design, unless the tool has it already or someone has begun to shape the view themselves."""
    with jobs.completing(job):
        tools = Tool.objects.select_for_update(of=["self"]).select_related("latest", "server__team")
        stored = [
            _insert(DESIGNER, tool, specs[tool], is_latest=True, source=Version.Source.DESIGNER, parent=tool.latest)
            for tool in tools.filter(pk__in=[tool.pk for tool in specs])
            if _is_automatic(tool.latest) and spec_digest(specs[tool]) != spec_digest(spec_of(tool.latest))
        ]
        if stored:
            events.endpoints_changed(job.team_id)
            events.pages_changed(job.team_id, events.SERVERS_TOPIC)


def _add_version(actor: Actor, tool: Tool, spec: Json, seen_latest_id: int | None, **fields: Any) -> Version:
    current = Tool.objects.select_for_update().get(pk=tool.pk)
    is_latest = current.latest_id == seen_latest_id or _is_automatic(current.latest)
    tool.latest = current.latest
    version = _insert(actor, tool, spec, is_latest=is_latest, **fields)
    announce_views(tool)
    return version


def _insert(actor: Actor, tool: Tool, spec: Json, *, is_latest: bool, **fields: Any) -> Version:
    """The caller holds the lock on the tool's row."""
    number = (tool.versions.aggregate(last=Max("number"))["last"] or 0) + 1
    version: Version = Version.objects.create(
        tool=tool, number=number, spec=spec, digest=spec_digest(spec), author=person(actor), **fields
    )
    if is_latest:
        tool.latest = version
        tool.save(update_fields=["latest"])
    audit(actor, tool.server.team, "version.create", version, source=version.source)
    return version


def _is_automatic(version: Version | None) -> bool:
    """Whether nobody asked for this version, or chose it by approving it."""
    return version is None or (version.source == Version.Source.DESIGNER and not version.reviews.exists())
