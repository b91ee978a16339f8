"""Users' accounts at upstream servers."""

from django.db.models import QuerySet

from studio.models import Server, UpstreamAccount, User
from studio.queries.access import callable_teams_of

TEAM_ACCOUNT = "team"


def account_name(server: Server, user_id: int | None) -> str:
    return f"user-{user_id}" if server.is_personal else TEAM_ACCOUNT


def account_at(server: Server, user: User) -> UpstreamAccount | None:
    """The upstream account that this user's calls use."""
    return server.accounts.select_related("connected_by").filter(name=account_name(server, user.pk)).first()


def personal_servers_of(user: User) -> QuerySet[Server]:
    return Server.objects.filter(sign_in=Server.SignIn.USER, team__in=callable_teams_of(user)).select_related("team")
