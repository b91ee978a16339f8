import time

from mcp.client.oauth import StoreKey

from studio.actions.connections import read_secret, swap_secret
from studio.gateway.database import in_thread
from studio.upstream.mcp_internals import is_locked

# The SDK reads the tokens for each request. A stale copy only makes a swap fail, which clears the copy.
CACHE_SECONDS = 5


class SecretStore:
    """Stores one server's OAuth secrets in the database, for the SDK's OAuth client."""

    def __init__(self, server_id: int) -> None:
        self._server_id = server_id
        self._read: dict[str, tuple[str, float]] = {}

    async def get(self, key: StoreKey, /) -> str | None:
        value, until = self._read.get(str(key), (None, 0))
        if time.monotonic() >= until:
            value = await in_thread(read_secret, self._server_id, str(key))
            if value is not None and not is_locked(value):  # A task that waits for the lock must see its release.
                self._read[str(key)] = value, time.monotonic() + CACHE_SECONDS
        return value

    async def compare_and_set(self, key: StoreKey, expected: str | None, value: str | None, ttl: int | None, /) -> bool:
        account = key.context.user_id if key.context else ""
        try:
            return await in_thread(swap_secret, self._server_id, str(key), account, expected, value, ttl)
        finally:
            self._read.pop(str(key), None)
