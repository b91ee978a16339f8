"""What the script of a tool's page fetches. A view travels as JSON, never as a page of the studio's origin."""

from functools import cache
from pathlib import Path
from typing import Any
from uuid import UUID

from channels.db import database_sync_to_async
from django.contrib.auth.decorators import login_not_required
from django.contrib.staticfiles import finders
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_POST, require_safe
from mcp.shared.exceptions import MCPError

from genui.dialects.mcp_apps import ToolLink, build_view
from studio.actions import samples
from studio.actions.audit import audit
from studio.actions.errors import RefusedError
from studio.gateway import relay
from studio.models import Role, Tool
from studio.queries.access import require_role
from studio.queries.tools import spec_of
from studio.web.forms.samples import CallForm, SampleForm
from studio.web.pages import INVALID, SignedInRequest
from studio.web.workbench import open_workbench

# The MCP Apps default policy without 'self', in an opaque origin. `frame-src` keeps a view from navigating away.
SANDBOX_POLICY = (
    "sandbox allow-scripts; default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; "
    "img-src data:; media-src data:; frame-src 'none'; base-uri 'none'; form-action 'none'; frame-ancestors 'self'"
)


@login_not_required
@require_safe
def sandbox(request: HttpRequest) -> HttpResponse:
    response = render(request, "studio/sandbox.html", {"script": _sandbox_script()})
    response["Content-Security-Policy"] = SANDBOX_POLICY
    return response


@cache
def _sandbox_script() -> str:
    return Path(str(finders.find("studio/sandbox.js"))).read_text(encoding="utf-8")


@require_safe
def view(request: SignedInRequest, team: str, tool: UUID) -> HttpResponse:
    bench = open_workbench(request, team, tool)
    links = {name: ToolLink(name, other.is_read_only) for name, other in bench.named_tools().items()}
    return JsonResponse({"html": build_view(spec_of(bench.version), bench.tool.definition, tools=links).html})


@require_POST
async def call(request: SignedInRequest, team: str, tool: UUID) -> HttpResponse:
    try:
        called, arguments = await _admit_call(request, team, tool)
    except (RefusedError, PermissionDenied) as refusal:
        return _refusal(str(refusal), 403 if isinstance(refusal, PermissionDenied) else INVALID)
    try:
        return JsonResponse(await relay.call_tool(called, {"arguments": arguments}))
    except MCPError as error:
        return _refusal(error.message, INVALID)


@database_sync_to_async
def _admit_call(request: SignedInRequest, team: str, tool: UUID) -> tuple[Tool, dict[str, Any]]:
    bench, form = open_workbench(request, team, tool), CallForm(request.POST)
    require_role(request.user, bench.visit.team, Role.EDITOR)
    if not form.is_valid():
        raise RefusedError(form.errors.as_text())
    name = form.cleaned_data["name"]
    called = bench.tool if name == bench.tool.name else bench.named_tools().get(name)
    if called is None or called.removed_at:
        raise RefusedError(f"This view may not call {name}, or its server no longer offers it.")
    audit(request.user, bench.visit.team, "tool.run", called)
    return called, form.cleaned_data["arguments"]


@require_safe
def sample(request: SignedInRequest, team: str, tool: UUID, sample: int) -> HttpResponse:
    found = get_object_or_404(open_workbench(request, team, tool).tool.samples, pk=sample)
    return JsonResponse({"name": found.name, "arguments": found.arguments, "result": found.result})


@require_POST
def save_sample(request: SignedInRequest, team: str, tool: UUID) -> HttpResponse:
    bench, form = open_workbench(request, team, tool), SampleForm(request.POST)
    if not form.is_valid():
        return _refusal(form.errors.as_text(), INVALID)
    try:
        saved = samples.save_sample(request.user, bench.tool, **form.cleaned_data)
    except RefusedError as refusal:
        return _refusal(str(refusal), INVALID)
    return JsonResponse({"name": saved.name}, status=201)


def _refusal(message: str, status: int) -> HttpResponse:
    return JsonResponse({"error": message}, status=status)
