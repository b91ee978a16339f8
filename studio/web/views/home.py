from typing import Any

from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from studio.models import Endpoint, Webhook
from studio.queries import attention
from studio.queries.acceptance import waiting_servers_in, waiting_tools_in
from studio.queries.access import teams_of
from studio.queries.reviews import changes_requested_in, waiting_in
from studio.queries.servers import failing_servers_of
from studio.queries.tools import listed_tools_of
from studio.web.pages import SignedInRequest, origin_of, visit_team
from studio.web.tool_rows import rows_of

MAX_SHOWN = 5
FIRST_TOOLS = 3


@require_safe
def start(request: SignedInRequest) -> HttpResponse:
    teams = teams_of(request.user)
    if first := teams.filter(memberships__user=request.user).first() or teams.first():
        return redirect(first)
    callable_endpoints = Endpoint.objects.filter(team__memberships__user=request.user).select_related("team")
    return render(request, "studio/no_team.html", {"callable": callable_endpoints, "origin": origin_of(request)})


@require_safe
def team(request: SignedInRequest, team: str) -> HttpResponse:
    visit = visit_team(request, team)
    tools = listed_tools_of(visit.team)
    concerns = {
        "failing": _first_few(failing_servers_of(visit.team)),
        "unfit": _first_few(attention.unfit_tools_of(visit.team)),
        "waiting": _first_few(waiting_in(visit.team)),
        "sent_back": _first_few(changes_requested_in(visit.team)),
        "changed": _first_few(attention.changed_tools_of(visit.team).exclude(pk__in=waiting_tools_in(visit.team))),
        "held": _first_few(waiting_servers_in(visit.team)),
        "jobs": _first_few(attention.open_jobs_of(visit.team)),
        "failing_webhook": Webhook.objects.filter(team=visit.team).exclude(error="").first(),
    }
    progress = attention.progress_of(visit.team)
    context = {
        "is_calm": not any(concerns.values()),
        "progress": progress,
        "first_tools": [] if progress.has_client else rows_of(list(tools[:FIRST_TOOLS])),
        "server_count": visit.team.servers.count(),
        "tool_count": tools.count(),
        "approved_count": tools.exclude(approved=None).count(),
    }
    return visit.render("home.html", context | concerns)


def _first_few(rows: QuerySet[Any]) -> dict[str, Any] | None:
    shown, count = list(rows[:MAX_SHOWN]), rows.count()
    return {"rows": shown, "count": count, "more": max(count - len(shown), 0)} if shown else None
