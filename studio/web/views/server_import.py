from django.contrib import messages
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import redirect
from django.template.defaultfilters import pluralize
from django.views.decorators.http import require_http_methods

from studio.actions.servers import add_server
from studio.models import Role
from studio.queries.access import is_operator
from studio.queries.servers import stored_target
from studio.web.forms.client_config import ConfigForm, PreviewForm, seal, unseal
from studio.web.pages import SignedInRequest, status_of, visit_team


@require_http_methods(["GET", "POST"])
def import_servers(request: SignedInRequest, team: str) -> HttpResponse:
    visit = visit_team(request, team, Role.EDITOR)
    if sealed := request.POST.get("sealed"):
        entries = unseal(sealed)
    elif (config := ConfigForm(request.POST or None, request.FILES or None)).is_valid():
        entries = config.entries
    else:
        return visit.render("server/import.html", {"form": config}, status_of(config))

    known = map(stored_target, visit.team.servers.all())
    form = PreviewForm(request.POST if sealed else None, entries, known=known, allow_stdio=is_operator(visit.user))
    if not form.is_valid():
        return visit.render("server/import_preview.html", {"form": form, "sealed": seal(entries)}, status_of(form))
    with transaction.atomic():
        for name, target in form.targets:
            add_server(visit.user, visit.team, name, target)
    messages.success(request, f"Added {len(form.targets)} server{pluralize(form.targets)}.")
    return redirect("servers", team)
