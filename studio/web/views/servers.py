from django.conf import settings
from django.contrib import messages
from django.forms import model_to_dict
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from studio.actions import servers
from studio.actions.samples import MAX_CAPTURED
from studio.models import Role, Server
from studio.queries.acceptance import waiting_servers_in
from studio.queries.connections import account_at
from studio.queries.jobs import last_batch_of
from studio.queries.llm import model_of
from studio.queries.servers import removal_impact_of, servers_of, stored_target
from studio.queries.tools import tools_of
from studio.web.forms.servers import CallLimitsForm
from studio.web.pages import INVALID, SignedInRequest, Visit, reporting, visit_team
from studio.web.tool_rows import rows_of


@require_safe
def listing(request: SignedInRequest, team: str) -> HttpResponse:
    visit = visit_team(request, team)
    return visit.render("server/list.html", {"page": visit.page_of(servers_of(visit.team))})


@require_safe
def detail(request: SignedInRequest, team: str, server: str) -> HttpResponse:
    visit, found = _open(request, team, server)
    page = visit.page_of(tools_of(visit.team).filter(server=found))
    context = {
        "server": found,
        "page": page,
        "rows": rows_of(page),
        "is_waiting": waiting_servers_in(visit.team).filter(pk=found.pk).exists(),
        "model": model_of(visit.team),
        "batch": last_batch_of(found),
        "account": account_at(found, visit.user),
        "limits_form": CallLimitsForm(initial=model_to_dict(found)),
        "tool_filter": str(target.tools) if (target := stored_target(found)) else "",
        "is_wrapped": bool(settings.WRAPPED_ENDPOINT),
        "most_captured": MAX_CAPTURED,
    }
    return visit.render("server/detail.html", context)


@require_POST
def refresh(request: SignedInRequest, team: str, server: str) -> HttpResponse:
    _, found = _open(request, team, server)
    with reporting(request):
        servers.request_discovery(request.user, found)
    return redirect(found)


@require_POST
def pause(request: SignedInRequest, team: str, server: str) -> HttpResponse:
    _, found = _open(request, team, server)
    servers.set_paused(request.user, found, paused=request.POST.get("paused") == "yes")
    return redirect(found)


@require_POST
def trust(request: SignedInRequest, team: str, server: str) -> HttpResponse:
    _, found = _open(request, team, server)
    servers.set_trusted(request.user, found, trusted=request.POST.get("trusted") == "yes")
    return redirect(found)


@require_POST
def capture(request: SignedInRequest, team: str, server: str) -> HttpResponse:
    _, found = _open(request, team, server)
    with reporting(request):
        servers.set_capturing(request.user, found, capturing=request.POST.get("capturing") == "yes")
    return redirect(found)


@require_POST
def share(request: SignedInRequest, team: str, server: str) -> HttpResponse:
    _, found = _open(request, team, server)
    with reporting(request):
        servers.set_shared(request.user, found, shared=request.POST.get("shared") == "yes")
    return redirect(found)


@require_POST
def traffic(request: SignedInRequest, team: str, server: str) -> HttpResponse:
    _, found = _open(request, team, server, Role.EDITOR)
    if (form := CallLimitsForm(request.POST)).is_valid():
        servers.set_call_limits(request.user, found, **form.cleaned_data)
        messages.success(request, f"Saved {found}.")
    for field in form:
        for error in field.errors:
            messages.error(request, f"{field.label}: {error}")
    return redirect(found)


@require_http_methods(["GET", "POST"])
def remove(request: SignedInRequest, team: str, server: str) -> HttpResponse:
    visit, found = _open(request, team, server, Role.OWNER)
    if request.POST.get("name", "").strip() == found.name:
        servers.remove_server(visit.user, found)
        messages.success(request, f"Removed {found}.")
        return redirect("servers", team)
    context = {"server": found, "losses": removal_impact_of(found), "is_mistyped": request.method == "POST"}
    return visit.render("server/remove.html", context, INVALID if context["is_mistyped"] else 200)


def _open(request: SignedInRequest, team: str, server: str, least: Role = Role.VIEWER) -> tuple[Visit, Server]:
    visit = visit_team(request, team, least)
    return visit, get_object_or_404(servers_of(visit.team), slug=server)
