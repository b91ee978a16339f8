"""The review page, which compares a version with another (by default the live one), and its decisions."""

from collections.abc import Callable
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST, require_safe

from genui.comparison import describe_changes
from genui.spec import tools_named
from genui.spec.text import with_code_in_lines
from studio.actions import reviews
from studio.actions.errors import RefusedError
from studio.models import Role, Standing, Version
from studio.queries.endpoints import live_version
from studio.queries.explanations import explanation_of
from studio.queries.reviews import requests_answered_by, waiting_in
from studio.queries.tools import spec_of
from studio.queries.versions import newer_version_of, servable
from studio.web.diffs import diff_of
from studio.web.forms.versions import DecisionForm
from studio.web.pages import SignedInRequest
from studio.web.workbench import Workbench, name_of, open_workbench, version_named


@require_safe
def compare(request: SignedInRequest, team: str, tool: UUID) -> HttpResponse:
    return _page(open_workbench(request, team, tool))


@require_POST
def approve(request: SignedInRequest, team: str, tool: UUID) -> HttpResponse:
    def act(version: Version, seen_state: str, **seen: Any) -> None:
        reviews.approve(request.user, version, seen_state=seen_state or Standing.State.OPEN, **seen)

    return _decide(open_workbench(request, team, tool, Role.REVIEWER), act, "Version {} is approved.")


@require_POST
def restore(request: SignedInRequest, team: str, tool: UUID) -> HttpResponse:
    def act(version: Version, seen_state: str, **seen: Any) -> None:
        reviews.restore(request.user, version, **seen)

    return _decide(open_workbench(request, team, tool, Role.REVIEWER), act, "Version {} is restored.")


@require_POST
def request_changes(request: SignedInRequest, team: str, tool: UUID) -> HttpResponse:
    return _turn_down(request, team, tool, reviews.request_changes, "Changes to version {} are requested.")


@require_POST
def reject(request: SignedInRequest, team: str, tool: UUID) -> HttpResponse:
    return _turn_down(request, team, tool, reviews.reject, "Version {} is rejected.")


@require_POST
def withdraw(request: SignedInRequest, team: str, tool: UUID) -> HttpResponse:
    return _turn_down(request, team, tool, reviews.withdraw, "Version {} is withdrawn, and no endpoint serves it.")


@require_POST
def comment(request: SignedInRequest, team: str, tool: UUID) -> HttpResponse:
    def act(version: Version, comment: str, **_: Any) -> None:
        reviews.add_comment(request.user, version, comment)

    return _decide(open_workbench(request, team, tool, Role.EDITOR), act, "Commented on version {}.")


def _turn_down(
    request: SignedInRequest, team: str, tool: UUID, action: Callable[..., None], outcome: str
) -> HttpResponse:
    def act(version: Version, digest: str, comment: str, **_: Any) -> None:
        action(request.user, version, digest=digest, comment=comment)

    return _decide(open_workbench(request, team, tool, Role.REVIEWER), act, outcome)


def _decide(bench: Workbench, act: Callable[..., None], outcome: str) -> HttpResponse:
    """Carries out a decision, and returns to its page: the review page if a comment was posted, or the workbench."""
    request, version = bench.visit.request, bench.version
    form, is_review = DecisionForm(request.POST), "comment" in request.POST
    if not version or set(form.errors) - {"comment"}:
        raise BadRequest("A decision needs a version and its hash.")
    try:
        if form.errors:
            raise RefusedError(f"The comment was not saved. {form.errors['comment'][0]}")
        act(version, **form.cleaned_data)
    except RefusedError as refusal:
        messages.error(request, str(refusal))
        if is_review:
            request.session[_typed_key(version)] = request.POST["comment"][: 2 * reviews.MAX_COMMENT_LENGTH]
    else:
        messages.success(request, outcome.format(version.number))
    return redirect(version.review_url) if is_review else bench.redirect()


def _typed_key(version: Version) -> str:
    """Where the session keeps the comment of a refused decision, until the review page is shown again."""
    return f"comment-on-{version.pk}"


def _page(bench: Workbench) -> HttpResponse:
    context = bench.current()
    visit, tool, version = bench.visit, bench.tool, context["version"]
    # If policies differ, compare with an endpoint that serves approved versions.
    live = live_version(min(bench.endpoints or visit.team.endpoints.all(), key=lambda each: each.policy), tool)
    if (wanted := visit.request.GET.get("against")) is not None:
        against = version_named(tool, wanted)
    else:
        against = version.parent if version and version == live else live
    before, after = spec_of(against), spec_of(version)
    known = bench.named_tools()
    approved = tool.approved if tool.approved != version else None
    context |= {
        "against": against,
        "against_name": name_of(against),
        "is_against_servable": servable(against, visit.team) == against,
        "live": live,
        "explanation": explanation_of(tool, version),
        "marked_against": version and approved,
        "changes": describe_changes(before, after),
        "diff": diff_of(with_code_in_lines(before), with_code_in_lines(after)),
        "callable": [(name, known.get(name), name not in tools_named(before)) for name in sorted(tools_named(after))],
        "next_waiting": waiting_in(visit.team).exclude(tool=tool).first(),
    }
    if version:
        seen = {"digest": version.digest, "seen_state": version.standing.state, "seen_approved_id": tool.approved_id}
        context |= {
            "newer": newer_version_of(version),
            "requests": requests_answered_by(version),
            "form": DecisionForm(initial=seen | {"comment": visit.request.session.pop(_typed_key(version), "")}),
        }
    return visit.render("review.html", context)
