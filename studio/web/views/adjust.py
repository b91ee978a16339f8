from urllib.parse import urlencode
from uuid import UUID

from django.core.exceptions import BadRequest
from django.http import HttpResponse, QueryDict
from django.shortcuts import render
from django.views.decorators.http import require_POST

from genui.comparison import describe_changes
from genui.spec import SpecError
from studio.actions import versions
from studio.actions.errors import RefusedError
from studio.models import Role
from studio.queries.tools import spec_of
from studio.web.adjust.panel import Panel
from studio.web.pages import INVALID, SignedInRequest
from studio.web.views.tools import announce_saved, seen_latest_id
from studio.web.workbench import Workbench, open_workbench


@require_POST
def change(request: SignedInRequest, team: str, tool: UUID) -> HttpResponse:
    """Gives the panel for the next draft, and stores nothing. "restore" starts over from an earlier draft."""
    bench, posted = open_workbench(request, team, tool, Role.EDITOR), request.POST
    if "restore" in posted:
        panel = _restored(bench, posted)
    else:
        panel = Panel(bench.with_draft(posted.get("draft")), posted)
        panel.follow_inputs()
        panel.follow_button()
    seen = seen_latest_id(request) if "seen_latest_id" in posted else bench.tool.latest_id
    return render(request, "studio/tool/adjust/panel.html", {"panel": panel, "seen_latest_id": seen})


@require_POST
def save(request: SignedInRequest, team: str, tool: UUID) -> HttpResponse:
    bench, seen = open_workbench(request, team, tool, Role.EDITOR), seen_latest_id(request)
    panel = Panel(bench.with_draft(request.POST.get("draft")), request.POST)
    panel.follow_inputs()
    if panel.refused_settings:
        return _refusal(request, *panel.refused_settings)
    if not panel.draft_text:
        return _refusal(request, "Nothing has changed yet.")
    note = " ".join(describe_changes(spec_of(bench.version), panel.draft.spec))
    try:
        version = versions.save_edit(
            request.user, bench.tool, panel.draft.spec, parent=bench.version, seen_latest_id=seen, note=note
        )
    except (RefusedError, SpecError) as error:
        return _refusal(request, *(map(str, panel.problems) if panel.problems else [panel.in_words(error)]))
    return announce_saved(request, version, seen)


def _restored(bench: Workbench, posted: QueryDict) -> Panel:
    only_part = QueryDict(urlencode({"part": posted.get("part", "")}))
    try:
        return Panel(bench.with_draft(posted.get("restore")), only_part)
    except BadRequest as error:
        panel = Panel(bench, only_part)
        panel.refusal = str(error)
        return panel


def _refusal(request: SignedInRequest, *reasons: str) -> HttpResponse:
    """Replaces only the panel's message, so that the controls stay as they were set."""
    response = render(request, "studio/tool/refusal.html", {"refusal": "\n".join(reasons)}, status=INVALID)
    response["HX-Retarget"] = response["HX-Reselect"] = "#refusal"
    response["HX-Push-Url"] = "false"
    return response
