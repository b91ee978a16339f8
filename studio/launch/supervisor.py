"""Runs child processes, restarts those that die, and ends them all on Ctrl-C or SIGTERM."""

import logging
import math
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from multiprocessing.connection import Connection, Pipe, wait
from typing import NoReturn, Self

from django.conf import settings
from django.core.management import CommandError

from studio.launch.messages import Failed, JobsWaiting, Orders, Preparation, Prepared, Ready, Report

logger = logging.getLogger(__name__)

MAX_RESTART_DELAY_SECONDS = 30
STEADY_SECONDS = 30
POLL_SECONDS = 0.25
MAX_FAILED_STARTS = 3
# Long enough for a web process to end stdio servers, which get 2 s after stdin closes and 2 s after SIGTERM.
GRACE_SECONDS = 8


@contextmanager
def _ctrl_c_held_back() -> Iterator[None]:
    """A child inherits this until `child.run`, so Ctrl-C during its first imports prints no traceback."""
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


@dataclass
class Child:
    name: str
    arguments: Sequence[str]
    """A module and its arguments."""
    environment: Mapping[str, str]
    pass_fds: Sequence[int] = ()
    drains: bool = False
    """Whether the process finishes its requests before it exits."""
    rests: bool = False
    """Whether the process exits by itself when it has nothing to do."""
    is_wanted: bool = True
    crashes: int = field(default=0, init=False)
    """Consecutive exits, without a steady run in between."""
    line: Connection | None = field(default=None, init=False)
    """The other end of the process's stdin."""
    _has_orders: bool = field(default=False, init=False)
    _process: subprocess.Popen[bytes] | None = field(default=None, init=False)
    _start_at: float = field(default=-math.inf, init=False)

    @property
    def grace_seconds(self) -> int:
        return GRACE_SECONDS + (int(settings.DRAIN_SECONDS) if self.drains else 0)

    def keep_alive(self) -> None:
        now = time.monotonic()
        if self._process and (code := self._process.poll()) is not None:
            self.reap(deadline=now)
            if self.rests and code == 0:
                self.is_wanted, self.crashes = False, 0
            else:
                self.crashes = 1 if now - self._start_at > STEADY_SECONDS else self.crashes + 1
                delay = min(2 ** (self.crashes - 1), MAX_RESTART_DELAY_SECONDS)
                logger.warning("The %s ended with code %d. It starts again in %d s.", self.name, code, delay)
                self._start_at = now + delay
        if self._process is None and self.is_wanted and now >= self._start_at:
            self.line, its_end = Pipe()
            self._start_at, self._has_orders = now, False
            with its_end, _ctrl_c_held_back():
                self._process = subprocess.Popen(
                    # -P keeps the files in the user's folder from shadowing modules.
                    [sys.executable, "-P", "-m", *self.arguments],
                    env=self.environment,
                    pass_fds=self.pass_fds,
                    stdin=its_end.fileno(),
                    stdout=sys.stderr,  # Under `wrap`, stdout holds the URL alone.
                )

    def release(self, preparation: Preparation | None, *, has_resting_worker: bool) -> None:
        """Sends the process its orders, unless it has them."""
        if self.line and not self._has_orders:
            self._has_orders = True
            with suppress(OSError):  # `keep_alive` deals with a process that has ended.
                self.line.send(Orders(self.grace_seconds, preparation, has_resting_worker))

    def reports(self) -> Iterator[Report]:
        try:
            while self.line and self.line.poll():
                yield self.line.recv()
        except (EOFError, OSError):
            self._hang_up()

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
        self._hang_up()

    def _hang_up(self) -> None:
        if self.line:
            self.line.close()
            self.line = None


class Supervisor:
    """A context manager. A signal to stop ends the children, then the command, with status 0."""

    def __init__(self, children: Sequence[Child], preparation: Preparation) -> None:
        """The first child runs the preparation, and the others wait for it once they have imported their modules."""
        self._children = children
        self._preparation: Preparation | None = preparation
        self._greeting: str | None = None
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

    def run_until_ready(self) -> str:
        """Returns the greeting. Raises CommandError if the studio cannot start."""

        def is_ready() -> bool:
            for child in self._children:
                # The first child is not given a second try, since its preparation ended with it.
                if child.crashes >= (1 if child is self._children[0] else MAX_FAILED_STARTS):
                    raise CommandError(f"The {child.name} does not start. Its errors are above.")
            return self._greeting is not None

        self.run_until(is_ready)
        return self._greeting or ""

    def run_until(self, is_done: Callable[[], bool]) -> None:
        has_resting_worker = any(child.rests for child in self._children)
        while not self._stop_requested:
            for child in self._children:
                child.keep_alive()
            for child in self._children[:1] if self._preparation else self._children:
                child.release(self._preparation, has_resting_worker=has_resting_worker)
            if is_done():
                return
            self._hear_reports()
        sys.exit(0)

    def run_forever(self) -> NoReturn:
        while True:
            self.run_until(lambda: False)

    def _hear_reports(self) -> None:
        if not wait([child.line for child in self._children if child.line], POLL_SECONDS):
            return
        for report in [report for child in self._children for report in child.reports()]:
            match report:
                case Prepared():
                    self._preparation = None
                case Ready(greeting):
                    self._greeting = greeting
                case Failed(reason):
                    raise CommandError(reason)
                case JobsWaiting():
                    for child in self._children:
                        child.is_wanted = True

    def _request_stop(self, *_: object) -> None:
        self._stop_requested = True
