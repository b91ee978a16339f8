"""Creates the first operator. There is no default password: the studio prints a one-time link instead."""

from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from studio.actions.audit import audit
from studio.actions.errors import RefusedError
from studio.actions.naming import free_slug
from studio.actions.teams import create_team, set_role
from studio.models import Role, SetupLink, Team, User
from studio.queries.access import has_operator
from studio.secrets.tokens import new_token, token_digest

LINK_LIFETIME = timedelta(hours=24)


@transaction.atomic
def issue_setup_token() -> str | None:
    """A token that replaces any earlier one, or None once there is an operator."""
    SetupLink.objects.all().delete()
    if has_operator():
        return None
    token = new_token()
    SetupLink.objects.create(digest=token_digest(token), expires_at=timezone.now() + LINK_LIFETIME)
    return token


def is_setup_token(token: str) -> bool:
    return _links(token).exists() and not has_operator()


@transaction.atomic
def create_first_operator(token: str, username: str, password: str, team_name: str, email: str = "") -> User:
    # Deleting the row claims the link: of two concurrent requests, only one deletes it.
    if not _links(token).delete()[0] or has_operator():
        raise RefusedError("This link has been used or has expired.")
    operator = User.objects.create_superuser(username, email, password)
    if team := Team.objects.filter(memberships=None).first():
        _take_over(operator, team, team_name)
    else:
        team = create_team(operator, team_name)
    set_role(operator, team, operator, Role.OWNER)
    return operator


def _take_over(operator: User, team: Team, name: str) -> None:
    """Renames the team that `--demo` or `wrap` created. Under `wrap`, the slug stays, since clients use its URL."""
    team.name = name
    if not settings.WRAPPED_ENDPOINT:
        team.slug = free_slug(name, set(Team.objects.exclude(pk=team.pk).values_list("slug", flat=True)), "team")
    team.save()
    audit(operator, team, "team.rename", team)


def _links(token: str) -> QuerySet[SetupLink]:
    return SetupLink.objects.filter(digest=token_digest(token), expires_at__gt=timezone.now())
