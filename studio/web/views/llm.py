"""A team's Model page."""

from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import path, reverse
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRedirect

from genui.llm.errors import ModelError
from genui.llm.providers import PROVIDERS, ModelConfig
from studio.actions import llm
from studio.actions.errors import RefusedError
from studio.models import Role, Team
from studio.queries.llm import (
    account_of,
    config_of,
    default_limits,
    environment_model,
    has_lost_key,
    limits_of,
    tokens_used,
)
from studio.web.forms.llm import AuthoringForm, LimitsForm, ModelForm
from studio.web.pages import INVALID, SignedInRequest, Visit, visit_team

MONTHS_SHOWN = 6


@require_safe
def detail(request: SignedInRequest, team: str) -> HttpResponse:
    return _page(visit_team(request, team))


@require_POST
def save(request: SignedInRequest, team: str) -> HttpResponse:
    visit = visit_team(request, team, Role.OWNER)
    form = ModelForm(request.POST, stored=_stored_model(visit.team))
    if not form.is_valid():
        return _answer(visit, {"form": form}, INVALID)
    llm.set_model(visit.user, visit.team, form.config)
    return _done(visit, f"{visit.team} now uses {form.config.name}.")


@require_POST
def remove(request: SignedInRequest, team: str) -> HttpResponse:
    visit = visit_team(request, team, Role.OWNER)
    llm.remove_model(visit.user, visit.team)
    return _done(visit, "Removed the team's model and its key.")


@require_POST
def test(request: SignedInRequest, team: str) -> HttpResponse:
    """Tests the model in the form, saved or not, or else the environment's model."""
    visit = visit_team(request, team, Role.OWNER)
    form = ModelForm(request.POST, stored=_stored_model(visit.team)) if "provider" in request.POST else None
    if form and not form.is_valid():
        return _answer(visit, {"form": form}, INVALID)
    try:
        return _answer(visit, {"trial": llm.try_model(visit.user, visit.team, form.config if form else None)})
    except (ModelError, RefusedError) as error:
        return _answer(visit, {"error": str(error)}, INVALID)


@require_POST
def list_models(request: SignedInRequest, team: str) -> HttpResponse:
    visit = visit_team(request, team, Role.OWNER)
    form = ModelForm(request.POST, stored=_stored_model(visit.team), needs_name=False)
    if not form.is_valid():
        return _answer(visit, {"form": form}, INVALID)
    try:
        return _answer(visit, {"names": llm.list_models(visit.user, visit.team, form.config), "is_listing": True})
    except ModelError as error:
        return _answer(visit, {"error": str(error)}, INVALID)


@require_POST
def set_authoring(request: SignedInRequest, team: str) -> HttpResponse:
    visit, form = visit_team(request, team, Role.OWNER), AuthoringForm(request.POST)
    if not form.is_valid():
        return _page(visit, INVALID, authoring_form=form)
    llm.set_authoring(visit.user, visit.team, **form.cleaned_data)
    return _done(visit, "Saved the generation settings.")


@require_POST
def set_limits(request: SignedInRequest, team: str) -> HttpResponse:
    visit, form = visit_team(request, team, Role.OWNER), LimitsForm(request.POST)
    if form.is_valid():
        try:
            llm.set_limits(visit.user, visit.team, **form.cleaned_data)
            return _done(visit, "Saved the limits.")
        except RefusedError as error:
            form.add_error(None, str(error))
    return _page(visit, INVALID, limits_form=form)


def _stored_model(team: Team) -> ModelConfig | None:
    account = account_of(team)
    return config_of(account) if account else None


def _page(visit: Visit, status: int = 200, **bound_forms: Any) -> HttpResponse:
    team, account = visit.team, account_of(visit.team)
    stored = config_of(account) if account else None
    model = stored or environment_model()
    context = {
        "account": account,
        "has_lost_key": account and has_lost_key(account),
        "model": model and {"name": model.name, "provider": PROVIDERS[model.provider].label, "host": model.host},
        "providers": PROVIDERS,
        "limits": limits_of(team),
        "default_limits": default_limits(),
        "tokens_used": tokens_used(team),
        "months": team.token_usage.order_by("-month")[:MONTHS_SHOWN],
        "model_form": ModelForm(stored=stored),
        "has_key": bool(account and account.encrypted_key),
        "authoring_form": AuthoringForm(
            initial={"style_guide": team.style_guide, "allows_custom_code": team.allows_custom_code}
        ),
        "limits_form": LimitsForm(
            initial={"concurrency": team.concurrency_limit, "monthly_tokens": team.monthly_token_budget}
        ),
    }
    return visit.render("model.html", context | bound_forms, status)


def _answer(visit: Visit, context: dict[str, Any], status: int = 200) -> HttpResponse:
    """Renders a fragment below the form. The form is not replaced, so a typed key is neither lost nor sent back."""
    return visit.render("model/answer.html", context, status)


def _done(visit: Visit, message: str) -> HttpResponse:
    messages.success(visit.request, message)
    url = reverse("team-model", args=[visit.team.slug])
    return HttpResponseClientRedirect(url) if "HX-Request" in visit.request.headers else redirect(url)


patterns = [
    path("", detail, name="team-model"),
    path("save/", save, name="model-save"),
    path("remove/", remove, name="model-remove"),
    path("test/", test, name="model-test"),
    path("list/", list_models, name="model-list"),
    path("authoring/", set_authoring, name="model-authoring"),
    path("limits/", set_limits, name="model-limits"),
]
