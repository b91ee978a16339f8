from channels.db import database_sync_to_async
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.template.defaultfilters import pluralize
from django.views.decorators.http import require_POST, require_safe

from studio.actions import servers
from studio.models import Job, Role
from studio.queries.access import is_operator, require_role
from studio.queries.jobs import last_batch_of
from studio.queries.llm import model_of
from studio.queries.tools import tools_of
from studio.upstream.connection import connect
from studio.upstream.errors import UpstreamError
from studio.upstream.listing import Listing
from studio.upstream.target import Target
from studio.web.forms.servers import ServerForm
from studio.web.pages import INVALID, SignedInRequest, Visit, visit_team
from studio.web.tool_rows import ToolRow


async def add(request: SignedInRequest, team: str) -> HttpResponse:
    """Connects before it stores, so that a mistake is corrected in the form. It holds no thread while it waits."""
    visit, form, target = await _read_form(request, team)
    if target:
        try:
            async with connect(target) as connection:
                listing = await connection.list_tools()
        except UpstreamError as error:
            form.add_error(None, str(error))
        else:
            return await _store(visit, form.cleaned_data["name"], target, listing)
    status = INVALID if form.is_bound else 200
    return await database_sync_to_async(visit.render)("server_add.html", {"form": form}, status)


@database_sync_to_async
def _read_form(request: SignedInRequest, team: str) -> tuple[Visit, ServerForm, Target | None]:
    visit = visit_team(request, team)
    require_role(visit.user, visit.team, Role.EDITOR)
    form = ServerForm(request.POST or None, allow_stdio=is_operator(visit.user))
    target = servers.permitted_target(visit.user, visit.team, form.target) if form.is_valid() else None
    return visit, form, target


@database_sync_to_async
def _store(visit: Visit, name: str, target: Target, listing: Listing) -> HttpResponse:
    server = servers.add_server(visit.user, visit.team, name, target, listing)
    count = len(listing.tools)
    messages.success(visit.request, f"Connected to {server}, and found {count} tool{pluralize(count)}.")
    return redirect(server)


@require_safe
def detail(request: SignedInRequest, team: str, server: str) -> HttpResponse:
    visit = visit_team(request, team)
    found = get_object_or_404(visit.team.servers, slug=server)
    context = {
        "server": found,
        "rows": [ToolRow(tool) for tool in tools_of(visit.team).filter(server=found)],
        "is_refreshing": found.jobs.filter(kind=Job.Kind.DISCOVER, status__in=Job.OPEN).exists(),
        "model": model_of(visit.team),
        "batch": last_batch_of(found),
    }
    return visit.render("server.html", context)


@require_POST
def refresh(request: SignedInRequest, team: str, server: str) -> HttpResponse:
    found = get_object_or_404(visit_team(request, team).team.servers, slug=server)
    servers.request_discovery(request.user, found)
    return redirect(found)


@require_POST
def trust(request: SignedInRequest, team: str, server: str) -> HttpResponse:
    found = get_object_or_404(visit_team(request, team).team.servers, slug=server)
    servers.set_trusted(request.user, found, trusted=request.POST.get("trusted") == "yes")
    return redirect(found)
