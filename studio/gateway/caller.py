from dataclasses import dataclass
from datetime import datetime
from uuid import UUID

from studio.models import Tool, User
from studio.queries.access import Actor

SCOPE_KEY = "genui.caller"
"""The key of the admitted caller in a request's ASGI scope."""


@dataclass(frozen=True)
class Caller:
    """Who sent a request to an endpoint, and what they may do there."""

    key: str
    """Identifies the caller, and stays the same when an OAuth token is refreshed."""
    label: str
    user_id: int | None = None
    """The person who signed in. An access token has none, because anyone may hold it."""
    editor: Actor | None = None
    """The actor in whose name the caller may change views, if any. Each action checks the actor's role again."""
    is_read_only: bool = False
    expires_at: datetime | None = None
    is_anonymous: bool = False
    """An anonymous caller's key is an IP address, which others may share and which may change."""
    may_use_agent: bool = False
    member: User | None = None
    """The team member, if the request comes from the studio's own page with a session cookie."""
    grant_id: UUID | None = None
    """The OAuth sign-in, if any. It outlasts each of its tokens."""

    @property
    def session_owner(self) -> str:
        return "anyone" if self.is_anonymous else self.key

    def may_call(self, tool: Tool) -> bool:
        return not self.is_read_only or tool.is_read_only
