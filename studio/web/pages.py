"""What the views of a team's pages share."""

from dataclasses import dataclass
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from studio.models import Endpoint, Role, Team, User
from studio.queries.access import role_in, teams_of

INVALID = 422


class SignedInRequest(HttpRequest):
    """LoginRequiredMiddleware lets no other kind through."""

    user: User


@dataclass(frozen=True)
class Visit:
    """A signed-in person on the pages of a team that they may see."""

    request: SignedInRequest
    team: Team
    role: Role

    @property
    def user(self) -> User:
        return self.request.user

    def render(self, template: str, context: dict[str, Any], status: int = 200) -> HttpResponse:
        endpoints = self.team.endpoints.all()
        shared = {
            "team": self.team,
            "teams": teams_of(self.user),
            "endpoints": endpoints,
            "serves_latest": any(endpoint.policy == Endpoint.Policy.LATEST for endpoint in endpoints),
            "can": {
                "edit": self.role >= Role.EDITOR,
                "review": self.role >= Role.REVIEWER,
                "own": self.role >= Role.OWNER,
            },
        }
        response = render(self.request, f"studio/{template}", shared | context, status=status)
        if self.request.method == "POST":
            # The address of a form's action is no page to come back to.
            response["HX-Push-Url"] = "false"
        return response


def visit_team(request: SignedInRequest, slug: str) -> Visit:
    """Another team's pages do not exist, as far as the visitor can tell."""
    team = get_object_or_404(teams_of(request.user), slug=slug)
    return Visit(request, team, role_in(request.user, team) or Role.CALLER)
