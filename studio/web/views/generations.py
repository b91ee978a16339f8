"""Requests generations: for one tool from its page, or for many tools at once."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_http_methods, require_POST

from studio.actions import generations
from studio.actions.errors import RefusedError
from studio.actions.plans import Planner
from studio.models import Role, Server, Tool
from studio.queries.authoring import Assignment, first_generation_of, refinement_of, retry_of
from studio.queries.jobs import generations_of
from studio.queries.llm import limits_of, tokens_used
from studio.queries.tools import listed_tools_of, without_model_version
from studio.web.forms.versions import RefineForm
from studio.web.pages import INVALID, SignedInRequest, Visit, reporting, visit_team
from studio.web.views.tool_lists import back_to_list, selected_tools
from studio.web.workbench import Workbench, open_workbench


@require_POST
def refine(request: SignedInRequest, team: str, tool: UUID) -> HttpResponse:
    bench, form = open_workbench(request, team, tool), RefineForm(request.POST)
    if form.is_valid():
        try:
            return _ask(bench, refinement_of(bench.version, form.cleaned_data["instruction"]))
        except RefusedError as refusal:
            form.add_error(None, str(refusal))
    return bench.render(INVALID, refine_form=form)


@require_POST
def generate(request: SignedInRequest, team: str, tool: UUID) -> HttpResponse:
    bench, is_retry = open_workbench(request, team, tool), "again" in request.POST
    try:
        assignment = retry_of(bench.tool, bench.version) if is_retry else first_generation_of(bench.tool)
        return _ask(bench, assignment, fresh=is_retry)
    except RefusedError as refusal:
        messages.error(request, str(refusal))
        return bench.redirect()


def _ask(bench: Workbench, assignment: Assignment, *, fresh: bool = False) -> HttpResponse:
    bench.follow(generations.request_generation(bench.visit.user, bench.tool, assignment, fresh=fresh))
    return bench.redirect()


@require_POST
def cancel(request: SignedInRequest, team: str, tool: UUID, job: int) -> HttpResponse:
    bench = open_workbench(request, team, tool)
    generations.cancel_generation(request.user, get_object_or_404(generations_of(bench.tool), pk=job))
    return bench.redirect()


@dataclass(frozen=True)
class Choice:
    """Some tools, and what generating them would take."""

    name: str
    label: str
    tools: int
    cached: int
    tokens: int


@require_http_methods(["GET", "POST"])
def bulk(request: SignedInRequest, team: str, server: str) -> HttpResponse:
    visit = visit_team(request, team, Role.EDITOR)
    found = get_object_or_404(visit.team.servers, slug=server)
    return _in_bulk(visit, listed_tools_of(visit.team).filter(server=found), found) or redirect(found)


@require_POST
def for_selection(request: SignedInRequest, team: str) -> HttpResponse:
    visit = visit_team(request, team, Role.EDITOR)
    return _in_bulk(visit, selected_tools(visit).filter(removed_at=None), None) or back_to_list(visit)


def _in_bulk(visit: Visit, tools: QuerySet[Tool], server: Server | None) -> HttpResponse | None:
    """Returns the estimate page. Once the user has chosen the tools, queues them and returns None."""
    every = tools.prefetch_related("samples")
    new, which = without_model_version(every), visit.request.POST.get("which")
    with reporting(visit.request):
        if every and which is None:
            return visit.render("generate.html", _estimate(visit, list(every), list(new)) | {"server": server})
        for each, its_tools in groupby(every if which == "all" else new, lambda tool: tool.server):
            generations.request_in_bulk(visit.user, each, list(its_tools))
    return None


def _estimate(visit: Visit, every: Sequence[Tool], new: Sequence[Tool]) -> dict[str, Any]:
    planner = Planner(visit.team)
    tokens = {tool: planner.estimate(planner.plan(tool, first_generation_of(tool))) for tool in every}

    def choice(name: str, label: str, tools: Sequence[Tool]) -> Choice:
        costs = [tokens[tool] for tool in tools]
        return Choice(name, label, tools=len(tools), cached=costs.count(0), tokens=sum(costs))

    choices = [choice("new", "Tools that no model has written a view for", new)] if 0 < len(new) < len(every) else []
    limits = limits_of(visit.team)
    budget = limits.monthly_tokens
    return {
        "tools": every,
        "choices": [*choices, choice("all", "All tools", every)],
        "unknown": sum(not (tool.samples.all() or tool.definition.get("outputSchema")) for tool in every),
        "concurrency": limits.concurrency,
        "tokens_left": None if budget is None else max(budget - tokens_used(visit.team), 0),
    }


@require_POST
def cancel_bulk(request: SignedInRequest, team: str, server: str) -> HttpResponse:
    found = get_object_or_404(visit_team(request, team).team.servers, slug=server)
    generations.cancel_bulk(request.user, found)
    return redirect(found)
