"""Adding and changing a server. Both connect before they store, so that a mistake is corrected in the form."""

from typing import Any

from channels.db import database_sync_to_async
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.template.defaultfilters import pluralize

from studio.actions import servers
from studio.models import Role, Server
from studio.queries.access import is_operator
from studio.upstream.errors import UpstreamError
from studio.upstream.listing import Listing
from studio.upstream.oauth import try_out
from studio.upstream.target import Target
from studio.web.forms.servers import ServerChangeForm, ServerForm
from studio.web.pages import SignedInRequest, Visit, status_of, visit_team


async def add(request: SignedInRequest, team: str) -> HttpResponse:
    visit, form, target = await _read_new(request, team)
    if target and (tried := await _try(target, form)):
        return await _store_new(visit, form.cleaned_data["name"], *tried)
    return await database_sync_to_async(visit.render)("server/form.html", {"form": form}, status_of(form))


async def edit(request: SignedInRequest, team: str, server: str) -> HttpResponse:
    visit, found, form, target = await _read_change(request, team, server)
    target, listing = (target and await _try(target, form)) or (None, None)
    if form.is_valid():
        return await _store_change(visit, found, form.cleaned_data["name"], target, listing)
    context = {"form": form, "server": found}
    return await database_sync_to_async(visit.render)("server/form.html", context, status_of(form))


async def _try(target: Target, form: ServerForm) -> tuple[Target, Listing | None] | None:
    """Connects to the target without holding a thread. A failure becomes an error of the form."""
    try:
        return await try_out(target)
    except UpstreamError as error:
        form.add_error(None, str(error))
        return None


def _rights_of(visit: Visit) -> dict[str, Any]:
    return {"allow_stdio": is_operator(visit.user), "is_owner": visit.role >= Role.OWNER}


@database_sync_to_async
def _read_new(request: SignedInRequest, team: str) -> tuple[Visit, ServerForm, Target | None]:
    visit = visit_team(request, team, Role.EDITOR)
    form = ServerForm(request.POST or None, **_rights_of(visit))
    return visit, form, servers.permitted_target(visit.user, visit.team, form.target) if form.is_valid() else None


@database_sync_to_async
def _store_new(visit: Visit, name: str, target: Target, listing: Listing | None) -> HttpResponse:
    server = servers.add_server(visit.user, visit.team, name, target, listing)
    if listing:
        found = f"{len(listing.tools)} tool{pluralize(listing.tools)}"
        messages.success(visit.request, f"Connected to {server}, and found {found}.")
    else:
        messages.success(visit.request, f"Added {server}. Connect an account to list its tools.")
    return redirect(server)


@database_sync_to_async
def _read_change(request: SignedInRequest, team: str, server: str) -> tuple[Visit, Server, ServerForm, Target | None]:
    """Reads the form. An unchanged target is returned as None, so that a server that is down can be renamed."""
    visit = visit_team(request, team, Role.EDITOR)
    found = get_object_or_404(visit.team.servers, slug=server)
    form = ServerChangeForm(request.POST or None, server=found, **_rights_of(visit))
    if not (form.is_valid() and "transport" in form.fields):
        return visit, found, form, None
    target = servers.permitted_change(visit.user, found, form.target)
    return visit, found, form, None if target == form.stored else target


@database_sync_to_async
def _store_change(
    visit: Visit, server: Server, name: str, target: Target | None, listing: Listing | None
) -> HttpResponse:
    servers.rename_server(visit.user, server, name)
    if target:
        servers.change_target(visit.user, server, target, listing)
    messages.success(visit.request, f"Saved {server}.")
    return redirect(server)
