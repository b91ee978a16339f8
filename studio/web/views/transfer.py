"""Exports and imports views as files."""

import re
from uuid import UUID

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.template.loader import render_to_string
from django.views.decorators.http import require_http_methods, require_safe

from genui.spec import SpecError
from studio.actions import transfer
from studio.actions.errors import RefusedError
from studio.models import Role
from studio.web.downloads import download
from studio.web.forms.versions import WidgetForm
from studio.web.pages import INVALID, SignedInRequest, status_of, visit_team
from studio.web.scripts import script
from studio.web.workbench import name_of, open_workbench


@require_safe
def export_spec(request: SignedInRequest, team: str, tool: UUID) -> HttpResponse:
    bench = open_workbench(request, team, tool)
    return download(transfer.spec_file(bench.tool, bench.version), transfer.file_name(bench.tool), "application/json")


@require_safe
def export_page(request: SignedInRequest, team: str, tool: UUID) -> HttpResponse:
    """The page that an endpoint serves for the version. With a sample, the preview inside a host of its own."""
    bench = open_workbench(request, team, tool)
    if wanted := request.GET.get("sample"):
        if not (wanted.isdecimal() and len(wanted) < 19):
            raise Http404
        sample = get_object_or_404(bench.tool.samples, pk=int(wanted))
        content = {"html": bench.page().html, "arguments": sample.arguments, "result": sample.result}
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
    return visit.render("import_specs.html", {"outcomes": outcomes})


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
