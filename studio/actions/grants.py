"""OAuth grants: the access to endpoints that users have given to clients."""

from collections.abc import Iterable
from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from oauth2_provider.models import AccessToken as OAuthToken
from oauth2_provider.models import Application, RefreshToken, clear_expired

from studio.actions.audit import audit
from studio.messaging import events
from studio.models import Endpoint, Team, User
from studio.queries.access import callable_teams_of

UNUSED_CLIENT_LIFETIME = timedelta(days=90)


def record_consent(user: User, endpoint: Endpoint, client: Application) -> None:
    audit(user, endpoint.team, "endpoint.consent", endpoint, client=client.name or client.client_id)


@transaction.atomic
def end_grant(user: User, token: OAuthToken) -> None:
    _end([token])
    announce_access_change(user)


def end_grants_for(endpoint: Endpoint) -> None:
    """Revokes the endpoint's grants, which would otherwise work for a later endpoint of the same name."""
    _end(_tokens_for(f"/mcp/{endpoint.address}"))


def end_grants_in(team: Team, user: User) -> None:
    """Revokes the user's grants in the team, which would otherwise work again if the user rejoins."""
    _end(_tokens_for(f"/mcp/{team.slug}").filter(user=user))


def announce_access_change(user: User) -> None:
    """Makes every process validate this user's tokens again."""
    for team in callable_teams_of(user):
        events.endpoints_changed(team.pk)


def delete_expired_grants() -> None:
    """Deletes expired tokens, and also unused clients, since anyone may register a client."""
    clear_expired()
    unused = Application.objects.filter(
        refreshtoken=None, grant=None, created__lt=timezone.now() - UNUSED_CLIENT_LIFETIME
    )
    unused.filter(user=None).delete()


def _tokens_for(path: str) -> QuerySet[OAuthToken]:
    tokens: QuerySet[OAuthToken] = OAuthToken.objects.filter(resource__0__regex=rf"{path}([/?]|$)")
    return tokens


def _end(tokens: Iterable[OAuthToken]) -> None:
    ids = [token.pk for token in tokens]
    RefreshToken.objects.filter(access_token__in=ids).delete()
    OAuthToken.objects.filter(pk__in=ids).delete()
