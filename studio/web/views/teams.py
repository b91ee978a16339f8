"""A team's settings and audit log."""

from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from studio.actions import accents, teams, webhooks
from studio.models import Role, Webhook
from studio.queries.access import require_operator, teams_of
from studio.queries.audit import audit_log, values_in_log
from studio.web.forms.teams import AuditFilter, NewTeamForm, TeamForm, WebhookForm
from studio.web.pages import INVALID, SignedInRequest, Visit, reporting, status_of, visit_team


@require_http_methods(["GET", "POST"])
def create(request: SignedInRequest) -> HttpResponse:
    require_operator(request.user, "create a team")
    form = NewTeamForm(request.POST or None)
    if not form.is_valid():
        context = {"form": form, "teams": teams_of(request.user)}
        return render(request, "studio/team/new.html", context, status=status_of(form))
    team = teams.create_team(request.user, form.cleaned_data["name"])
    teams.set_role(request.user, team, request.user, Role.OWNER)
    return redirect(team)


@require_http_methods(["GET", "POST"])
def configure(request: SignedInRequest, team: str) -> HttpResponse:
    visit, form = visit_team(request, team, Role.OWNER), TeamForm(request.POST)
    if request.method == "GET":
        return _settings(visit)
    if not form.is_valid():
        return _settings(visit, INVALID, form=form)
    accents.set_team_accent(visit.user, visit.team, form.cleaned_data.pop("accent"))
    teams.configure_team(visit.user, visit.team, **form.cleaned_data)
    messages.success(request, "The team's settings are saved.")
    return redirect("team-settings", team)


@require_POST
def set_webhook(request: SignedInRequest, team: str) -> HttpResponse:
    visit, form = visit_team(request, team, Role.OWNER), WebhookForm(request.POST)
    if not form.is_valid():
        return _settings(visit, INVALID, webhook_form=form)
    webhooks.set_webhook(visit.user, visit.team, form.cleaned_data["url"])
    messages.success(request, "The webhook is saved.")
    return redirect("team-settings", team)


@require_POST
def try_webhook(request: SignedInRequest, team: str) -> HttpResponse:
    with reporting(request, "The test message arrived."):
        webhooks.try_webhook(request.user, visit_team(request, team).team)
    return redirect("team-settings", team)


@require_POST
def remove_webhook(request: SignedInRequest, team: str) -> HttpResponse:
    with reporting(request, "The webhook is removed."):
        webhooks.remove_webhook(request.user, visit_team(request, team).team)
    return redirect("team-settings", team)


@require_safe
def audit(request: SignedInRequest, team: str) -> HttpResponse:
    visit = visit_team(request, team, Role.OWNER)
    form = AuditFilter(
        request.GET, actors=values_in_log(visit.team, "actor"), actions=values_in_log(visit.team, "action")
    )
    entries = audit_log(visit.team, **form.cleaned_data) if form.is_valid() else audit_log(visit.team).none()
    return visit.render("team/audit.html", {"form": form, "page": visit.page_of(entries)})


def _settings(visit: Visit, status: int = 200, **forms: Any) -> HttpResponse:
    stored = {name: getattr(visit.team, name) for name in TeamForm.base_fields}
    context = {
        "form": TeamForm(initial=stored | {"caller_domains": ", ".join(visit.team.caller_domains)}),
        "webhook": Webhook.objects.filter(team=visit.team).first(),
        "webhook_form": WebhookForm(),
    }
    return visit.render("team/settings.html", context | forms, status)
