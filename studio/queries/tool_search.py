from django.db.models import Q, QuerySet, TextChoices

from studio.models import Team, Tool
from studio.queries.acceptance import waiting_tools_in
from studio.queries.attention import unfit_tools_of
from studio.queries.reviews import waiting_in
from studio.queries.tools import tools_of

MAX_WORDS = 8


class ToolState(TextChoices):
    WAITING = "waiting", "Waiting for review"
    APPROVED = "approved", "With an approved view"
    STANDARD = "standard", "With only the standard view"
    UNFIT = "unfit", "With a view that no longer fits"
    CHANGED = "changed", "Changed upstream"
    REMOVED = "removed", "Removed upstream"


def search_tools(team: Team, *, q: str = "", server: str = "", state: str = "") -> QuerySet[Tool]:
    """Searches tools. Each word of `q` must occur in the server's name or among the words of the tool's definition."""
    tools = tools_of(team).filter(_in_state(team, state))
    for word in q.split()[:MAX_WORDS]:
        tools = tools.filter(Q(search_text__contains=word.casefold()) | Q(server__name__icontains=word))
    return tools.filter(server__slug=server) if server else tools


def _in_state(team: Team, state: str) -> Q:
    listed = Q(removed_at=None)
    match state:
        case ToolState.WAITING:
            return Q(pk__in=waiting_in(team).values("tool")) | Q(pk__in=waiting_tools_in(team).values("pk"))
        case ToolState.APPROVED:
            return listed & ~Q(approved=None)
        case ToolState.STANDARD:
            return listed & Q(approved=None, latest=None)
        case ToolState.UNFIT:
            return Q(pk__in=unfit_tools_of(team).values("pk"))
        case ToolState.CHANGED:
            return ~Q(changed_at=None)
        case ToolState.REMOVED:
            return ~listed
    return listed
