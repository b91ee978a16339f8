"""On SIGTERM, a web process finishes the requests that it has before it stops. Daphne by itself would drop them."""

import asyncio
import logging
import signal
import time
from contextlib import suppress
from typing import Any

from twisted.internet.error import ReactorNotRunning

from studio.background import spawn

logger = logging.getLogger(__name__)

# How long health checks fail before requests are refused, so that a proxy has time to notice.
NOTICE_SECONDS = 2


class Drain:
    def __init__(self, seconds: float, *, has_proxy: bool) -> None:
        self.in_flight = 0
        self.has_begun = False
        """Once true, health checks fail."""
        self.is_closed = False
        """Once true, every new request is refused."""
        self._seconds = seconds
        self._notice = min(NOTICE_SECONDS, seconds) if has_proxy else 0

    def await_sigterm(self, reactor: Any) -> None:
        """Installs the SIGTERM handler. Call this once Twisted runs, since Twisted installs its own at startup."""
        signal.signal(signal.SIGTERM, lambda *_: reactor.callFromThread(lambda: spawn(self._run(reactor))))

    async def _run(self, reactor: Any) -> None:
        if self.has_begun:  # SIGTERM may come twice: from a service manager, and from the supervisor.
            return
        self.has_begun, deadline = True, time.monotonic() + self._seconds
        await asyncio.sleep(self._notice)
        self.is_closed = True
        if self.in_flight:
            logger.info("Stopping once %d requests are answered, in %d s at most", self.in_flight, self._seconds)
        # A writer is a connection that has yet to send the end of an answer.
        while (self.in_flight or reactor.getWriters()) and time.monotonic() < deadline:  # noqa: ASYNC110
            await asyncio.sleep(0.02)
        if self.in_flight:
            logger.warning("%d requests are cut off. GENUI_DRAIN_SECONDS sets how long they get.", self.in_flight)
        with suppress(ReactorNotRunning):  # Ctrl-C may have stopped the reactor already.
            reactor.stop()
