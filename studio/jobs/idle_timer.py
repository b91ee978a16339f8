"""Ends a worker that has had nothing to do for a while, which gives its memory back."""

import time
from collections.abc import Callable

from celery.exceptions import WorkerShutdown

IDLE_SECONDS = 20


class IdleTimer:
    def __init__(self, is_busy: Callable[[], bool], seconds: float = IDLE_SECONDS) -> None:
        self._is_busy = is_busy
        self._seconds = seconds
        self._busy_at = time.monotonic()

    def end_worker_if_due(self) -> None:
        """Call this on the thread that takes messages, so that none is taken between the decision and the end."""
        if self._is_busy():
            self._busy_at = time.monotonic()
        elif time.monotonic() - self._busy_at >= self._seconds:
            raise WorkerShutdown(0)
