"""The review of what a server says to models, and a reviewer's word on whether a tool changes data."""

from uuid import UUID

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST, require_safe

from studio.actions import acceptance
from studio.models import Acceptance, Role, Server, Tool
from studio.queries.acceptance import unaccepted_tools_of
from studio.web.diffs import diff_of
from studio.web.pages import SignedInRequest, reporting, visit_team
from studio.web.workbench import open_workbench


@require_safe
def changes(request: SignedInRequest, team: str, server: str) -> HttpResponse:
    visit = visit_team(request, team)
    found = get_object_or_404(Server.with_apps, team=visit.team, slug=server)
    page = visit.page_of(unaccepted_tools_of(found))
    context = {
        "server": found,
        "page": page,
        "rows": [(tool, diff_of(tool.held or None, tool.present)) for tool in page],
    }
    if found.discovered_at and not (offering := found.offering).is_accepted:
        before = offering.held or {kind: [] for kind in offering.KEYS}
        context |= {"offering": offering, "offering_diff": diff_of(before, offering.present)}
    return visit.render("server/changes.html", context)


@require_POST
def decide(request: SignedInRequest, team: str, server: str) -> HttpResponse:
    visit = visit_team(request, team, Role.REVIEWER)
    found = get_object_or_404(Server.with_apps, team=visit.team, slug=server)
    try:
        choices = (choice.partition(":") for choice in request.POST.getlist("tool"))
        tools = {UUID(uid): digest for uid, _, digest in choices}
    except ValueError:
        raise BadRequest("A choice names a tool and the hash of its definition.") from None
    offering_digest = request.POST.get("offering", "")
    if "decline" in request.POST:
        outcome, told = Acceptance.DECLINED, "Declined. Endpoints keep what was accepted before."
    else:
        outcome, told = Acceptance.ACCEPTED, "Accepted. Endpoints now pass it on."
    if tools or offering_digest:
        with reporting(request, told):
            acceptance.decide(visit.user, found, outcome, tools=tools, offering_digest=offering_digest)
    else:
        messages.warning(request, "Select something first.")
    return redirect(found.changes_url)


@require_POST
def mark(request: SignedInRequest, team: str, tool: UUID) -> HttpResponse:
    bench = open_workbench(request, team, tool, Role.REVIEWER)
    if (wanted := request.POST.get("mark", "")) not in Tool.Mark.values:
        raise BadRequest("A tool is marked as read_only or as writing, or has no mark.")
    with reporting(request):
        acceptance.mark_tool(request.user, bench.tool, Tool.Mark(wanted))
        messages.success(request, f"{bench.tool} {'is read-only' if bench.tool.is_read_only else 'may change data'}.")
    return redirect("tool-definition", team, tool)
