from collections.abc import Callable
from typing import ParamSpec, TypeVar

from channels.db import database_sync_to_async

P = ParamSpec("P")
T = TypeVar("T")


async def in_thread(work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """Runs database work in the thread pool. Django's one shared thread loads snapshots, and must not be blocked."""
    return await database_sync_to_async(work, thread_sensitive=False)(*args, **kwargs)
