from django.db.models import F, Prefetch
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from studio.models import AccessToken, Endpoint
from studio.queries.access import teams_of
from studio.queries.tools import listed_tools_of
from studio.web.pages import SignedInRequest, visit_team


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
    context = {
        "servers": visit.team.servers.prefetch_related(Prefetch("tools", tools, to_attr="listed_tools")),
        "drafts": tools.exclude(latest=None).exclude(latest=F("approved")).count(),
        "is_reachable": is_reachable,
    }
    return visit.render("team.html", context)
