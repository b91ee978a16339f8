"""A tool's page, opened on one of its versions."""

import json
from dataclasses import dataclass
from typing import Any
from uuid import UUID

from django.conf import settings
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect

from studio.models import Job, Tool, Version
from studio.queries.tools import ToolIndex, history_of, listed_tools_of, spec_of, tools_of
from studio.web.forms.versions import EditForm, RefineForm
from studio.web.pages import SignedInRequest, Visit, visit_team

STANDARD = "standard"


@dataclass(frozen=True)
class Workbench:
    visit: Visit
    tool: Tool
    version: Version | None
    """None is the standard view."""

    @property
    def query(self) -> str:
        """Every link and form names the version, so a newer one never takes its place unseen."""
        return f"?version={self.version.number if self.version else STANDARD}"

    @property
    def url(self) -> str:
        return self.tool.get_absolute_url() + self.query

    @property
    def is_reviewed(self) -> bool:
        return self.version is None or self.version.pk == self.tool.approved_id

    def named_tools(self) -> dict[str, Tool]:
        return ToolIndex(listed_tools_of(self.visit.team)).named_by(spec_of(self.version), self.tool)

    def redirect(self) -> HttpResponse:
        return redirect(self.url)

    def render(self, status: int = 200, **forms: Any) -> HttpResponse:
        # The job first: if it is done, the history read after it holds its version.
        job = self.tool.jobs.filter(kind=Job.Kind.REFINE, requested_by=self.visit.user).order_by("pk").last()
        history = list(history_of(self.tool))
        spec = json.dumps(spec_of(self.version), indent=2, ensure_ascii=False)
        context = {
            "bench": self,
            "tool": self.tool,
            "version": next((version for version in history if version == self.version), None),
            "history": history,
            "samples": self.tool.samples.only("name", "created_at", "tool"),
            "job": job,
            "model": settings.LLM_MODEL,
            "spec": spec,
            "refine_form": RefineForm(),
            "edit_form": EditForm(initial={"spec": spec, "seen_latest_id": self.tool.latest_id}),
        }
        return self.visit.render("tool.html", context | forms, status)


def open_workbench(request: SignedInRequest, team: str, tool: UUID) -> Workbench:
    visit = visit_team(request, team)
    found = get_object_or_404(tools_of(visit.team), uid=tool)
    wanted = request.GET.get("version")
    if wanted is None:
        return Workbench(visit, found, found.latest)
    if wanted == STANDARD:
        return Workbench(visit, found, None)
    if not (wanted.isdecimal() and len(wanted) < 10):
        raise Http404
    return Workbench(visit, found, get_object_or_404(found.versions, number=int(wanted)))
