from collections.abc import Collection

from django.db import transaction

from studio.actions.audit import audit
from studio.actions.connections import disconnect_accounts_of
from studio.actions.errors import RefusedError
from studio.actions.lapsed_access import end_lapsed_access
from studio.actions.naming import free_slug
from studio.messaging import events
from studio.models import Endpoint, Membership, Role, Team, User
from studio.queries.access import Actor, System, is_operator, require_operator, require_role, teams_admitting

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
def configure_team(
    actor: Actor, team: Team, *, name: str, requires_second_person: bool, caller_domains: list[str]
) -> None:
    """Saves the team's settings. The slug stays, since clients have it in their URLs."""
    require_role(actor, team, Role.OWNER)
    wanted = {"name": name, "requires_second_person": requires_second_person, "caller_domains": caller_domains}
    if changes := {field: value for field, value in wanted.items() if getattr(team, field) != value}:
        Team.objects.filter(pk=team.pk).update(**changes)
        audit(actor, team, "team.configure", team, **changes)
        events.endpoints_changed(team.pk)


@transaction.atomic
def set_role(actor: Actor, team: Team, user: User, role: Role) -> Membership:
    require_role(actor, team, Role.OWNER)
    if role < Role.OWNER:
        _require_another_owner(actor, team, user)
    membership, _ = Membership.objects.update_or_create(team=team, user=user, defaults={"role": role})
    audit(actor, team, "member.set_role", membership, role=role.label)
    end_lapsed_access(user, team)
    events.pages_changed(team.pk, events.MEMBERS_TOPIC)
    return membership


@transaction.atomic
def remove_member(actor: Actor, membership: Membership) -> None:
    """Removes a member, which needs an owner unless members remove themselves."""
    if membership.user != actor:
        require_role(actor, membership.team, Role.OWNER)
    _require_another_owner(actor, membership.team, membership.user)
    audit(actor, membership.team, "member.remove", membership)
    events.pages_changed(membership.team_id, events.MEMBERS_TOPIC)
    disconnect_accounts_of(membership.user, membership.team)
    membership.delete()
    membership.team.former_members.get_or_create(user=membership.user)
    end_lapsed_access(membership.user, membership.team)


@transaction.atomic
def admit_by_domain(user: User, verified_emails: Collection[str]) -> None:
    """Adds the user to the teams that allow their e-mail domain, unless they have been a member before."""
    for team in teams_admitting(verified_emails):
        if not (team.memberships.filter(user=user).exists() or team.former_members.filter(user=user).exists()):
            set_role(System("single sign-on"), team, user, Role.CALLER)


def _require_another_owner(actor: Actor, team: Team, leaving: User) -> None:
    """Refuses to leave a team without an owner, unless the actor is an operator, who can appoint a new one."""
    Team.objects.select_for_update(no_key=True).get(pk=team.pk)
    owners = team.memberships.filter(role=Role.OWNER, user__is_active=True)
    if not is_operator(actor) and list(owners.values_list("user_id", flat=True)) == [leaving.pk]:
        raise RefusedError(f"{leaving} is the only owner of {team}. Make someone else an owner first.")
