"""Versions made without a model. Every version is kept, whether or not the tool's `latest` moves to it."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import Any

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, Subquery
from django.utils import timezone

from genui.checks import Check, Report, Status, check_view
from genui.packs import require_available
from genui.spec import spec_digest, validate_spec
from studio.actions import drift, history, jobs, webhooks
from studio.actions.audit import audit
from studio.actions.errors import RefusedError
from studio.messaging import events
from studio.models import CheckReport, Endpoint, Job, Role, Standing, Tool, Version
from studio.queries.access import Actor, System, person, require_role
from studio.queries.authoring import TeamContext
from studio.queries.endpoints import endpoints_serving
from studio.queries.jobs import open_checks
from studio.queries.tools import spec_of
from studio.queries.versions import is_in_service, is_needless_repair, needs_approval, why_not_servable
from studio.upstream.listing import Json

DESIGNER = System("designer")


def save_edit(
    actor: Actor,
    tool: Tool,
    spec: object,
    *,
    parent: Version | None,
    seen_latest_id: int | None,
    note: str = "",
    is_export: bool = False,
    client: str = "",
) -> Version:
    """Stores a spec that passes the static checks. A job tries it in a browser, and then makes it the latest.

    `seen_latest_id` is the latest version that the editor knew of. If another has come since, that stays latest.
    `is_export` says that the spec comes from an export, and so is checked as a stored spec is.
    """
    require_role(actor, tool.server.team, Role.EDITOR)
    valid_spec = validate_spec(spec)
    if spec_digest(valid_spec) == spec_digest(spec_of(parent)):
        raise RefusedError("The spec is unchanged, so there is nothing to save.")
    team_context = TeamContext(tool.server.team)
    require_available(valid_spec, team_context.packs, before=spec_of(parent))
    subject = team_context.subject(tool, valid_spec, stored=valid_spec if is_export else spec_of(parent))
    if faults := check_view(subject, browser=None).faults:
        raise RefusedError("\n".join(faults))
    with transaction.atomic():
        tool = history.locked(tool)
        version = history.add_version(
            actor, tool, valid_spec, None, source=Version.Source.EDIT, parent=parent, instruction=note, client=client
        )
        jobs.enqueue(actor, Job.Kind.CHECK, tool.server, tool, version_id=version.pk, seen_latest_id=seen_latest_id)
    return version


@transaction.atomic
def request_check(actor: Actor, version: Version) -> None:
    """Runs a version's checks again on the current samples. The old report applies until the new one is stored."""
    tool = history.locked(version.tool)
    require_role(actor, tool.server.team, Role.EDITOR)
    same = {"version_id": version.pk}
    if is_in_service(tool, version) and person(actor):
        require_role(actor, tool.server.team, Role.REVIEWER)
        same["by_reviewer"] = True
    if not open_checks(tool).filter(**{f"payload__{key}": value for key, value in same.items()}).exists():
        # A pending version without a job lost its first check, which would have made it the latest.
        is_pending = version.report.outcome == CheckReport.Outcome.PENDING
        turn = {"seen_latest_id": version.parent_id} if is_pending else {}
        payload: dict[str, Any] = same | turn
        jobs.enqueue(actor, Job.Kind.CHECK, tool.server, tool, **payload)
        audit(actor, tool.server.team, "version.check", version)


def store_check(job: Job, version: Version, report: Report, repair: tuple[Json, Report] | None = None) -> None:
    """Stores a check's report. `repair` is a spec to propose in place of a version that no longer fits."""
    with jobs.completing(job):
        tool = history.locked(version.tool)
        # A pass without a browser does not replace a report from a browser.
        says_less = not (report.failed or report.ran_in_browser) and version.report.ran_in_browser
        if says_less or (report.failed and _outlasts_failure(job, tool, version)):
            CheckReport.objects.filter(version=version).update(misgivings=report.faults)
            repair = None
        else:
            history.record_checks(version, _with_earlier_failures(report, version))
        if "seen_latest_id" in job.payload:
            history.advance_on_request(tool, version, job.payload["seen_latest_id"])
        if repair and not tool.versions.filter(parent=version, digest=spec_digest(repair[0])).exists():
            why = f"Version {version.number} no longer fits, since a tool has changed"
            repaired = history.add_version(
                System("repair"), tool, *repair, source=Version.Source.REPAIR, parent=version, instruction=why
            )
            history.advance_automatically(tool, repaired)
        if not report.failed and (latest := tool.latest) and is_needless_repair(latest):
            history.advance_automatically(tool, latest.parent)
        drift.check_again_if_tools_changed(job, version)
        history.announce_views(tool)


