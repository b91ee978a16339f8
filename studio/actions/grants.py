"""OAuth grants: the access to endpoints that users have given to clients."""

from datetime import timedelta

from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from oauth2_provider.models import Application, Grant, RefreshToken, clear_expired

from studio.actions.audit import audit
from studio.messaging import events
from studio.models import Endpoint, Role, Team, User
from studio.queries.access import Actor, callable_teams_of, require_role
from studio.queries.grants import for_endpoint, for_team, grants_for, live_grants

UNUSED_CLIENT_LIFETIME = timedelta(days=90)


def record_consent(user: User, endpoint: Endpoint, client: Application) -> None:
    audit(user, endpoint.team, "endpoint.consent", endpoint, client=client.name or client.client_id)


@transaction.atomic
def end_own_grant(grant: RefreshToken) -> None:
    RefreshToken.revoke_family(grant.token_family)
    announce_access_change(grant.user)


@transaction.atomic
def end_grant(actor: Actor, endpoint: Endpoint, grant: RefreshToken) -> None:
    """Ends a member's grant for the endpoint. `grant` may be any refresh token that it has had."""
    require_role(actor, endpoint.team, Role.OWNER)
    if grants_for(endpoint).filter(token_family=grant.token_family).exists():
        RefreshToken.revoke_family(grant.token_family)
        client = grant.application.name or grant.application.client_id
        audit(actor, endpoint.team, "endpoint.end_sign_in", endpoint, member=str(grant.user), client=client)
        events.endpoints_changed(endpoint.team_id)


def end_grants_for(endpoint: Endpoint) -> None:
    """Ends the endpoint's grants, which would otherwise work again once an endpoint of this name uses OAuth."""
    _end_all(for_endpoint(endpoint))


def end_grants_in(team: Team, user: User) -> None:
    """Ends the user's grants in the team, which would otherwise work again if the user rejoins."""
    _end_all(for_team(team) & Q(user=user))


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


def _end_all(which: Q) -> None:
    Grant.objects.filter(which).delete()  # The authorization codes, which a client could still trade for tokens.
    for family in live_grants().filter(which).values_list("token_family", flat=True):
        RefreshToken.revoke_family(family)
