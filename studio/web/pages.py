"""What the views of a team's pages share."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, TypeVar

from django.contrib import messages
from django.core.paginator import Page, Paginator
from django.db.models import Model, QuerySet
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, render

from studio.actions.errors import RefusedError
from studio.models import Endpoint, Role, Team, User
from studio.public_urls import origin_for
from studio.queries.acceptance import count_waiting_servers
from studio.queries.access import require_role, role_in, teams_of
from studio.queries.packs import waiting_packs
from studio.queries.reviews import waiting_in
from studio.web.sandbox import sandbox_url

INVALID = 422
PAGE_SIZE = 50

Row = TypeVar("Row", bound=Model)


class SignedInRequest(HttpRequest):
    """A request with a signed-in user, which LoginRequiredMiddleware guarantees."""

    user: User


@dataclass(frozen=True)
class Visit:
    """A request for one of a team's pages, with the team and the user's role in it."""

    request: SignedInRequest
    team: Team
    role: Role

    @property
    def user(self) -> User:
        return self.request.user

    def page_of(self, rows: QuerySet[Row]) -> Page[Row]:
        return Paginator(rows, PAGE_SIZE).get_page(self.request.GET.get("page"))

    def render(self, template: str, context: dict[str, Any], status: int = 200) -> HttpResponse:
        endpoints = self.team.endpoints.all()
        waiting = waiting_in(self.team).count() + waiting_packs(self.team).count() + count_waiting_servers(self.team)
        shared = {
            "team": self.team,
            "teams": teams_of(self.user),
            "endpoints": endpoints,
            "sandbox_url": sandbox_url(),
            "waiting_count": waiting,
            "serves_latest": all(endpoint.policy == Endpoint.Policy.LATEST for endpoint in endpoints),
            "can": {
                "edit": self.role >= Role.EDITOR,
                "review": self.role >= Role.REVIEWER,
                "own": self.role >= Role.OWNER,
            },
        }
        response = render(self.request, f"studio/{template}", shared | context, status=status)
        if self.request.method == "POST":
            # A form's action URL must not enter the browser's history.
            response["HX-Push-Url"] = "false"
        return response


def visit_team(request: SignedInRequest, slug: str, least: Role = Role.VIEWER) -> Visit:
    """Checks the user's role in the team. A team that the user cannot see gives 404. Actions check roles too."""
    team = get_object_or_404(teams_of(request.user), slug=slug)
    if least > Role.VIEWER:
        require_role(request.user, team, least)
    return Visit(request, team, role_in(request.user, team) or Role.CALLER)


def origin_of(request: HttpRequest) -> str:
    return origin_for(request.get_host())


def status_of(form: BaseForm) -> int:
    """The HTTP status of a page that shows the form: 422 if the form has errors."""
    return INVALID if form.errors else 200


def json_refusal(message: str, status: int = INVALID) -> HttpResponse:
    """An error response in the shape that `requests.js` expects."""
    return JsonResponse({"error": message}, status=status)


@contextmanager
def reporting(request: HttpRequest, success: str = "") -> Iterator[None]:
    """Shows the action's success or refusal as a message on the next page."""
    try:
        yield
    except RefusedError as refusal:
        messages.error(request, str(refusal))
    else:
        if success:
            messages.success(request, success)
