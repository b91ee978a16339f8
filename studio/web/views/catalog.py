import json

from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.http import require_safe

from genui.dialects import ToolView, build_page
from genui.spec import elements
from genui.spec.examples import EXAMPLES
from studio.web.pages import SignedInRequest, visit_team


@login_not_required
@require_safe
def manifest(request: HttpRequest) -> HttpResponse:
    return JsonResponse(elements(), headers={"Access-Control-Allow-Origin": "*"})


@require_safe
def gallery(request: SignedInRequest, team: str) -> HttpResponse:
    examples = [(example, json.dumps(example.spec["root"], indent=2, ensure_ascii=False)) for example in EXAMPLES]
    return visit_team(request, team).render("gallery.html", {"examples": examples})


@require_safe
def example(request: SignedInRequest, team: str, number: int) -> HttpResponse:
    accent = visit_team(request, team).team.accent
    if number >= len(EXAMPLES):
        raise Http404
    found = EXAMPLES[number]
    page = build_page(ToolView(found.spec, found.definition, accent=accent))
    return JsonResponse({"html": page.html, "result": found.result})
