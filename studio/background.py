"""Asyncio tasks that outlive the request that started them."""

import asyncio
import contextvars
from collections.abc import Coroutine
from typing import Any

_running: set[asyncio.Task[None]] = set()


def spawn(work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
    # With a copy of the request's context, asgiref would send the task's queries to that request's finished thread.
    task = asyncio.create_task(work, context=contextvars.Context())
    _running.add(task)  # The event loop holds tasks only weakly.
    task.add_done_callback(_running.discard)
    return task
