"""The history of a tool's versions, and of its definition."""

from itertools import pairwise
from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST, require_safe

from genui.spec.text import as_text
from studio.actions.drift import mark_changes_seen
from studio.models import Tool, Version
from studio.queries.reviews import waiting_in
from studio.queries.tools import history_of
from studio.web.diffs import diff_of
from studio.web.pages import SignedInRequest
from studio.web.tool_rows import rows_of
from studio.web.workbench import open_workbench

MAX_CHANGES_SHOWN = 10


@require_safe
def versions(request: SignedInRequest, team: str, tool: UUID) -> HttpResponse:
    bench = open_workbench(request, team, tool)
    page = bench.visit.page_of(history_of(bench.tool).defer("spec"))
    return bench.visit.render("history.html", {"bench": bench, "tool": bench.tool, "page": page})


@require_safe
def definitions(request: SignedInRequest, team: str, tool: UUID) -> HttpResponse:
    bench = open_workbench(request, team, tool)
    newest_first = list(bench.tool.definitions.order_by("-pk")[: MAX_CHANGES_SHOWN + 1])
    [row] = rows_of([bench.tool])
    context = {
        "bench": bench,
        "tool": bench.tool,
        "row": row,
        "marks": Tool.Mark.choices,
        "repair": waiting_in(bench.visit.team).filter(parent=row.ruled_out, source=Version.Source.REPAIR).last(),
        "changes": [(new.created_at, diff_of(old.body, new.body)) for new, old in pairwise(newest_first)],
        "definition": as_text(bench.tool.definition),
    }
    return bench.visit.render("definition.html", context)


@require_POST
def mark_seen(request: SignedInRequest, team: str, tool: UUID) -> HttpResponse:
    bench = open_workbench(request, team, tool)
    mark_changes_seen(request.user, bench.visit.team, Tool.objects.filter(pk=bench.tool.pk))
    return redirect("tool-definition", team, tool)
