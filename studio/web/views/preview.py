"""What the script of a tool's page fetches. A view travels as JSON, never as a page of the studio's origin."""

from typing import Any
from uuid import UUID

from channels.db import database_sync_to_async
from django.contrib.auth.decorators import login_not_required
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.clickjacking import xframe_options_exempt
from django.views.decorators.http import require_http_methods, require_POST, require_safe
from mcp.shared.exceptions import MCPError

from genui.input_schemas import default_arguments
from studio.actions.audit import audit
from studio.actions.errors import RefusedError
from studio.gateway import relay
from studio.models import Role, Sample, Tool, User
from studio.queries.access import require_role
from studio.web.forms.samples import CallForm
from studio.web.pages import INVALID, SignedInRequest, json_refusal
from studio.web.sandbox import DeclarationError, is_sandbox_host, policy_for
from studio.web.scripts import script
from studio.web.workbench import open_workbench


@login_not_required
@require_safe
@xframe_options_exempt
def sandbox(request: HttpRequest) -> HttpResponse:
    has_own_origin, fault = is_sandbox_host(request.get_host()), ""
    try:
        policy = policy_for(request.GET.get("csp", ""), has_own_origin=has_own_origin)
    except DeclarationError as error:
        policy, fault = policy_for("", has_own_origin=has_own_origin), str(error)
    context = {"script": script("studio/sandbox.js"), "fault": fault}
    response = render(request, "studio/sandbox.html", context, status=INVALID if fault else 200)
    response["Content-Security-Policy"] = policy
    return response


@require_http_methods(["GET", "HEAD", "POST"])
def view(request: SignedInRequest, team: str, tool: UUID) -> HttpResponse:
    """The page of a version, or of the draft that is posted."""
    page = open_workbench(request, team, tool).with_draft(request.POST.get("draft")).page()
    return JsonResponse({"html": page.html, "declared": page.meta["ui"]})


@require_http_methods(["GET", "HEAD", "POST"])
def stand_ins(request: SignedInRequest, team: str, tool: UUID) -> HttpResponse:
    """The samples that answer the view's calls, for each tool by the name that the view calls it."""
    bench = open_workbench(request, team, tool).with_draft(request.POST.get("draft"))
    tools = bench.named_tools() | {bench.tool.name: bench.tool}
    samples = Sample.objects.filter(tool__in=tools.values(), is_outdated=False).defer("result")

    def describe(each: Tool) -> dict[str, Any]:
        return {
            "isOwn": each == bench.tool,
            "readOnly": each.is_read_only,
            "defaults": default_arguments(each.definition.get("inputSchema")),
            "pageUrl": each.get_absolute_url(),
            "saveUrl": reverse("sample-save", args=[team, each.uid]),
            "samples": [
                {"name": one.name, "arguments": one.arguments, "url": reverse("sample", args=[team, each.uid, one.pk])}
                for one in samples
                if one.tool_id == each.pk
            ],
        }

    return JsonResponse({name: describe(each) for name, each in tools.items()})


@require_POST
async def call(request: SignedInRequest, team: str, tool: UUID) -> HttpResponse:
    try:
        user, called, arguments = await _admit_call(request, team, tool)
    except (RefusedError, PermissionDenied) as refusal:
        return json_refusal(str(refusal), 403 if isinstance(refusal, PermissionDenied) else INVALID)
    try:
        return JsonResponse(await relay.run_tool(called, arguments, user))
    except MCPError as error:
        return json_refusal(error.message, INVALID)


@database_sync_to_async
def _admit_call(request: SignedInRequest, team: str, tool: UUID) -> tuple[User, Tool, dict[str, Any]]:
    bench, form = open_workbench(request, team, tool).with_draft(request.POST.get("draft")), CallForm(request.POST)
    require_role(request.user, bench.visit.team, Role.EDITOR)
    if not form.is_valid():
        raise RefusedError(form.errors.as_text())
    name = form.cleaned_data["name"]
    called = bench.tool if name == bench.tool.name else bench.named_tools().get(name)
    if called is None or not called.is_offered:
        raise RefusedError(f"This view may not call {name}, or its server is paused or no longer offers it.")
    if called != bench.tool and not called.is_read_only:
        raise RefusedError(f"The call was not made: {name} may change data, so a preview never runs it.")
    audit(request.user, bench.visit.team, "tool.run", called)
    return request.user, called, form.cleaned_data["arguments"]
