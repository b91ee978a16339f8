"""Links by which people join a team, and get an account if they have none."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from studio.actions.audit import audit
from studio.actions.errors import RefusedError
from studio.messaging import events
from studio.models import Invitation, Membership, Role, Team, User
from studio.queries.access import require_role, role_in
from studio.secrets.tokens import new_token, token_digest

LIFETIME = timedelta(days=7)
NO_LONGER_VALID = "This invitation has been used, was revoked or has expired. Ask for a new one."


@transaction.atomic
def invite(owner: User, team: Team, invitee: str, role: Role) -> str:
    """The link's token, for the only time: just its hash is stored."""
    require_role(owner, team, Role.OWNER)
    token = new_token()
    invitation = team.invitations.create(
        invitee=invitee, role=role, digest=token_digest(token), created_by=owner, expires_at=timezone.now() + LIFETIME
    )
    audit(owner, team, "invitation.create", invitation, role=role.label)
    return token


@transaction.atomic
def revoke_invitation(owner: User, invitation: Invitation) -> None:
    require_role(owner, invitation.team, Role.OWNER)
    audit(owner, invitation.team, "invitation.revoke", invitation)
    invitation.delete()


def find_invitation(token: str) -> Invitation | None:
    """It holds only while its maker is an owner, who could otherwise keep a way back in."""
    found = Invitation.objects.filter(digest=token_digest(token), expires_at__gt=timezone.now()).first()
    return found if found and role_in(found.created_by, found.team) == Role.OWNER else None


@transaction.atomic
def accept_invitation(user: User, token: str) -> Membership:
    """It never lowers a member's role."""
    invitation = find_invitation(token)
    # Deleting is the claim: of two requests with the same link, only one deletes a row.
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
    return accept_invitation(User.objects.create_user(username, email, password), token)
