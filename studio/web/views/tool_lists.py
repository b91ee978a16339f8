"""The list of a team's tools, and what can be done to many at once."""

from uuid import UUID

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import redirect
from django.template.defaultfilters import pluralize
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from studio.actions import drift, transfer, versions
from studio.models import Role, Tool
from studio.queries.llm import model_of
from studio.queries.tools import tools_of
from studio.web.downloads import download
from studio.web.forms.tools import ToolFilter
from studio.web.pages import SignedInRequest, Visit, visit_team
from studio.web.tool_rows import rows_of


@require_safe
def listing(request: SignedInRequest, team: str) -> HttpResponse:
    visit = visit_team(request, team)
    form = ToolFilter(request.GET, visit.team)
    page = visit.page_of(form.matches())
    context = {
        "form": form,
        "page": page,
        "rows": rows_of(page),
        "has_tools": tools_of(visit.team).exists(),
        "has_model": bool(model_of(visit.team)),
    }
    return visit.render("tools.html", context)


@require_POST
def export(request: SignedInRequest, team: str) -> HttpResponse:
    visit = visit_team(request, team)
    if not (tools := selected_tools(visit)):
        return back_to_list(visit)
    return download(transfer.spec_archive(tools), f"{team}-views.zip", "application/zip")


@require_POST
def check(request: SignedInRequest, team: str) -> HttpResponse:
    visit = visit_team(request, team, Role.EDITOR)
    if tools := selected_tools(visit):
        latest = [tool.latest for tool in tools if tool.latest]
        served = {tool.approved_id for tool in tools} | set(tools.values_list("entries__pinned", flat=True))
        allowed = [each for each in latest if visit.role >= Role.REVIEWER or each.pk not in served]
        for version in allowed:
            versions.request_check(visit.user, version)
        left = " Only a reviewer can check approved ones again." if allowed != latest else ""
        messages.success(request, f"Checking {len(allowed)} latest version{pluralize(allowed)}.{left}")
    return back_to_list(visit)


@require_POST
def mark_seen(request: SignedInRequest, team: str) -> HttpResponse:
    visit = visit_team(request, team)
    drift.mark_changes_seen(visit.user, visit.team, selected_tools(visit))
    return back_to_list(visit)


def selected_tools(visit: Visit) -> QuerySet[Tool]:
    """The ticked tools, or all the tools that match the filter in the query string."""
    request = visit.request
    if "all" in request.POST:
        return ToolFilter(request.GET, visit.team).matches()
    try:
        ticked = [UUID(uid) for uid in request.POST.getlist("tool")]
    except ValueError:
        raise BadRequest("That is not a valid tool id.") from None
    if not ticked:
        messages.warning(request, "Select some tools first.")
    return tools_of(visit.team).filter(uid__in=ticked)


def back_to_list(visit: Visit) -> HttpResponse:
    return redirect(reverse("tools", args=[visit.team.slug], query=visit.request.GET))
