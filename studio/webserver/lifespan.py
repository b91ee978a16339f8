"""Work at the start and the end of a web process. Daphne does not implement ASGI's lifespan protocol."""

import asyncio
import logging
import math
import sys
import time
from collections.abc import Awaitable, Callable, Coroutine, Sequence
from typing import Any

from django.db import OperationalError
from twisted.internet.defer import Deferred

from studio.background import spawn

logger = logging.getLogger(__name__)

RESTART_SECONDS = 1
# While a service is down, each loop logs a warning this often.
WARNING_INTERVAL_SECONDS = 30


def under_daphne(start: Callable[[Any], object]) -> None:
    """Calls `start` with Twisted's reactor once the reactor runs. Under any other server, this does nothing."""
    if reactor := sys.modules.get("twisted.internet.reactor"):
        reactor.callLater(0, start, reactor)


class WithBackgroundLoops:
    """ASGI middleware that keeps background loops running, and calls `on_shutdown` before Daphne stops."""

    def __init__(
        self,
        app: Callable[..., Awaitable[None]],
        loops: Sequence[Callable[[], Awaitable[None]]],
        on_shutdown: Callable[[], Coroutine[Any, Any, None]],
    ) -> None:
        self._app = app
        self._unstarted = list(loops)

        def start(reactor: Any) -> None:
            self._start()
            reactor.addSystemEventTrigger("before", "shutdown", lambda: Deferred.fromFuture(spawn(on_shutdown())))

        under_daphne(start)

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        self._start()  # Under any other server, the first request starts them.
        await self._app(scope, receive, send)

    def _start(self) -> None:
        while self._unstarted:
            spawn(_keep_running(self._unstarted.pop()))


async def _keep_running(loop: Callable[[], Awaitable[None]]) -> None:
    warned_at = -math.inf
    while True:
        try:
            await loop()
        except (OperationalError, ConnectionError) as error:
            if time.monotonic() - warned_at > WARNING_INTERVAL_SECONDS:
                warned_at = time.monotonic()
                logger.warning("%s was interrupted, and keeps trying: %s", loop.__qualname__, error)
        except Exception:
            logger.exception("%s failed, and will start again", loop.__qualname__)
        await asyncio.sleep(RESTART_SECONDS)
