"""The interrupts that wait for clients which keep their own conversations, so that each is answered only once."""

import hashlib
import json
from collections.abc import Iterable
from datetime import timedelta

from django.core.cache import cache

from studio.actions.errors import RefusedError
from studio.models import Endpoint

LIFETIME = timedelta(days=7)


def hold_open(endpoint: Endpoint, ids: Iterable[str]) -> None:
    """The cache is a table that all processes share. It notes what is open, so losing a row can repeat no call."""
    cache.set(_key(endpoint, ids), True, LIFETIME.total_seconds())


def claim(endpoint: Endpoint, ids: Iterable[str]) -> None:
    """Of several answers to the same interrupts, only the one that deletes their row goes on. Raises RefusedError."""
    key = _key(endpoint, ids)
    if not (cache.has_key(key) and cache.delete(key)):
        raise RefusedError(
            "This is not what is waiting for approval. "
            f"Answer all of a run's interrupts together, once, and within {LIFETIME.days} days."
        )


def _key(endpoint: Endpoint, ids: Iterable[str]) -> str:
    return f"interrupts:{endpoint.pk}:{hashlib.sha256(json.dumps(sorted(ids)).encode()).hexdigest()}"
