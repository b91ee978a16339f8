"""The accent colour of a team's views."""

from django.db import transaction

from genui.accent import AccentError, parse_accent
from studio.actions.audit import apply_changes, audit
from studio.actions.errors import RefusedError
from studio.messaging import events
from studio.models import Role, Team
from studio.queries.access import Actor, require_role


def checked_accent(text: str) -> str:
    """The colour as it is stored. Raises RefusedError."""
    try:
        return parse_accent(text)
    except AccentError as error:
        raise RefusedError(str(error)) from None


@transaction.atomic
def set_team_accent(actor: Actor, team: Team, accent: str) -> None:
    """Sets the colour for the endpoints that have none of their own. An empty text removes the colour."""
    require_role(actor, team, Role.OWNER)
    team.refresh_from_db(fields=["accent"])
    if changes := apply_changes(team, {"accent": checked_accent(accent)}):
        audit(actor, team, "team.configure", team, **changes)
        events.endpoints_changed(team.pk)
