"""Questions that wait for a client's yes, which may be given again and reach any web process, but counts only once.

The cache is a table that all processes share. It notes what is open, so losing a row can repeat no call.
"""

import hashlib
import json
from collections.abc import Sequence
from datetime import timedelta

from channels.db import database_sync_to_async
from django.core.cache import cache
from django.db import DatabaseError

from studio.models import Endpoint

LIFETIME = timedelta(days=7)


class PendingConfirmation:
    """`about` tells it from every other question of its kind on the endpoint."""

    def __init__(self, endpoint: Endpoint, kind: str, about: Sequence[str]) -> None:
        self._key = f"{kind}:{endpoint.pk}:{hashlib.sha256(json.dumps(about).encode()).hexdigest()}"

    async def store(self) -> None:
        """Raises DatabaseError."""
        await database_sync_to_async(self._write, thread_sensitive=False)()

    async def claim(self) -> bool:
        """Of several answers, only the one that deletes the row gets True."""
        return await database_sync_to_async(self._delete, thread_sensitive=False)()

    def _write(self) -> None:
        cache.set(self._key, True, LIFETIME.total_seconds())
        if not cache.has_key(self._key):  # Django keeps quiet about a write that failed.
            raise DatabaseError("An open question could not be stored.")

    def _delete(self) -> bool:
        return cache.has_key(self._key) and cache.delete(self._key)