def _outlasts_failure(job: Job, tool: Tool, version: Version) -> bool:
    """Whether a version stays served although a check failed. Editors write samples, so samples alone never end it."""
    if version.report.outcome != CheckReport.Outcome.PASSED:
        return False
    if not is_in_service(tool, version):
        serves_latest = endpoints_serving(tool).filter(policy=Endpoint.Policy.LATEST)
        return bool(job.payload.get("after_sample")) and version == tool.latest and serves_latest.exists()
    return not (job.payload.get("by_reviewer") or (job.payload.get("after_drift") and drift.contradicts_tools(version)))


def _with_earlier_failures(report: Report, version: Version) -> Report:
    """Keeps each earlier failure whose check did not run this time, as when the sample or the browser is gone."""
    failed = {
        each["name"]: Check(each["name"], each["label"], Status.FAILED, tuple(each["messages"]))
        for each in version.report.checks
        if each["status"] == Status.FAILED
    }
    checks = (failed.get(each.name, each) if each.status == Status.NOT_RUN else each for each in report.checks)
    return replace(report, checks=tuple(checks))


@transaction.atomic
def make_latest(actor: Actor, tool: Tool, version: Version | None, *, seen_latest_id: int | None) -> None:
    """Rolls back the endpoints that follow `latest`, by making a version the latest. None is the standard view."""
    require_role(actor, tool.server.team, Role.EDITOR)
    if version and (objection := why_not_servable(version, tool.server.team)):
        raise RefusedError(objection)
    if version and needs_approval(version):
        raise RefusedError(f"Version {version.number} holds custom code, so a reviewer must approve it first.")
    if version:
        drift.require_fit(version)
    if not Tool.objects.filter(pk=tool.pk, latest_id=seen_latest_id).update(latest=version, is_latest_chosen=True):
        raise RefusedError("A newer version arrived meanwhile. Check what is live now, then try again.")
    audit(actor, tool.server.team, "version.make_latest", version or tool)
    history.announce_views(tool)


def wanted_designs(specs: Mapping[Tool, Json]) -> set[Tool]:
    """The tools that should get their design: all but those that have it already or that someone has edited."""
    edits = open_checks(OuterRef("pk")).filter(payload__has_key="seen_latest_id")
    # A design that gave way to the standard view is made again, unless it failed or a reviewer turned it down.
    gave_way = Q(tool__latest=None, report__outcome=CheckReport.Outcome.PASSED, standing__state=Standing.State.OPEN)
    designs = Version.objects.filter(tool=OuterRef("pk"), source=Version.Source.DESIGNER).exclude(gave_way)
    untouched = Tool.objects.filter(~Exists(edits), pk__in=[tool.pk for tool in specs], is_latest_chosen=False)
    last = dict(untouched.values_list("pk", Subquery(designs.values("digest")[:1])))
    return {tool for tool in specs if tool.pk in last and spec_digest(specs[tool]) != last[tool.pk]}


def store_designs(job: Job, designs: Mapping[Tool, tuple[Json, Report]], undesigned: Collection[Tool] = ()) -> None:
    """Stores the designs. The `undesigned` tools need none any more, so they return to the standard view."""
    with jobs.completing(job):
        outdated = Tool.objects.filter(is_latest_chosen=False, latest__source=Version.Source.DESIGNER)
        dropped = outdated.filter(pk__in=[tool.pk for tool in undesigned]).update(latest=None)
        rearmed = []
        for tool in wanted_designs({tool: designs[tool][0] for tool in history.all_locked(designs)}):
            version = history.add_version(
                DESIGNER, tool, *designs[tool], source=Version.Source.DESIGNER, parent=tool.latest
            )
            if not (tool.latest and tool.latest.source == Version.Source.MODEL):
                history.advance_automatically(tool, version)
                rearmed.append(tool.pk)
        # Generation on demand may run again, since the model has not seen these designs.
        Tool.objects.filter(pk__in=rearmed, generate_after=None).update(generate_after=timezone.now())
        _try_on_new_samples(job)
        if designs or dropped:
            webhooks.announce_waiting(job.server)
            events.endpoints_changed(job.team_id)
            events.pages_changed(job.team_id, events.SERVERS_TOPIC)


def _try_on_new_samples(job: Job) -> None:
    """Checks again each design that was made from a schema alone, and each version that the samples did not fit."""
    sampled = job.server.tools.filter(pk__in=job.payload["tool_ids"]).filter(samples__is_outdated=False).distinct()
    for tool in sampled.select_related("approved__report", "latest__report"):
        for version in filter(None, {tool.approved, tool.latest}):
            is_untried = version.source == Version.Source.DESIGNER and not version.report.ran_in_browser
            if version.report.misgivings or (is_untried and version.created_at < job.created_at):
                request_check(DESIGNER, version)
