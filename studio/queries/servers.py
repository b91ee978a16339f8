from dataclasses import dataclass

from django.db.models import Count, Exists, OuterRef, Q, QuerySet

from genui.spec import tools_named
from studio.models import EndpointTool, Job, Sample, Server, Team, Tool, UpstreamAccount, Version
from studio.queries.connections import TEAM_ACCOUNT
from studio.queries.tools import listed_tools_of
from studio.upstream.errors import UpstreamError
from studio.upstream.target import Target


def servers_of(team: Team) -> QuerySet[Server]:
    """The team's servers, annotated with `tool_count`, `is_refreshing` and `has_account`."""
    lists_tools = Q(name=TEAM_ACCOUNT) | Q(connected_by=OuterRef("registered_by"))
    account = UpstreamAccount.objects.filter(lists_tools, server=OuterRef("pk"), needs_reconnecting=False)
    asked = Job.objects.filter(server=OuterRef("pk"), kind=Job.Kind.DISCOVER, status__in=Job.OPEN)
    return team.servers.annotate(
        tool_count=Count("tools", filter=Q(tools__removed_at=None)),
        is_refreshing=Exists(asked.exclude(payload__has_key="unasked")),
        has_account=Exists(account),
    ).order_by("pk")


def failing_servers_of(team: Team) -> QuerySet[Server]:
    """The servers whose last refresh failed, or whose OAuth account is gone."""
    lacks_account = Q(sign_in__in=[Server.SignIn.TEAM, Server.SignIn.USER], has_account=False)
    return servers_of(team).filter(~Q(error="") | lacks_account, is_paused=False)


def stored_target(server: Server) -> Target | None:
    """The server's decrypted target, or None if the secret key cannot read it."""
    try:
        return server.read_target()
    except UpstreamError:
        return None


@dataclass(frozen=True)
class RemovalImpact:
    """What removing a server would delete or break."""

    tools: int
    served: int
    approved: int
    versions: int
    samples: int
    dependants: list[Tool]
    """Tools of other servers whose views call a tool of this server."""


def removal_impact_of(server: Server) -> RemovalImpact:
    def calls_it(version: Version | None) -> bool:
        return bool(version and any(name.startswith(f"{server.slug}/") for name in tools_named(version.spec)))

    others = listed_tools_of(server.team).exclude(server=server).exclude(approved=None, latest=None)
    return RemovalImpact(
        tools=server.tools.count(),
        served=EndpointTool.objects.filter(is_included=True, tool__server=server, tool__removed_at=None)
        .values("tool")
        .distinct()
        .count(),
        approved=server.tools.exclude(approved=None).count(),
        versions=Version.objects.filter(tool__server=server).count(),
        samples=Sample.objects.filter(tool__server=server).count(),
        dependants=[tool for tool in others if calls_it(tool.approved) or calls_it(tool.latest)],
    )
