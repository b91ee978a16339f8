from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from studio.actions import samples
from studio.actions.errors import RefusedError
from studio.models import Role
from studio.web.forms.samples import SampleForm, WrittenSampleForm
from studio.web.pages import SignedInRequest, json_refusal, status_of
from studio.web.workbench import open_workbench


@require_safe
def read(request: SignedInRequest, team: str, tool: UUID, sample: int) -> HttpResponse:
    found = get_object_or_404(open_workbench(request, team, tool).tool.samples, pk=sample)
    return JsonResponse({"name": found.name, "arguments": found.arguments, "result": found.result})


@require_POST
def save_run(request: SignedInRequest, team: str, tool: UUID) -> HttpResponse:
    bench, form = open_workbench(request, team, tool), SampleForm(request.POST)
    if not form.is_valid():
        return json_refusal(form.errors.as_text())
    try:
        saved = samples.save_sample(request.user, bench.tool, **form.cleaned_data)
    except RefusedError as refusal:
        return json_refusal(str(refusal))
    return JsonResponse({"name": saved.name, "url": f"{request.path}{saved.pk}/"}, status=201)


@require_http_methods(["GET", "POST"])
def write(request: SignedInRequest, team: str, tool: UUID, sample: int | None = None) -> HttpResponse:
    """Pastes a new sample, or edits one."""
    bench = open_workbench(request, team, tool, Role.EDITOR)
    found = None if sample is None else get_object_or_404(bench.tool.samples, pk=sample)
    form = WrittenSampleForm(request.POST or None, tool=bench.tool, sample=found)
    if form.is_valid():
        try:
            if found:
                saved = samples.edit_sample(request.user, found, **form.cleaned_data)
            else:
                saved = samples.save_sample(request.user, bench.tool, **form.cleaned_data)
        except RefusedError as refusal:
            form.add_error(None, str(refusal))
        else:
            messages.success(request, f"Saved the sample {saved}.")
            return redirect(f"{bench.url}&sample={saved.pk}")
    context = {"bench": bench, "tool": bench.tool, "sample": found, "form": form}
    return bench.visit.render("sample.html", context, status_of(form))


@require_POST
def delete(request: SignedInRequest, team: str, tool: UUID, sample: int) -> HttpResponse:
    bench = open_workbench(request, team, tool)
    samples.delete_sample(request.user, get_object_or_404(bench.tool.samples, pk=sample))
    return bench.redirect()
