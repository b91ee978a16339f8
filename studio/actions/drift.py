"""Checks views again when an upstream's tools change, which is called drift, or the samples that answer queries."""

from collections.abc import Collection
from dataclasses import replace

from django.db import transaction
from django.db.models import Q, QuerySet

from genui.checks import check_view
from genui.spec import tools_named, tools_queried
from studio.actions import jobs
from studio.actions.audit import audit
from studio.actions.errors import RefusedError
from studio.messaging import events
from studio.models import CheckReport, EndpointTool, Job, Role, Server, Standing, Team, Tool, Version
from studio.queries.access import Actor, System, require_role
from studio.queries.authoring import TeamContext
from studio.queries.jobs import open_checks
from studio.queries.reviews import proposals_of
from studio.queries.tools import ToolIndex, listed_tools_of

DRIFT = System("drift")
SAMPLES = System("samples")


def check_views_again(server: Server, names: Collection[str]) -> None:
    """Queues checks of the served and proposed versions that show or call one of the server's named tools."""
    if not names:
        return
    current = _is_current_in(server.team)
    # What a repair replaces is checked too, since the change may have been undone.
    repaired = Version.objects.filter(current, source=Version.Source.REPAIR).values("parent")
    versions = Version.objects.filter(current | Q(pk__in=repaired)).exclude(standing__state__in=Standing.BARRED)
    for version in versions.exclude(report__outcome=CheckReport.Outcome.PENDING).select_related("tool__server")[::-1]:
        if _depends_on(version, server, names):
            _check_again(version)


def check_queries_again(tool: Tool) -> None:
    """Queues checks of the served and proposed versions that query the tool, whose samples have changed."""
    versions = Version.objects.filter(_is_current_in(tool.server.team), spec__contains='"query"')
    for version in versions.exclude(standing__state__in=Standing.BARRED).select_related("tool__server"):
        is_queued = open_checks(version.tool).filter(status=Job.Status.QUEUED, payload__version_id=version.pk)
        if ToolIndex([tool]).find(tools_queried(version.spec), version.tool) and not is_queued.exists():
            _check_on_new_samples(version)


def _is_current_in(team: Team) -> Q:
    tools = listed_tools_of(team)
    return (
        Q(pk__in=tools.values("approved"))
        | Q(pk__in=tools.values("latest"))
        | Q(pk__in=EndpointTool.objects.filter(endpoint__team=team).values("pinned"))
        | Q(pk__in=proposals_of(team).values("pk"))
    )


def check_again_if_tools_changed(job: Job, version: Version) -> None:
    """Checks the version again if a tool that it depends on changed, or got a sample, while the job ran."""
    since = Q(definitions__created_at__gt=job.created_at) | Q(removed_at__gt=job.created_at)
    changed = Tool.objects.filter(since, server__team_id=job.team_id).select_related("server").defer("definition")
    if any(_depends_on(version, tool.server, [tool.name]) for tool in changed):
        _check_again(version)
    elif queried := tools_queried(version.spec):
        sampled = listed_tools_of(version.tool.server.team).filter(samples__created_at__gt=job.created_at)
        if ToolIndex(sampled).find(queried, version.tool):
            _check_on_new_samples(version)


def require_fit(version: Version) -> None:
    """Refuses a version that no longer fits its tools. Old versions' reports are not updated after drift."""
    tool = version.tool
    if not (tools_named(version.spec) or tool.definitions.filter(created_at__gt=version.created_at).exists()):
        return
    subject = TeamContext(tool.server.team).subject(tool, version.spec, stored=version.spec)
    if faults := check_view(subject, browser=None).faults:
        raise RefusedError(f"Version {version.number} no longer fits. {faults[0]}")


def contradicts_tools(version: Version) -> bool:
    """Whether the definitions alone show that the version does not fit, whatever the samples hold."""
    subject = TeamContext(version.tool.server.team).subject(version.tool, version.spec, stored=version.spec)
    return check_view(replace(subject, samples=(), tool_samples={}), browser=None).failed


def _depends_on(version: Version, server: Server, names: Collection[str]) -> bool:
    tool, named = version.tool, tools_named(version.spec)
    near = named | {tool.name} if tool.server_id == server.pk else set()
    return any(name in near or f"{server.slug}/{name}" in named for name in names)


def _check_again(version: Version) -> None:
    jobs.enqueue(DRIFT, Job.Kind.CHECK, version.tool.server, version.tool, version_id=version.pk, after_drift=True)


def _check_on_new_samples(version: Version) -> None:
    jobs.enqueue(SAMPLES, Job.Kind.CHECK, version.tool.server, version.tool, version_id=version.pk, after_sample=True)


@transaction.atomic
def mark_changes_seen(actor: Actor, team: Team, tools: QuerySet[Tool]) -> None:
    require_role(actor, team, Role.EDITOR)
    for tool in tools.filter(server__team=team).exclude(changed_at=None):
        Tool.objects.filter(pk=tool.pk).update(changed_at=None)
        audit(actor, team, "tool.change_seen", tool)
        events.pages_changed(team.pk, tool.topic)
    events.pages_changed(team.pk, events.SERVERS_TOPIC)
