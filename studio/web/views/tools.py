from collections.abc import Callable
from uuid import UUID

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST, require_safe

from genui.spec import SpecError
from studio.actions import reviews, samples, versions
from studio.actions.errors import RefusedError
from studio.actions.history import is_overtaken
from studio.models import Screenshot
from studio.web.forms.versions import DecisionForm, EditForm, LatestForm
from studio.web.pages import INVALID, SignedInRequest
from studio.web.workbench import Workbench, open_workbench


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
            form.add_error("spec", [f"{problem.path or '/'}: {problem.message}" for problem in error.problems])
        except RefusedError as refusal:
            form.add_error("spec", str(refusal).splitlines())
        else:
            if is_overtaken(version.tool, version, form.cleaned_data["seen_latest_id"]):
                first = f"Version {latest.number}" if (latest := version.tool.latest) else "The standard view"
                messages.warning(
                    request, f"Saved as version {version.number}. {first} came first, and stays the latest."
                )
            else:
                messages.success(request, f"Saved as version {version.number}.")
            return redirect(version)
    return bench.render(INVALID, edit_form=form)


@require_POST
def approve(request: SignedInRequest, team: str, tool: UUID) -> HttpResponse:
    return _decide(open_workbench(request, team, tool), reviews.approve, "approved")


@require_POST
def restore(request: SignedInRequest, team: str, tool: UUID) -> HttpResponse:
    return _decide(open_workbench(request, team, tool), reviews.restore, "restored")


def _decide(bench: Workbench, action: Callable[..., None], outcome: str) -> HttpResponse:
    request, version = bench.visit.request, bench.version
    form = DecisionForm(request.POST)
    if not (version and form.is_valid()):
        raise BadRequest("A decision names a version and its hash.")
    try:
        action(request.user, version, **form.cleaned_data)
    except RefusedError as refusal:
        messages.error(request, str(refusal))
    else:
        messages.success(request, f"Version {version.number} is {outcome}.")
    return bench.redirect()


@require_POST
def make_latest(request: SignedInRequest, team: str, tool: UUID) -> HttpResponse:
    bench, form = open_workbench(request, team, tool), LatestForm(request.POST)
    if not form.is_valid():
        raise BadRequest("This names the latest version that the page showed.")
    try:
        versions.make_latest(request.user, bench.tool, bench.version, **form.cleaned_data)
    except RefusedError as refusal:
        messages.error(request, str(refusal))
    return bench.redirect()


@require_POST
def check(request: SignedInRequest, team: str, tool: UUID) -> HttpResponse:
    bench = open_workbench(request, team, tool)
    if bench.version is None:
        raise BadRequest("The standard view has no checks.")
    versions.request_check(request.user, bench.version)
    return bench.redirect()


@require_safe
def screenshot(request: SignedInRequest, team: str, tool: UUID, name: str) -> HttpResponse:
    found = get_object_or_404(Screenshot, version=open_workbench(request, team, tool).version, name=name)
    return HttpResponse(bytes(found.png), content_type="image/png")


@require_POST
def delete_sample(request: SignedInRequest, team: str, tool: UUID, sample: int) -> HttpResponse:
    bench = open_workbench(request, team, tool)
    samples.delete_sample(request.user, get_object_or_404(bench.tool.samples, pk=sample))
    return bench.redirect()
