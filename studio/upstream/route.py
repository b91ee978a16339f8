from collections.abc import Callable
from dataclasses import dataclass

import httpx2

from studio.upstream.downstream import DownstreamClient
from studio.upstream.target import DEFAULT_CONCURRENCY, Target


@dataclass(frozen=True)
class Route:
    """Which connection a request takes, and how to open it."""

    server_id: int
    target: Target
    account: str = ""
    """The account whose OAuth tokens the connection uses."""
    make_auth: Callable[[], httpx2.Auth] | None = None
    owner: str = ""
    """The key of the session or caller that the connection is dedicated to. Empty for a shared connection."""
    owner_session: DownstreamClient | None = None
    """The owner's session, if it accepts questions and notifications at any time."""
    has_state: bool = False
    """Whether the owner would lose state on the server if the connection closed."""
    concurrency: int = DEFAULT_CONCURRENCY

    @property
    def key(self) -> tuple[int, str, str]:
        return self.server_id, self.account, self.owner
