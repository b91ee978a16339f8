"""Confirmations that wait for a client's answer. The answer may be repeated, or reach any process, but counts once.

They live in Django's cache, a table that all processes share. A row marks a confirmation as pending, so a lost row
cannot cause a second call.
"""

import hashlib
import json
from collections.abc import Sequence
from datetime import timedelta

from django.core.cache import cache
from django.db import DatabaseError

from studio.gateway.database import in_thread
from studio.models import Endpoint

LIFETIME = timedelta(days=7)


class PendingConfirmation:
    """A confirmation, identified by its endpoint, its `kind` and the strings in `about`."""

    def __init__(self, endpoint: Endpoint, kind: str, about: Sequence[str]) -> None:
        self._key = f"{kind}:{endpoint.pk}:{hashlib.sha256(json.dumps(about).encode()).hexdigest()}"

    async def store(self) -> None:
        """Marks the confirmation as pending. Raises DatabaseError."""
        await in_thread(self._write)

    async def claim(self) -> bool:
        """Takes the confirmation, and returns whether it was pending. Only one of several callers gets True."""
        return await in_thread(self._delete)

    def _write(self) -> None:
        cache.set(self._key, True, LIFETIME.total_seconds())
        if not cache.has_key(self._key):  # Django's database cache does not report a failed write.
            raise DatabaseError("An open question could not be stored.")

    def _delete(self) -> bool:
        return cache.has_key(self._key) and cache.delete(self._key)
