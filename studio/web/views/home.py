from django.db.models import F
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from studio.models import AccessToken, Endpoint, Server
from studio.queries.access import teams_of
from studio.queries.tools import listed_tools_of
from studio.web.pages import SignedInRequest, visit_team
from studio.web.tool_rows import ToolRow


@require_safe
def start(request: SignedInRequest) -> HttpResponse:
    teams = teams_of(request.user)
    first = teams.filter(memberships__user=request.user).first() or teams.first()
    return redirect(first) if first else render(request, "studio/no_team.html")


@require_safe
def team(request: SignedInRequest, team: str) -> HttpResponse:
    visit = visit_team(request, team)
    tools = listed_tools_of(visit.team)
    is_reachable = (
        AccessToken.objects.filter(endpoint__team=visit.team, revoked_at=None).exists()
        or visit.team.endpoints.filter(access=Endpoint.Access.LOOPBACK).exists()
    )
    servers: dict[Server, list[ToolRow]] = {server: [] for server in visit.team.servers.all()}
    for tool in tools:
        servers.setdefault(tool.server, []).append(ToolRow(tool))
    context = {
        "servers": servers.items(),
        "drafts": tools.exclude(latest=None).exclude(latest=F("approved")).count(),
        "is_reachable": is_reachable,
    }
    return visit.render("team.html", context)
