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
    """Whose OAuth tokens it carries."""
    make_auth: Callable[[], httpx2.Auth] | None = None
    owner: str = ""
    """The one session or caller that it is kept for. Empty is shared."""
    owner_session: DownstreamClient | None = None
    """The tenant, if it can be asked and told at any time."""
    has_state: bool = False
    """Whether its tenant would lose something if it closed."""
    concurrency: int = DEFAULT_CONCURRENCY

    @property
    def key(self) -> tuple[int, str, str]:
        return self.server_id, self.account, self.owner
