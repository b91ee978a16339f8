"""Exports and imports views as files."""

import re
from uuid import UUID, uuid4

from django.contrib import messages
from django.core.cache import cache
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.template.loader import render_to_string
from django.views.decorators.http import require_http_methods, require_safe

from genui.spec import SpecError, tools_queried
from studio.actions import transfer
from studio.actions.errors import RefusedError
from studio.models import Role, Sample, Version
from studio.queries.tools import samples_of, spec_of
from studio.upstream.listing import Json
from studio.web.downloads import download
from studio.web.forms.versions import WidgetForm
from studio.web.pages import INVALID, SignedInRequest, Visit, status_of, visit_team
from studio.web.scripts import script
from studio.web.workbench import Workbench, name_of, open_workbench

OUTCOME_SECONDS = 24 * 3600


@require_safe
def export_spec(request: SignedInRequest, team: str, tool: UUID) -> HttpResponse:
    bench = open_workbench(request, team, tool)
    version = bench.version if "version" in request.GET else transfer.version_to_export(bench.tool)
    return download(transfer.spec_file(bench.tool, version), transfer.file_name(bench.tool), "application/json")


@require_safe
def export_page(request: SignedInRequest, team: str, tool: UUID) -> HttpResponse:
    """The page that an endpoint serves for the version. With a sample, the preview inside a host of its own."""
    bench = open_workbench(request, team, tool)
    if wanted := request.GET.get("sample"):
        if not (wanted.isdecimal() and len(wanted) < 19):
            raise Http404
        sample = get_object_or_404(bench.tool.samples, pk=int(wanted))
        content = {"html": bench.page().html, "arguments": sample.arguments, "result": sample.result}
        content["answers"] = _answers_to_queries(bench, sample)
        context = {"tool": bench.tool, "content": content, "host_script": script("genui/view-host.js")}
        html: str = render_to_string("studio/standalone.html", context)
    else:
        slug = request.GET.get("endpoint")
        endpoint = next((each for each in bench.endpoints if not slug or each.slug == slug), None)
        if slug and not endpoint:
            raise Http404
        html = bench.page(endpoint).html
    name = transfer.file_name(bench.tool).removesuffix(transfer.SUFFIX)
    return download(html, f"{name}-{name_of(bench.version)}.html", "text/html; charset=utf-8")


def _answers_to_queries(bench: Workbench, shown: Sample) -> dict[str, Json]:
    """One result for each queried tool. A file gets passed around, so it holds no more samples than it needs."""
    queried, answers = tools_queried(spec_of(bench.version)), {}
    for name, tool in bench.named_tools().items():
        samples = ([shown] if tool == bench.tool else samples_of(tool)) if name in queried else []
        if sample := next((each for each in samples if not each.result.get("isError")), None):
            answers[name] = sample.result
    return answers


@require_http_methods(["GET", "POST"])
def import_specs(request: SignedInRequest, team: str) -> HttpResponse:
    visit, files = visit_team(request, team, Role.EDITOR), request.FILES.getlist("files")
    if request.method == "GET":
        return visit.render("import_specs.html", {})
    try:
        if not 0 < sum(file.size or 0 for file in files) <= transfer.MAX_TOTAL_BYTES:
            raise RefusedError(
                f"Choose files that are not empty, and take at most {transfer.MAX_TOTAL_BYTES:,} bytes together."
            )
        outcomes = transfer.import_specs(visit.user, visit.team, [(file.name or "", file.read()) for file in files])
    except RefusedError as refusal:
        return visit.render("import_specs.html", {"refusal": refusal}, INVALID)
    return _keep_and_show(visit, uuid4(), outcomes)


@require_http_methods(["GET", "POST"])
def import_outcome(request: SignedInRequest, team: str, key: UUID) -> HttpResponse:
    """What became of each file, as its checks run. A post answers the questions about servers."""
    visit = visit_team(request, team, Role.EDITOR)
    outcomes: list[transfer.Imported] | None = cache.get(_cache_key(visit, key))
    if outcomes is None:
        raise Http404("The report of an import is kept for a day.")
    if request.method == "POST":
        answers = dict(zip(request.POST.getlist("theirs"), request.POST.getlist("ours"), strict=False))
        return _keep_and_show(visit, key, transfer.answer_questions(visit.user, visit.team, outcomes, answers))
    made = Version.objects.select_related("report", "standing", "tool__server__team").defer("spec", "tool__definition")
    versions = made.in_bulk([each.version_id for each in outcomes if each.version_id])
    context = {
        "rows": [(each, versions.get(each.version_id)) for each in outcomes],
        "questions": {question.slug: question for each in outcomes for question in each.questions}.values(),
    }
    return visit.render("import_specs.html", context)


def _keep_and_show(visit: Visit, key: UUID, outcomes: list[transfer.Imported]) -> HttpResponse:
    cache.set(_cache_key(visit, key), outcomes, OUTCOME_SECONDS)
    return redirect("tools-imported", visit.team.slug, key)


def _cache_key(visit: Visit, key: UUID) -> str:
    return f"import:{visit.team.pk}:{key}"


@require_http_methods(["GET", "POST"])
def import_widget(request: SignedInRequest, team: str, tool: UUID) -> HttpResponse:
    bench = open_workbench(request, team, tool, Role.EDITOR)
    form = WidgetForm(initial={"seen_latest_id": bench.tool.latest_id})
    if request.method == "POST" and (form := WidgetForm(request.POST, request.FILES)).is_valid():
        file = form.cleaned_data.pop("file")
        content = file.read(transfer.MAX_FILE_BYTES + 1)
        try:
            version = transfer.import_widget(request.user, bench.tool, file.name, content, **form.cleaned_data)
        except (RefusedError, SpecError) as error:
            # Whoever imports a file has not seen the spec that these pointers lead into.
            form.add_error(None, [re.sub(r"^/root\S*(?: \(widget\))?: ", "", line) for line in str(error).splitlines()])
        else:
            messages.success(request, f"Imported as version {version.number}.")
            return redirect(version)
    return bench.visit.render("import_widget.html", {"bench": bench, "form": form}, status_of(form))
