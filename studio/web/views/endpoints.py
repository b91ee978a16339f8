import json
from typing import Any

from django.contrib import messages
from django.forms import model_to_dict
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST, require_safe

from studio.actions import endpoints
from studio.models import Endpoint
from studio.queries.endpoints import entries_of, live_version, valid_tokens
from studio.web.forms.endpoints import EndpointForm, TokenForm
from studio.web.pages import INVALID, SignedInRequest, Visit, origin_of, visit_team


@require_safe
def detail(request: SignedInRequest, team: str, endpoint: str) -> HttpResponse:
    return _page(*_open(request, team, endpoint))


@require_POST
def configure(request: SignedInRequest, team: str, endpoint: str) -> HttpResponse:
    visit, found = _open(request, team, endpoint)
    form = EndpointForm(request.POST)
    if not form.is_valid():
        return _page(visit, found, INVALID, settings_form=form)
    endpoints.configure_endpoint(request.user, found, **form.cleaned_data)
    messages.success(request, "The endpoint's settings are saved.")
    return redirect(found)


@require_POST
def create_token(request: SignedInRequest, team: str, endpoint: str) -> HttpResponse:
    visit, found = _open(request, team, endpoint)
    form = TokenForm(request.POST)
    if not form.is_valid():
        return _page(visit, found, INVALID, token_form=form)
    # No redirect: that would have to store the token somewhere on the way.
    return _page(visit, found, secret=endpoints.create_token(request.user, found, **form.cleaned_data))


@require_POST
def revoke_token(request: SignedInRequest, team: str, endpoint: str, token: int) -> HttpResponse:
    _, found = _open(request, team, endpoint)
    revoked = get_object_or_404(found.tokens, pk=token)
    endpoints.revoke_token(request.user, revoked)
    messages.success(request, f"The token {revoked} is revoked.")
    return redirect(found)


def _open(request: SignedInRequest, team: str, endpoint: str) -> tuple[Visit, Endpoint]:
    visit = visit_team(request, team)
    return visit, get_object_or_404(visit.team.endpoints, slug=endpoint)


def _page(visit: Visit, endpoint: Endpoint, status: int = 200, secret: str = "", **forms: Any) -> HttpResponse:
    page = visit.page_of(entries_of(endpoint).filter(tool__removed_at=None, tool__server__is_paused=False))
    client: dict[str, Any] = {"type": "http", "url": f"{origin_of(visit.request)}/mcp/{endpoint.address}"}
    if endpoint.access == Endpoint.Access.TOKEN:
        client["headers"] = {"Authorization": f"Bearer {secret or '<token>'}"}
    context = {
        "endpoint": endpoint,
        "url": client["url"],
        "client_configuration": json.dumps({"servers": {visit.team.slug: client}}, indent=2),
        "secret": secret,
        "tokens": valid_tokens(endpoint.pk).select_related("created_by"),
        "page": page,
        "served": [(entry, live_version(endpoint, entry.tool)) for entry in page],
        "token_form": TokenForm(),
        "settings_form": EndpointForm(initial=model_to_dict(endpoint)),
    }
    return visit.render("endpoint.html", context | forms, status)
