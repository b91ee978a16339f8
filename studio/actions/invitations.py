"""Invitation links, with which people join a team and create an account if they have none."""

from datetime import timedelta

from django.db import IntegrityError, transaction
from django.utils import timezone

from studio.actions.audit import audit
from studio.actions.errors import RefusedError
from studio.messaging import events
from studio.models import Invitation, Membership, Role, Team, User
from studio.queries.access import Actor, require_role, role_in
from studio.secrets.tokens import new_token, token_digest

LIFETIME = timedelta(days=7)
NO_LONGER_VALID = "This invitation has been used, was revoked or has expired. Ask for a new one."


class UsernameTakenError(Exception):
    """Another request took the username after the form was validated."""


@transaction.atomic
def invite(owner: User, team: Team, invitee: str, role: Role) -> str:
    """Creates an invitation and returns its token. Only the hash is stored, so the token cannot be shown again."""
    require_role(owner, team, Role.OWNER)
    token = new_token()
    invitation = team.invitations.create(
        invitee=invitee, role=role, digest=token_digest(token), created_by=owner, expires_at=timezone.now() + LIFETIME
    )
    audit(owner, team, "invitation.create", invitation, role=role.label)
    return token


@transaction.atomic
def revoke_invitation(actor: Actor, invitation: Invitation) -> None:
    require_role(actor, invitation.team, Role.OWNER)
    audit(actor, invitation.team, "invitation.revoke", invitation)
    invitation.delete()


def find_invitation(token: str) -> Invitation | None:
    """Finds a valid invitation. Its creator must still be an owner, or a former owner could use it to rejoin."""
    found = Invitation.objects.filter(digest=token_digest(token), expires_at__gt=timezone.now()).first()
    return found if found and role_in(found.created_by, found.team) == Role.OWNER else None


@transaction.atomic
def accept_invitation(user: User, token: str) -> Membership:
    """Adds the user to the team and uses up the invitation. An existing member's role is never lowered."""
    invitation = find_invitation(token)
    # Deleting the row claims the link: of two concurrent requests, only one deletes it.
    if not (invitation and Invitation.objects.filter(pk=invitation.pk).delete()[0]):
        raise RefusedError(NO_LONGER_VALID)
    membership, _ = invitation.team.memberships.get_or_create(user=user, defaults={"role": invitation.role})
    membership.role = max(membership.role, invitation.role)
    membership.save()
    audit(user, invitation.team, "invitation.accept", invitation, role=Role(membership.role).label)
    events.pages_changed(invitation.team_id, events.MEMBERS_TOPIC)
    return membership


@transaction.atomic
def join_with_new_account(token: str, username: str, email: str, password: str) -> Membership:
    try:
        user = User.objects.create_user(username, email, password)
    except IntegrityError:
        raise UsernameTakenError from None
    return accept_invitation(user, token)
