"""Ends for good what depended on a person's place in a team, so that it stays ended if they get that place back."""

from studio.actions.endpoints import revoke_token
from studio.actions.grants import end_grants_in
from studio.actions.invitations import revoke_invitation
from studio.messaging import events
from studio.models import AccessToken, Role, Team, User
from studio.queries.access import System, role_in

_ACTOR = System("loss of access")


def end_lapsed_access(user: User, team: Team) -> None:
    """Call this in the transaction that changes the user's role, membership or account, after the change."""
    role = role_in(user, team)
    if role != Role.OWNER:
        for invitation in team.invitations.filter(created_by=user):
            revoke_invitation(_ACTOR, invitation)
    if role is None:
        for token in AccessToken.objects.filter(endpoint__team=team, created_by=user, revoked_at=None):
            revoke_token(_ACTOR, token)
        end_grants_in(team, user)
    events.endpoints_changed(team.pk)
