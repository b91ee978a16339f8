"""A team's component packs, and the decisions on them."""

import json
from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import Http404, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import path
from django.views.decorators.http import require_POST, require_safe

from genui.components.examples import Example
from genui.dialects import ToolView, build_page
from genui.packs import MIME_TYPE, components_of, with_fallbacks
from genui.packs.manifest import Component, catalog_id_of
from genui.packs.values import is_field_binding
from genui.spec import SpecError
from genui.spec.text import as_text
from studio.actions import packs
from studio.actions.errors import RefusedError
from studio.models import Pack, Role
from studio.queries.packs import (
    approved_in,
    current_packs,
    obstacle_to_approval,
    packs_of,
    unfit_components_of,
    versions_using,
)
from studio.web.diffs import diff_of
from studio.web.downloads import download
from studio.web.forms.packs import DecisionForm, UploadForm
from studio.web.pages import SignedInRequest, Visit, reporting, status_of, visit_team

RECENT_REVISIONS = 20


@require_safe
def listing(request: SignedInRequest, team: str) -> HttpResponse:
    return _listing(visit_team(request, team), UploadForm())


@require_POST
def upload(request: SignedInRequest, team: str) -> HttpResponse:
    visit, form = visit_team(request, team, Role.EDITOR), UploadForm(request.POST, request.FILES)
    if form.is_valid():
        try:
            pack = packs.upload_pack(visit.user, visit.team, form.cleaned_data["manifest"])
        except SpecError as error:
            form.add_error(None, list(map(str, error.problems)))
        except RefusedError as refusal:
            form.add_error(None, str(refusal))
        else:
            messages.success(request, "The pack is valid. It takes effect once a reviewer approves it.")
            return redirect(pack)
    return _listing(visit, form)


@require_safe
def detail(request: SignedInRequest, team: str, pack: int) -> HttpResponse:
    visit, found = _open(request, team, pack)
    approved = approved_in(visit.team, found.namespace)
    is_proposal = found != approved
    versions = versions_using(visit.team, found.namespace)
    context = {
        "pack": found,
        "manifest": as_text(found.manifest),
        "catalog_id": catalog_id_of(found.manifest),
        "components": [(each, _properties_of(each), as_text(each.fallback)) for each in _components_of(found)],
        "approved": approved,
        "diff": diff_of(approved.manifest, found.manifest) if approved and is_proposal else None,
        "obstacle": is_proposal and obstacle_to_approval(found, visit.user),
        "versions": [(each, unfit_components_of(each, found)) for each in versions],
        "revisions": packs_of(visit.team).filter(namespace=found.namespace).defer("manifest")[:RECENT_REVISIONS],
    }
    return visit.render("pack/detail.html", context)


@require_safe
def example(request: SignedInRequest, team: str, pack: int, number: int) -> HttpResponse:
    """A component's fallback, on the manifest's own example."""
    visit, opened = _open(request, team, pack)
    components = _components_of(opened)
    if number >= len(components):
        raise Http404
    found = components[number]
    shown = Example(found.name, found.description, {"type": found.name}, found.example)
    spec = with_fallbacks(shown.spec, {found.name: found})
    page = build_page(ToolView(spec, shown.definition, accent=visit.team.accent))
    return JsonResponse({"html": page.html, "result": shown.result})


@require_safe
def export(request: SignedInRequest, team: str, pack: int) -> HttpResponse:
    found = _open(request, team, pack)[1]
    return download(as_text(found.manifest), f"{found.namespace}.pack.json", "application/json")


@require_POST
def approve(request: SignedInRequest, team: str, pack: int) -> HttpResponse:
    def act(found: Pack, **seen: Any) -> None:
        packs.approve_pack(request.user, found, **seen)

    return _decide(request, team, pack, act, "The pack is approved, and views can use its components.")


@require_POST
def reject(request: SignedInRequest, team: str, pack: int) -> HttpResponse:
    def act(found: Pack, digest: str, **_: Any) -> None:
        packs.reject_pack(request.user, found, digest=digest)

    return _decide(request, team, pack, act, "This revision is rejected.")


@require_POST
def withdraw(request: SignedInRequest, team: str, pack: int) -> HttpResponse:
    def act(found: Pack, digest: str, **_: Any) -> None:
        packs.withdraw_pack(request.user, found, digest=digest)

    return _decide(request, team, pack, act, "The pack is withdrawn. Views show its data in the standard way.")


def _open(request: SignedInRequest, team: str, pack: int, least: Role = Role.VIEWER) -> tuple[Visit, Pack]:
    visit = visit_team(request, team, least)
    return visit, get_object_or_404(packs_of(visit.team), pk=pack)


def _decide(request: SignedInRequest, team: str, pack: int, act: Callable[..., None], outcome: str) -> HttpResponse:
    found, form = _open(request, team, pack, Role.REVIEWER)[1], DecisionForm(request.POST)
    if not form.is_valid():
        raise BadRequest("A decision names the manifest's hash.")
    with reporting(request, outcome):
        act(found, **form.cleaned_data)
    return redirect(found)


def _listing(visit: Visit, form: UploadForm) -> HttpResponse:
    context = {"page": visit.page_of(current_packs(visit.team)), "form": form, "mime_type": MIME_TYPE}
    return visit.render("pack/list.html", context, status_of(form))


def _components_of(pack: Pack) -> list[Component]:
    return list(components_of([pack.manifest]).values())


def _properties_of(component: Component) -> list[dict[str, Any]]:
    def source_of(name: str, schema: dict[str, Any]) -> str:
        if (binding := component.mapping.get(name)) is None:
            return f"{json.dumps(schema['default'], ensure_ascii=False)}, by default" if "default" in schema else ""
        return f"the field {binding['field']}" if is_field_binding(binding) else json.dumps(binding, ensure_ascii=False)

    return [
        {
            "name": name,
            "schema": schema,
            "is_required": name in component.schema["required"],
            "source": source_of(name, schema),
        }
        for name, schema in component.schema["properties"].items()
    ]


patterns = [
    path("", listing, name="packs"),
    path("upload/", upload, name="pack-upload"),
    path("<int:pack>/", detail, name="pack"),
    path("<int:pack>/examples/<int:number>/", example, name="pack-example"),
    path("<int:pack>/export/", export, name="pack-export"),
    path("<int:pack>/approve/", approve, name="pack-approve"),
    path("<int:pack>/reject/", reject, name="pack-reject"),
    path("<int:pack>/withdraw/", withdraw, name="pack-withdraw"),
]
