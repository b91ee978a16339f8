from uuid import UUID

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST, require_safe

from genui.spec import SpecError
from studio.actions import versions
from studio.actions.errors import RefusedError
from studio.actions.history import is_superseded
from studio.models import Screenshot, Version
from studio.queries.versions import competing_edit_of
from studio.web.forms.versions import EditForm, LatestForm
from studio.web.pages import INVALID, SignedInRequest, reporting
from studio.web.workbench import open_workbench


@require_safe
def workbench(request: SignedInRequest, team: str, tool: UUID) -> HttpResponse:
    return open_workbench(request, team, tool).render()


@require_POST
def edit(request: SignedInRequest, team: str, tool: UUID) -> HttpResponse:
    bench, form = open_workbench(request, team, tool), EditForm(request.POST)
    if form.is_valid():
        try:
            version = versions.save_edit(request.user, bench.tool, **form.cleaned_data, parent=bench.version)
        except SpecError as error:
            form.add_faults(f"{problem.path or '/'}: {problem.message}" for problem in error.problems)
        except RefusedError as refusal:
            form.add_faults(str(refusal).splitlines())
        else:
            return announce_saved(request, version, form.cleaned_data["seen_latest_id"])
    return bench.render(INVALID, edit_form=form)


@require_POST
def make_latest(request: SignedInRequest, team: str, tool: UUID) -> HttpResponse:
    bench = open_workbench(request, team, tool)
    with reporting(request):
        versions.make_latest(request.user, bench.tool, bench.version, seen_latest_id=seen_latest_id(request))
    return bench.redirect()


@require_POST
def check(request: SignedInRequest, team: str, tool: UUID) -> HttpResponse:
    bench = open_workbench(request, team, tool)
    if bench.version is None:
        raise BadRequest("The standard view has no checks.")
    versions.request_check(request.user, bench.version)
    return redirect(bench.version.review_url) if "review" in request.POST else bench.redirect()


@require_safe
def screenshot(request: SignedInRequest, team: str, tool: UUID, name: str) -> HttpResponse:
    found = get_object_or_404(Screenshot, version=open_workbench(request, team, tool).version, name=name)
    return HttpResponse(bytes(found.png), content_type="image/png")


def seen_latest_id(request: SignedInRequest) -> int | None:
    if not (form := LatestForm(request.POST)).is_valid():
        raise BadRequest("seen_latest_id must be the id of the latest version that the page showed.")
    seen: int | None = form.cleaned_data["seen_latest_id"]
    return seen


def announce_saved(request: SignedInRequest, version: Version, seen: int | None) -> HttpResponse:
    saved = f"Saved as version {version.number}."
    if rival := competing_edit_of(version, seen):
        by = f" by {rival.author}" if rival.author else ""
        messages.warning(request, f"{saved} Version {rival.number}{by} came first. Both are kept, so compare them.")
    elif is_superseded(version.tool, version, seen):
        first = f"Version {latest.number}" if (latest := version.tool.latest) else "The standard view"
        messages.warning(request, f"{saved} {first} came first, and stays the latest.")
    else:
        messages.success(request, saved)
    return redirect(version)
