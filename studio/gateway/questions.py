"""Questions that wait for a client's yes, which may be given again and reach any web process, but counts only once.

The cache is a table that all processes share. It notes what is open, so losing a row can repeat no call.
"""

import hashlib
import json
from collections.abc import Iterable
from datetime import timedelta

from channels.db import database_sync_to_async
from django.core.cache import cache

from studio.models import Endpoint

LIFETIME = timedelta(days=7)


async def hold_open(endpoint: Endpoint, ids: Iterable[str]) -> None:
    note = database_sync_to_async(cache.set, thread_sensitive=False)
    await note(_key(endpoint, ids), True, LIFETIME.total_seconds())


async def claim(endpoint: Endpoint, ids: Iterable[str]) -> bool:
    """Of several answers to the same questions, only the one that deletes their row gets True."""
    key = _key(endpoint, ids)
    take = database_sync_to_async(lambda: cache.has_key(key) and cache.delete(key), thread_sensitive=False)
    return bool(await take())


def _key(endpoint: Endpoint, ids: Iterable[str]) -> str:
    return f"questions:{endpoint.pk}:{hashlib.sha256(json.dumps(sorted(ids)).encode()).hexdigest()}"
