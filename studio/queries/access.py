"""Actors, roles and permission checks."""

from collections.abc import Collection
from dataclasses import dataclass

from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet

from studio.models import Membership, Role, Team, User


@dataclass(frozen=True)
class System:
    """The studio acting by itself, or a command that someone with access to its machine ran."""

    name: str

    def __str__(self) -> str:
        return self.name


Actor = User | System


def person(actor: Actor) -> User | None:
    return None if isinstance(actor, System) else actor


def is_operator(actor: Actor) -> bool:
    return isinstance(actor, System) or (actor.is_active and actor.is_superuser)


def role_in(actor: Actor, team: Team) -> Role | None:
    """The actor's role in the team, or None. An operator counts as an owner of every team."""
    if isinstance(actor, System) or is_operator(actor):
        return Role.OWNER
    membership = Membership.objects.filter(team=team, user=actor, user__is_active=True).first()
    return Role(membership.role) if membership else None


def require_role(actor: Actor, team: Team, least: Role) -> None:
    role = role_in(actor, team)
    if role is None or role < least:
        raise PermissionDenied(f"This needs the {least.label.lower()} role in {team}.")


def require_operator(actor: Actor, action: str) -> None:
    if not is_operator(actor):
        raise PermissionDenied(f"Only an operator may {action}.")


def teams_of(user: User) -> QuerySet[Team]:
    """The teams whose pages the user may see."""
    if is_operator(user):
        return Team.objects.all()
    return Team.objects.filter(memberships__user=user, memberships__role__gte=Role.VIEWER)


def callable_teams_of(user: User) -> QuerySet[Team]:
    """The teams whose endpoints the user may call."""
    return Team.objects.all() if user.is_superuser else Team.objects.filter(memberships__user=user)


def teams_admitting(verified_emails: Collection[str]) -> list[Team]:
    """The teams that allow the domain of one of the addresses. Subdomains do not match."""
    domains = {email.rpartition("@")[2].lower() for email in verified_emails if "@" in email}
    return [team for team in Team.objects.all() if domains.intersection(team.caller_domains)]


def has_operator() -> bool:
    return User.objects.filter(is_superuser=True).exists()
