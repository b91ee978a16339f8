"""Which tools an endpoint serves, and how."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from studio.actions import curation
from studio.actions.errors import RefusedError
from studio.gateway.gaps import gaps_on
from studio.models import EndpointTool, Role
from studio.queries.endpoints import entries_of, live_version
from studio.web.forms.curation import CurationForm
from studio.web.forms.tools import ToolFilter
from studio.web.pages import SignedInRequest, Visit, status_of
from studio.web.views.endpoints import open_endpoint
from studio.web.views.tool_lists import selected_tools


@require_safe
def listing(request: SignedInRequest, team: str, endpoint: str) -> HttpResponse:
    visit, found = open_endpoint(request, team, endpoint)
    form = ToolFilter(request.GET, visit.team)
    page = visit.page_of(form.matches())
    included = entries_of(found).filter(is_included=True)
    entries = {entry.tool_id: entry for entry in included.filter(tool__in=[tool.pk for tool in page])}
    context = {
        "endpoint": found,
        "form": form,
        "page": page,
        "rows": [
            (tool, entry := entries.get(tool.pk), entry and live_version(found, tool, entry.pinned)) for tool in page
        ],
        "included_count": included.filter(tool__removed_at=None).count(),
        "gaps": gaps_on(found),
        "servers": visit.team.servers.all(),
        "shared": set(found.shared_servers.all()),
    }
    return visit.render("endpoint/tools.html", context)


@require_POST
def choose(request: SignedInRequest, team: str, endpoint: str) -> HttpResponse:
    visit, found = open_endpoint(request, team, endpoint)
    change = curation.exclude_tools if "exclude" in request.POST else curation.include_tools
    change(visit.user, found, selected_tools(visit))
    return redirect(reverse("endpoint-tools", args=[team, endpoint], query=request.GET))


@require_POST
def share(request: SignedInRequest, team: str, endpoint: str) -> HttpResponse:
    visit, found = open_endpoint(request, team, endpoint)
    ticked = request.POST.getlist("server")
    curation.share_servers(visit.user, found, (each for each in visit.team.servers.all() if each.slug in ticked))
    messages.success(request, "Saved the servers whose resources and prompts this endpoint serves.")
    return redirect("endpoint-tools", team, endpoint)


@require_http_methods(["GET", "POST"])
def curate(request: SignedInRequest, team: str, endpoint: str, tool: UUID) -> HttpResponse:
    visit, entry = _open(request, team, endpoint, tool)
    form = CurationForm(request.POST or None, entry)
    if form.is_valid():
        try:
            curation.curate_tool(visit.user, entry, **form.curation)
        except RefusedError as refusal:
            form.add_error(None, str(refusal))
            entry.refresh_from_db()
        else:
            messages.success(request, f"Saved {entry}.")
            return redirect("endpoint-tools", team, endpoint)
    context = {"endpoint": entry.endpoint, "entry": entry, "form": form}
    return visit.render("endpoint/tool.html", context, status_of(form))


def _open(request: SignedInRequest, team: str, endpoint: str, tool: UUID) -> tuple[Visit, EndpointTool]:
    visit, found = open_endpoint(request, team, endpoint, Role.REVIEWER)
    return visit, get_object_or_404(found.entries.select_related("tool__server__team"), tool__uid=tool)
