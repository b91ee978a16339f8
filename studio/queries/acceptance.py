"""What servers say that no reviewer has accepted yet."""

from django.db.models import Count, Exists, IntegerField, OuterRef, Q, QuerySet, Subquery

from studio.models import Acceptance, Endpoint, EndpointTool, Offering, Server, Team, Tool
from studio.models.server import APPS_SLUG


def holding_endpoints_of(team: Team) -> QuerySet[Endpoint]:
    """The endpoints that pass on only what a reviewer has accepted."""
    return team.endpoints.filter(Q(policy=Endpoint.Policy.APPROVED) | Q(holds_changes=True))


def waiting_tools_in(team: Team) -> QuerySet[Tool]:
    """The new and changed tools that an endpoint holds back. A new app waits as its first version instead."""
    held = EndpointTool.objects.filter(tool=OuterRef("pk"), is_included=True, endpoint__in=holding_endpoints_of(team))
    return Tool.objects.filter(
        Exists(held), server__team=team, server__is_paused=False, removed_at=None, acceptance=Acceptance.WAITING
    ).exclude(server__slug=APPS_SLUG, held={}, approved=None)


def waiting_offerings_in(team: Team) -> QuerySet[Offering]:
    """The new servers, and the changed prompts and resource templates, that an endpoint holds back."""
    shared = team.servers.filter(pk__in=holding_endpoints_of(team).values("shared_servers"), is_paused=False)
    return Offering.objects.filter(server__in=shared.exclude(discovered_at=None), acceptance=Acceptance.WAITING)


def waiting_servers_in(team: Team) -> QuerySet[Server]:
    """The servers in the review queue, annotated with `waiting_tools`, `waits_as_new` and `offering_waits`."""
    tools = waiting_tools_in(team).filter(server=OuterRef("pk")).order_by()
    offering = waiting_offerings_in(team).filter(server=OuterRef("pk"))
    return Server.with_apps.filter(Exists(tools) | Exists(offering), team=team).annotate(
        waiting_tools=Subquery(tools.values("server").annotate(count=Count("pk")).values("count"), IntegerField()),
        waits_as_new=Exists(offering.filter(held={})),
        offering_waits=Exists(offering),
    )


def count_waiting_servers(team: Team) -> int:
    """Every page shows this number. Mostly nothing waits, and the queue's query is slow to build, so ask that first."""
    waiting = (model.objects.filter(server__team=team, acceptance=Acceptance.WAITING) for model in (Tool, Offering))
    return waiting_servers_in(team).count() if any(rows.exists() for rows in waiting) else 0


def unaccepted_tools_of(server: Server) -> QuerySet[Tool]:
    """The server's tools whose present definition is not accepted, with the declined ones last."""
    tools = server.tools.filter(removed_at=None).exclude(acceptance=Acceptance.ACCEPTED)
    return tools.order_by("-acceptance", "position")
