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

# From the first failed health check until a proxy has surely seen one.
NOTICE_SECONDS = 2


class Drain:
    def __init__(self, seconds: float, *, has_proxy: bool) -> None:
        self.in_flight = 0
        self.has_begun = False
        """From then on, health checks fail."""
        self.is_closed = False
        """From then on, every new request is refused."""
        self._seconds = seconds
        self._notice = min(NOTICE_SECONDS, seconds) if has_proxy else 0

    def await_sigterm(self, reactor: Any) -> None:
        """Call it once Twisted runs, which sets a handler of its own as it starts."""
        signal.signal(signal.SIGTERM, lambda *_: reactor.callFromThread(lambda: spawn(self._run(reactor))))

    async def _run(self, reactor: Any) -> None:
        if self.has_begun:  # A service manager signals every process, and then their supervisor does.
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
        with suppress(ReactorNotRunning):  # Ctrl-C waits for nothing.
            reactor.stop()
