from django.db import transaction

from studio.actions.audit import audit
from studio.actions.naming import free_slug
from studio.models import Endpoint, Membership, Role, Team, User
from studio.queries.access import Actor, require_operator, require_role

DEFAULT_ENDPOINT = "default"


@transaction.atomic
def create_team(actor: Actor, name: str) -> Team:
    require_operator(actor, "create a team")
    team = Team.objects.create(
        name=name, slug=free_slug(name, set(Team.objects.values_list("slug", flat=True)), "team")
    )
    Endpoint.objects.create(team=team, slug=DEFAULT_ENDPOINT)
    audit(actor, team, "team.create", team)
    return team


@transaction.atomic
def set_role(actor: Actor, team: Team, user: User, role: Role) -> Membership:
    require_role(actor, team, Role.OWNER)
    membership, _ = Membership.objects.update_or_create(team=team, user=user, defaults={"role": role})
    audit(actor, team, "member.set_role", membership, role=role.label)
    return membership


@transaction.atomic
def remove_member(actor: Actor, membership: Membership) -> None:
    require_role(actor, membership.team, Role.OWNER)
    audit(actor, membership.team, "member.remove", membership)
    membership.delete()
