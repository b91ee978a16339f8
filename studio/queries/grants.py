"""OAuth grants, which the pages call sign-ins.

A grant is a family of refresh tokens, of which only the newest works. Its id is the family's, so a refresh keeps it.
"""

from django.conf import settings
from django.db.models import Q, QuerySet
from oauth2_provider.models import RefreshToken

from studio.models import Endpoint, Team, User


def for_endpoint(endpoint: Endpoint) -> Q:
    """Matches the tokens and authorization codes whose resource is a URL of the endpoint."""
    return _for_path(f"/{endpoint.address}", is_wrapped=endpoint.address == settings.WRAPPED_ENDPOINT)


def for_team(team: Team) -> Q:
    """Matches the tokens and authorization codes whose resource is a URL of any of the team's endpoints."""
    return _for_path(f"/{team.slug}/[^/]+", is_wrapped=settings.WRAPPED_ENDPOINT.startswith(f"{team.slug}/"))


def live_grants() -> QuerySet[RefreshToken]:
    """The newest refresh token of each grant that has not ended."""
    grants: QuerySet[RefreshToken] = RefreshToken.objects.filter(revoked=None, access_token__isnull=False)
    return grants.select_related("application", "user").order_by("-pk")


def grants_of(user: User) -> QuerySet[RefreshToken]:
    return live_grants().filter(user=user)


def grants_for(endpoint: Endpoint) -> QuerySet[RefreshToken]:
    return live_grants().filter(for_endpoint(endpoint))


def _for_path(pattern: str, *, is_wrapped: bool) -> Q:
    after_mcp = f"({pattern})?" if is_wrapped else pattern  # The endpoint of `wrap` is also at /mcp.
    return Q(resource__0__regex=f"^[^/]*//[^/?#]*/mcp{after_mcp}/?([?#]|$)")
