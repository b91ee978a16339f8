"""A tool's page, opened on one of its versions."""

import json
from dataclasses import dataclass
from typing import Any
from uuid import UUID

from django.db.models import Q
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect

from genui.spec import has_custom_code
from studio.models import Job, Tool, Version
from studio.queries.jobs import generations_of, open_checks
from studio.queries.llm import model_of
from studio.queries.tools import ToolIndex, history_of, listed_tools_of, spec_of, tools_of
from studio.queries.versions import needs_approval, objection_to, servable
from studio.web.checks import grouped
from studio.web.forms.versions import EditForm, RefineForm
from studio.web.pages import SignedInRequest, Visit, visit_team

STANDARD = "standard"
FOLLOWED_JOB = "followed_job"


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

    def follow(self, job: Job) -> None:
        """Shows how the job ends, even if it is someone else's that this person's equal request joined."""
        self.visit.request.session[FOLLOWED_JOB] = job.pk

    def redirect(self) -> HttpResponse:
        return redirect(self.url)

    def render(self, status: int = 200, **forms: Any) -> HttpResponse:
        # Jobs first: if one is done, what is read after it holds its result.
        context = self._jobs()
        self.tool.refresh_from_db(from_queryset=tools_of(self.visit.team))
        history = list(history_of(self.tool))
        version = next((version for version in history if version == self.version), None)
        model = model_of(self.visit.team)
        spec = json.dumps(spec_of(self.version), indent=2, ensure_ascii=False)
        context |= {
            "bench": self,
            "tool": self.tool,
            "version": version,
            "is_live": version == servable(self.tool.latest, self.visit.team),
            "history": history,
            "samples": self.tool.samples.only("name", "created_at", "tool"),
            "model": model.name if model else "",
            "spec": spec,
            "refine_form": RefineForm(),
            "edit_form": EditForm(initial={"spec": spec, "seen_latest_id": self.tool.latest_id}),
        }
        if version:
            context |= {
                "objection": objection_to(version, self.visit.team),
                "needs_approval": needs_approval(version),
                "has_custom_code": has_custom_code(version.spec),
                "check_groups": grouped(version.report),
                "screenshots": version.screenshots.values_list("name", flat=True),
            }
        return self.visit.render("tool.html", context | forms, status)

    def _jobs(self) -> dict[str, Any]:
        generations = generations_of(self.tool)
        own = Q(requested_by=self.visit.user, is_automatic=False) | Q(pk=self.visit.request.session.get(FOLLOWED_JOB))
        job = generations.filter(own).last()
        return {
            "job": job,
            "other_jobs": [other for other in generations.filter(status__in=Job.OPEN) if other != job],
            "is_checking": self.version and open_checks(self.tool).filter(payload__version_id=self.version.pk).exists(),
        }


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
