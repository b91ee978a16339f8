import json
from dataclasses import replace

from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.http import require_safe

from genui.dialects import ToolView, build_page
from genui.spec import elements, spec_schema
from genui.spec.examples import EXAMPLES
from genui.spec.file_schema import file_schema
from studio.web.pages import SignedInRequest, visit_team

_FOR_ANY_ORIGIN = {"Access-Control-Allow-Origin": "*"}


@login_not_required
@require_safe
def manifest(request: HttpRequest) -> HttpResponse:
    return JsonResponse(elements(), headers=_FOR_ANY_ORIGIN)


@login_not_required
@require_safe
def schema_of_spec(request: HttpRequest) -> HttpResponse:
    return JsonResponse(spec_schema(), headers=_FOR_ANY_ORIGIN)


@login_not_required
@require_safe
def schema_of_file(request: HttpRequest) -> HttpResponse:
    return JsonResponse(file_schema(), headers=_FOR_ANY_ORIGIN)


@require_safe
def gallery(request: SignedInRequest, team: str) -> HttpResponse:
    examples = [
        (example, json.dumps(example.spec if example.state else example.root, indent=2, ensure_ascii=False))
        for example in EXAMPLES
    ]
    return visit_team(request, team).render("gallery.html", {"examples": examples})


@require_safe
def example(request: SignedInRequest, team: str, number: int) -> HttpResponse:
    accent = visit_team(request, team).team.accent
    if number >= len(EXAMPLES):
        raise Http404
    found = EXAMPLES[number]
    page = build_page(replace(ToolView.of_example(found), accent=accent))
    answers = {tool.name: tool.result for tool in found.tools}
    return JsonResponse({"html": page.html, "result": found.result, "tools": answers})
