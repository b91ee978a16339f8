"""Creates, describes and removes apps. Everything else about an app is on the pages that every tool has."""

from uuid import UUID

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_http_methods, require_POST

from genui.spec import SpecError
from studio.actions import acceptance, apps
from studio.actions.errors import RefusedError
from studio.models import Role
from studio.queries.apps import first_spec_of
from studio.queries.versions import has_version_in_service
from studio.web.forms.apps import DescriptionForm, NewAppForm
from studio.web.pages import SignedInRequest, reporting, status_of, visit_team
from studio.web.workbench import Workbench, open_workbench


@require_http_methods(["GET", "POST"])
def create(request: SignedInRequest, team: str) -> HttpResponse:
    visit = visit_team(request, team, Role.EDITOR)
    form = NewAppForm(request.POST or None, visit.team)
    if form.is_valid():
        name, description, tools = (form.cleaned_data[key] for key in ("name", "description", "tools"))
        note = f"Start with {', '.join(map(str, tools)) or 'no tool'}"
        try:
            spec = first_spec_of(name, tools)
            version = apps.create_app_with_view(visit.user, visit.team, name, description, spec, note=note)
        except (RefusedError, SpecError) as error:
            form.add_error(None, str(error).splitlines())
        else:
            messages.success(request, f"Created {name}.")
            return redirect(version)
    return visit.render("app/new.html", {"form": form}, status_of(form))


@require_http_methods(["GET", "POST"])
def configure(request: SignedInRequest, team: str, tool: UUID) -> HttpResponse:
    bench = _open(request, team, tool)
    app = bench.tool
    form = DescriptionForm(request.POST or None, initial={"description": app.description})
    if form.is_valid():
        with reporting(request, "Saved the description."):
            apps.describe_app(request.user, app, form.cleaned_data["description"])
            if bench.visit.role >= Role.REVIEWER:
                acceptance.accept_own_description(request.user, app)
        return redirect(app)
    context = {"bench": bench, "tool": app, "form": form, "is_in_service": has_version_in_service(app)}
    return bench.visit.render("app/settings.html", context, status_of(form))


@require_POST
def remove(request: SignedInRequest, team: str, tool: UUID) -> HttpResponse:
    app = _open(request, team, tool).tool
    apps.remove_app(request.user, app)
    messages.success(request, f"Removed {app}.")
    return redirect("tools", team)


def _open(request: SignedInRequest, team: str, tool: UUID) -> Workbench:
    bench = open_workbench(request, team, tool, Role.EDITOR)
    if not bench.tool.is_app:
        raise Http404("This tool is not an app.")
    return bench
