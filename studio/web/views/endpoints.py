from typing import Any
from uuid import UUID

from channels.db import database_sync_to_async
from django.conf import settings
from django.contrib import messages
from django.db.models import Count, Q
from django.http import HttpResponse
from django.shortcuts import get_list_or_404, get_object_or_404, redirect
from django.views.decorators.http import require_http_methods, require_POST, require_safe
from oauth2_provider.models import RefreshToken

from studio.actions import endpoints, grants
from studio.actions.errors import RefusedError
from studio.gateway.connection_check import check_endpoint
from studio.gateway.gaps import gaps_on
from studio.models import Endpoint, Role, Server
from studio.public_urls import wrapped_path
from studio.queries.endpoints import listed_entries_in, servers_behind, valid_tokens
from studio.queries.grants import for_endpoint, grants_for
from studio.queries.ui_tools import ui_tool_access
from studio.web.forms.endpoints import EndpointForm, NewEndpointForm, TokenForm
from studio.web.pages import INVALID, SignedInRequest, Visit, origin_of, reporting, status_of, visit_team
from studio.web.snippets import snippets_for


@require_safe
def listing(request: SignedInRequest, team: str) -> HttpResponse:
    return _list(visit_team(request, team), NewEndpointForm())


@require_POST
def create(request: SignedInRequest, team: str) -> HttpResponse:
    visit, form = visit_team(request, team, Role.OWNER), NewEndpointForm(request.POST)
    if form.is_valid():
        try:
            endpoint = endpoints.create_endpoint(visit.user, visit.team, form.cleaned_data["slug"].lower())
        except RefusedError as refusal:
            form.add_error("slug", str(refusal))
        else:
            messages.success(request, f"Created {endpoint.slug}. Now choose its tools.")
            return redirect("endpoint-tools", team, endpoint.slug)
    return _list(visit, form)


@require_safe
def detail(request: SignedInRequest, team: str, endpoint: str) -> HttpResponse:
    return _page(*open_endpoint(request, team, endpoint))


@require_http_methods(["GET", "POST"])
def configure(request: SignedInRequest, team: str, endpoint: str) -> HttpResponse:
    visit, found = open_endpoint(request, team, endpoint, Role.OWNER)
    form = EndpointForm(request.POST or None, found)
    if form.is_valid():
        try:
            endpoints.configure_endpoint(request.user, found, **form.cleaned_data)
        except RefusedError as refusal:
            form.add_error(None, str(refusal))
        else:
            messages.success(request, "The endpoint's settings are saved.")
            return redirect(found)
    return visit.render("endpoint/settings.html", {"endpoint": found, "form": form}, status_of(form))


@require_POST
def remove(request: SignedInRequest, team: str, endpoint: str) -> HttpResponse:
    _, found = open_endpoint(request, team, endpoint)
    with reporting(request, f"Removed {found.slug}."):
        endpoints.remove_endpoint(request.user, found)
    return redirect("endpoints", team)


@require_POST
async def try_connection(request: SignedInRequest, team: str, endpoint: str) -> HttpResponse:
    def prepare() -> tuple[Visit, Endpoint, str, list[Server]]:
        visit, found = open_endpoint(request, team, endpoint)
        return visit, found, endpoints.create_trial_token(visit.user, found), list(servers_behind(found))

    visit, found, token, servers = await database_sync_to_async(prepare)()
    try:
        findings = await check_endpoint(_url_of(visit, found), found.access, token, servers, visit.user.pk)
    finally:
        await database_sync_to_async(endpoints.discard_token)(token)
    return await database_sync_to_async(_page)(visit, found, findings=findings)


@require_POST
def create_token(request: SignedInRequest, team: str, endpoint: str) -> HttpResponse:
    visit, found = open_endpoint(request, team, endpoint)
    form = TokenForm(request.POST)
    if not form.is_valid():
        return _page(visit, found, INVALID, token_form=form)
    name, scope, lifetime = (form.cleaned_data[field] for field in ("name", "scope", "lifetime"))
    rights = {"may_edit": scope == "edit", "is_read_only": scope == "read", "may_chat": form.cleaned_data["may_chat"]}
    secret = endpoints.create_token(request.user, found, name, lifetime=lifetime, **rights)
    return _page(visit, found, secret=secret)  # No redirect: that would have to store the token on the way.


@require_POST
def revoke_token(request: SignedInRequest, team: str, endpoint: str, token: int) -> HttpResponse:
    _, found = open_endpoint(request, team, endpoint)
    revoked = get_object_or_404(found.tokens, pk=token)
    endpoints.revoke_token(request.user, revoked)
    messages.success(request, f"The token {revoked} is revoked.")
    return redirect(found)


@require_POST
def end_grant(request: SignedInRequest, team: str, endpoint: str, grant: UUID) -> HttpResponse:
    _, found = open_endpoint(request, team, endpoint, Role.OWNER)
    ended = get_list_or_404(RefreshToken, for_endpoint(found), token_family=grant)[0]
    grants.end_grant(request.user, found, ended)
    messages.success(request, f"That client of {ended.user} is signed out.")
    return redirect(found)


def open_endpoint(request: SignedInRequest, team: str, slug: str, least: Role = Role.VIEWER) -> tuple[Visit, Endpoint]:
    visit = visit_team(request, team, least)
    return visit, get_object_or_404(visit.team.endpoints, slug=slug)


def _url_of(visit: Visit, endpoint: Endpoint) -> str:
    return f"{origin_of(visit.request)}/mcp/{endpoint.address}"


def _needs_wrap_secret(endpoint: Endpoint) -> bool:
    return settings.WRAP_NEEDS_SECRET and endpoint.access == Endpoint.Access.LOOPBACK


def _list(visit: Visit, form: NewEndpointForm) -> HttpResponse:
    is_listed = Q(entries__in=listed_entries_in(visit.team))
    page = visit.page_of(visit.team.endpoints.annotate(tool_count=Count("entries", filter=is_listed)).order_by("pk"))
    context = {"page": page, "form": form, "origin": origin_of(visit.request)}
    return visit.render("endpoint/list.html", context, status_of(form))


def _page(visit: Visit, endpoint: Endpoint, status: int = 200, secret: str = "", **more: Any) -> HttpResponse:
    url = _url_of(visit, endpoint)
    needs_token = endpoint.access == Endpoint.Access.TOKEN or _needs_wrap_secret(endpoint)
    # The secret of `wrap` gives as much as a token does, so only those who may create tokens see it.
    if _needs_wrap_secret(endpoint) and visit.role >= Role.OWNER and not secret:
        url, needs_token = origin_of(visit.request) + wrapped_path(), False
    context: dict[str, Any] = {
        "endpoint": endpoint,
        "url": url,
        "snippets": snippets_for(endpoint, url, secret or ("<token>" if needs_token else "")),
        "needs_token": needs_token,
        "secret": secret,
        "tokens": valid_tokens(endpoint.pk),
        "token_form": TokenForm(),
        "gaps": gaps_on(endpoint),
        "ui_tools": ui_tool_access(endpoint),
    }
    if endpoint.access == Endpoint.Access.OAUTH and visit.role >= Role.OWNER:
        context["grants"] = visit.page_of(grants_for(endpoint))
    return visit.render("endpoint/connect.html", context | more, status)
