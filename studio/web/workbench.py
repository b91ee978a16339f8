"""A tool's page, opened on one of its versions."""

import json
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any
from uuid import UUID

from django.core.exceptions import BadRequest
from django.db.models import Q
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect

from genui.dialects import DIALECTS, Page
from genui.dialects.mcp_apps import McpApps
from genui.explanation import Section, additions_in
from genui.host_profiles import HOST_PROFILES
from genui.packs import NO_PACKS, pack_components_in
from genui.packs.usage import unusable_components
from genui.spec import has_custom_code, is_widget, validate_spec
from genui.spec.text import as_text
from studio.gateway.views import view_of
from studio.models import Endpoint, Job, Role, Tool, Version
from studio.queries.access import require_role
from studio.queries.endpoints import endpoints_serving
from studio.queries.explanations import explanation_of
from studio.queries.jobs import generations_of, open_checks
from studio.queries.llm import model_of
from studio.queries.packs import approved_packs
from studio.queries.reviews import obstacle_to_approval
from studio.queries.tools import ToolIndex, history_of, listed_tools_of, spec_of, tools_of
from studio.queries.versions import code_awaiting_approval, needs_approval, servable, why_not_servable, why_turned_down
from studio.upstream.listing import Json
from studio.web.checks import grouped
from studio.web.forms.versions import EditForm, RefineForm
from studio.web.pages import SignedInRequest, Visit, visit_team
from studio.web.placements import Placement, placements_of
from studio.web.serving import served_after_withdrawal

STANDARD = "standard"
FOLLOWED_JOB = "followed_job"
RECENT_VERSIONS = 20


@dataclass(frozen=True)
class Workbench:
    visit: Visit
    tool: Tool
    version: Version | None
    """The version that is shown, or None for the standard view."""
    draft: Json | None = None
    """The unsaved spec from Adjust, which the preview shows in the version's place."""

    @property
    def spec(self) -> Json:
        return self.draft or spec_of(self.version)

    def with_draft(self, text: str | None) -> "Workbench":
        """The workbench with the draft that an editor's page has posted, if any. Raises BadRequest."""
        if not text:
            return self
        require_role(self.visit.user, self.visit.team, Role.EDITOR)
        try:
            return replace(self, draft=validate_spec(json.loads(text)))
        except (ValueError, RecursionError):
            raise BadRequest("The unsaved changes are not a valid view, so they cannot be shown.") from None

    @property
    def query(self) -> str:
        """The query string that names this version, so that a newer version never replaces it unnoticed."""
        return f"?version={name_of(self.version)}"

    @property
    def url(self) -> str:
        return self.tool.get_absolute_url() + self.query

    @property
    def is_reviewed(self) -> bool:
        """Whether the view may call tools without consent. A widget in a sample could run a tool on page load."""
        if self.tool.server.trusted and self.tool.samples.filter(result__contains='"ui://').exists():
            return False
        return self.version is None or self.version.pk == self.tool.approved_id

    def named_tools(self) -> dict[str, Tool]:
        return ToolIndex(listed_tools_of(self.visit.team)).named_by(self.spec, self.tool)

    @cached_property
    def endpoints(self) -> list[Endpoint]:
        """The endpoints that include the tool, oldest first."""
        return list(endpoints_serving(self.tool))

    def placements(self) -> list[Placement]:
        return placements_of(self.tool, spec_of(self.version))

    def page(self, endpoint: Endpoint | None = None) -> Page:
        """The version's page as the endpoint serves it, or without an endpoint, as the preview shows it."""
        dialect = DIALECTS[endpoint.dialect if endpoint else McpApps.name]
        version = Version(spec=self.draft) if self.draft else self.version
        return dialect.page(view_of(self.tool, version, dialect, endpoint))

    def additions(self) -> list[Section]:
        """What the version does that the approved one does not."""
        return additions_in(explanation_of(self.tool, self.version))

    def follow(self, job: Job) -> None:
        """Makes the page show this job's outcome, even if the user's request joined someone else's job."""
        self.visit.request.session[FOLLOWED_JOB] = job.pk

    def redirect(self) -> HttpResponse:
        return redirect(self.url)

    def render(self, status: int = 200, **forms: Any) -> HttpResponse:
        context = self.current()
        model = model_of(self.visit.team)
        spec = as_text(spec_of(self.version)).rstrip()
        context |= {
            "history": list(history_of(self.tool).defer("spec")[:RECENT_VERSIONS]),
            "model": model.name if model else "",
            "spec": spec,
            "host_profiles": {name: profile.for_preview() for name, profile in HOST_PROFILES.items()},
            "refine_form": RefineForm(),
            "edit_form": EditForm(initial={"spec": spec, "seen_latest_id": self.tool.latest_id}),
        }
        return self.visit.render("tool.html", context | forms, status)

    def current(self) -> dict[str, Any]:
        """The current state of the tool and the version, as template context."""
        # Jobs are read first, so that the result of a finished job is in what is read next.
        context, team = self._jobs(), self.visit.team
        self.tool.refresh_from_db(from_queryset=tools_of(team))
        version = self.version and history_of(self.tool).get(pk=self.version.pk)
        context |= {
            "bench": self,
            "tool": self.tool,
            "version": version,
            "is_live": version == servable(self.tool.latest, team),
            "samples": self.tool.samples.defer("arguments", "result"),
        }
        if self.endpoints:  # The team's other endpoints say nothing of this tool.
            context["serves_latest"] = all(each.policy == Endpoint.Policy.LATEST for each in self.endpoints)
        if version:
            packs = approved_packs(team) if pack_components_in(version.spec) else NO_PACKS
            context |= {
                "objection": why_not_servable(version, team),
                "obstacle": obstacle_to_approval(version, self.visit.user, team),
                "after_withdrawal": served_after_withdrawal(self.tool, version),
                "needs_approval": needs_approval(version),
                "has_custom_code": has_custom_code(version.spec),
                "widget": version.spec["root"] if is_widget(version.spec) else None,
                "unfit_components": unusable_components(packs, version.spec),
                "check_groups": grouped(version.report),
                "screenshots": version.screenshots.values_list("name", flat=True),
                "reviews": list(version.reviews.select_related("reviewer").order_by("pk")),
            }
        return context

    def _jobs(self) -> dict[str, Any]:
        generations = generations_of(self.tool)
        own = Q(requested_by=self.visit.user, is_automatic=False) | Q(pk=self.visit.request.session.get(FOLLOWED_JOB))
        job = generations.filter(own).last()
        return {
            "job": job,
            "job_verdict": job and job.version and why_turned_down(job.version, self.visit.team),
            "other_jobs": [other for other in generations.filter(status__in=Job.OPEN) if other != job],
            "is_checking": self.version and open_checks(self.tool).filter(payload__version_id=self.version.pk).exists(),
        }


def open_workbench(request: SignedInRequest, team: str, tool: UUID, least: Role = Role.VIEWER) -> Workbench:
    visit = visit_team(request, team, least)
    found = get_object_or_404(tools_of(visit.team), uid=tool)
    if (wanted := request.GET.get("version")) is not None:
        return Workbench(visit, found, version_named(found, wanted))
    return Workbench(visit, found, code_awaiting_approval(found) or found.latest)


def name_of(version: Version | None) -> str:
    return str(version.number) if version else STANDARD


def version_named(tool: Tool, name: str) -> Version | None:
    if name == STANDARD:
        return None
    if not (name.isdecimal() and len(name) < 10):
        raise Http404
    version: Version = get_object_or_404(tool.versions, number=int(name))
    return version
