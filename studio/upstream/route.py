from collections.abc import Callable
from dataclasses import dataclass

import httpx2

from studio.upstream.target import DEFAULT_CONCURRENCY, Target

ANONYMOUS = "anonymous"
"""The owner for callers who cannot be told apart. They never share a connection on which the server may keep state."""

RouteKey = tuple[int, str, str, str]


@dataclass(slots=True)  # Each call makes one, and a frozen one takes several times as long to make.
class Route:
    """Which connection a request takes, and how to open it."""

    server_id: int
    target: Target
    account: str = ""
    """The account whose OAuth tokens the connection uses."""
    make_auth: Callable[[], httpx2.Auth] | None = None
    owner: str = ""
    """The user, token or session that the connection belongs to. Empty for the studio's own, which can be shared."""
    capabilities: str = ""
    """The questions that the session can answer, as JSON. A handshake declares them once for the whole connection."""
    session: str = ""
    """The key of the request's session. The connection stays open for as long as the session does."""
    is_stateful: bool = False
    concurrency: int = DEFAULT_CONCURRENCY
    on_limit: Callable[[], object] | None = None
    """Called, at most once a minute, when a caller must wait because the server has its limit of processes."""

    @property
    def key(self) -> RouteKey:
        return self.server_id, self.account, self.owner, self.capabilities
