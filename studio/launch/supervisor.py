"""Runs child processes, restarts those that die, and ends them all on Ctrl-C or SIGTERM."""

import logging
import math
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NoReturn, Self

from django.conf import settings

logger = logging.getLogger(__name__)

MAX_RESTART_DELAY_SECONDS = 30
STEADY_SECONDS = 30
IDLE_POLL_SECONDS = 0.25
# Long enough for a web process to end stdio servers, which get 2 s after stdin closes and 2 s after SIGTERM.
GRACE_SECONDS = 8


@dataclass
class Child:
    name: str
    arguments: Sequence[str]
    """A module and its arguments."""
    environment: Mapping[str, str]
    pass_fds: Sequence[int] = ()
    drains: bool = False
    """Whether the process finishes its requests before it exits."""
    crashes: int = field(default=0, init=False)
    """Consecutive exits, without a steady run in between."""
    _process: subprocess.Popen[bytes] | None = field(default=None, init=False)
    _start_at: float = field(default=-math.inf, init=False)

    @property
    def grace_seconds(self) -> int:
        return GRACE_SECONDS + (int(settings.DRAIN_SECONDS) if self.drains else 0)

    def keep_alive(self) -> None:
        now = time.monotonic()
        if self._process and (code := self._process.poll()) is not None:
            self.crashes = 1 if now - self._start_at > STEADY_SECONDS else self.crashes + 1
            delay = min(2 ** (self.crashes - 1), MAX_RESTART_DELAY_SECONDS)
            logger.warning("The %s ended with code %d. It starts again in %d s.", self.name, code, delay)
            self.reap(deadline=now)
            self._start_at = now + delay
        if self._process is None and now >= self._start_at:
            self._start_at = now
            self._process = subprocess.Popen(
                # -P keeps the files in the user's folder from shadowing modules.
                [sys.executable, "-P", "-m", "studio.launch.child", str(self.grace_seconds), *self.arguments],
                env=self.environment,
                pass_fds=self.pass_fds,
                stdin=subprocess.PIPE,
                stdout=sys.stderr,  # Under `wrap`, stdout holds the URL alone.
            )

    def ask_to_end(self) -> None:
        if self._process:
            self._process.terminate()

    def reap(self, deadline: float) -> None:
        if self._process:
            with self._process as process:
                try:
                    process.wait(max(deadline - time.monotonic(), 0))
                except subprocess.TimeoutExpired:
                    process.kill()
            self._process = None


class Supervisor:
    """A context manager. A signal to stop ends the children, then the command, with status 0."""

    def __init__(self, children: Sequence[Child]) -> None:
        self._children = children
        self._stop_requested = False

    def __enter__(self) -> Self:
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, self._request_stop)
        return self

    def __exit__(self, *_: object) -> None:
        for child in self._children:
            child.ask_to_end()
        asked_at = time.monotonic()
        for child in sorted(self._children, key=lambda child: child.grace_seconds):
            child.reap(asked_at + child.grace_seconds)

    def run_until(self, is_done: Callable[[], bool], poll_seconds: float = 0.05) -> None:
        while not self._stop_requested:
            for child in self._children:
                child.keep_alive()
            if is_done():
                return
            time.sleep(poll_seconds)
        sys.exit(0)

    def run_forever(self) -> NoReturn:
        while True:
            self.run_until(lambda: False, IDLE_POLL_SECONDS)

    def _request_stop(self, *_: object) -> None:
        self._stop_requested = True
