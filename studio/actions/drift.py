"""What follows when an upstream's tools change."""

from collections.abc import Collection

from django.db import transaction
from django.db.models import Q, QuerySet

from genui.spec import tools_named
from studio.actions import jobs
from studio.actions.audit import audit
from studio.infra import events
from studio.models import CheckReport, Job, Role, Server, Standing, Team, Tool, Version
from studio.queries.access import Actor, System, require_role
from studio.queries.reviews import proposals_of
from studio.queries.tools import listed_tools_of

DRIFT = System("drift")


def check_views_again(server: Server, names: Collection[str]) -> None:
    """Those in use or proposed that show one of these tools of the server, or call one."""
    if not names:
        return
    tools, near = listed_tools_of(server.team), set(names)
    far = {f"{server.slug}/{name}" for name in names}
    current = (
        Q(pk__in=tools.values("approved"))
        | Q(pk__in=tools.values("latest"))
        | Q(pk__in=proposals_of(server.team).values("pk"))
    )
    versions = Version.objects.filter(current).exclude(standing__state__in=Standing.BARRED)
    for version in versions.exclude(report__outcome=CheckReport.Outcome.PENDING).select_related("tool__server")[::-1]:
        tool, named = version.tool, tools_named(version.spec)
        if named & far or (tool.server == server and (named | {tool.name}) & near):
            jobs.enqueue(DRIFT, Job.Kind.CHECK, tool.server, tool, version_id=version.pk, after_drift=True)


@transaction.atomic
def mark_changes_seen(actor: Actor, team: Team, tools: QuerySet[Tool]) -> None:
    require_role(actor, team, Role.EDITOR)
    for tool in tools.filter(server__team=team).exclude(changed_at=None):
        Tool.objects.filter(pk=tool.pk).update(changed_at=None)
        audit(actor, team, "tool.change_seen", tool)
        events.pages_changed(team.pk, tool.topic)
    events.pages_changed(team.pk, events.SERVERS_TOPIC)
