"""Runs the driver as a process of its own, since only a kill ends an endless loop for certain.

Starting the driver and its browser costs more than a check, so a driver that finished its plan waits for the next one.
"""

import atexit
import json
import os
import subprocess
import sys
import threading
import time
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from pathlib import Path
from queue import Empty, SimpleQueue
from tempfile import TemporaryDirectory
from typing import IO, cast

import psutil

from genui.checks.subject import Json

_DRIVER = Path(__file__).with_name("driver.py")
_POLL_SECONDS = 0.25
# The browser runs code that nobody has read, so it gets none of the worker's keys and passwords.
_INHERITED = (
    *("PATH", "HOME", "LANG", "LC_", "LD_LIBRARY_PATH", "FONTCONFIG_", "XDG_", "PYTHON", "PLAYWRIGHT_"),
    *("SYSTEMROOT", "WINDIR", "USERPROFILE", "APPDATA", "LOCALAPPDATA", "PROGRAMFILES"),
)
# More browsers than processors only slow each other down, until frames time out and nothing is checked.
_BROWSER_SLOTS = threading.BoundedSemaphore(min(max(os.cpu_count() or 1, 2), 4))


@dataclass(frozen=True)
class Limits:
    """What a view may do. Times are for one step, such as showing a result. Only processor time can fail a view."""

    processor_seconds: float = 5
    seconds: float = 60
    idle_seconds: float = 30
    """How long the browser waits for another check before it is killed."""
    runs_code_unsandboxed: bool = field(default=False, kw_only=True)
    """Whether custom code runs even where Chromium's own sandbox does not work."""


@dataclass
class Run:
    events: list[Json] = field(default_factory=list)
    overrun: str | None = None
    """How the view ended the run early, as words that follow "the view"."""
    breakdown: str | None = None
    """Why the run ended early through no fault of the view."""


def run_driver(plan: Json, limits: Limits) -> Run:
    """Runs a plan on a waiting driver, or else on a new one."""
    environment = {name: value for name, value in os.environ.items() if name.upper().startswith(_INHERITED)}
    with _BROWSER_SLOTS:
        # A browser that died while it waited reports nothing, and a new one takes over.
        if (driver := _waiting.take(plan["browser"], environment)) and (run := driver.run(plan, limits)).events:
            return run
        try:
            driver = _Driver(plan["browser"], environment)
        except OSError as error:
            return Run(breakdown=f"The browser's driver could not start: {error}")
        return driver.run(plan, limits)


class _Driver:
    """The driver's process, with its browser and their temporary folder."""

    def __init__(self, browser: str, environment: dict[str, str]) -> None:
        self.browser, self.environment = browser, environment
        with ExitStack() as resources:
            folder = resources.enter_context(TemporaryDirectory(prefix="genui-", ignore_cleanup_errors=True))
            self._log = Path(folder, "driver.log")
            variables = environment | dict.fromkeys(("TMPDIR", "TEMP", "TMP"), folder)
            with self._log.open("wb") as errors:
                command, pipe = [sys.executable, "-P", str(_DRIVER), folder], subprocess.PIPE
                self._process = subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=errors, env=variables)
            resources.enter_context(suppress(BrokenPipeError))
            resources.enter_context(self._process)
            self._resources = resources.pop_all()
        self._processes = _ProcessTree(self._process.pid)

    def run(self, plan: Json, limits: Limits) -> Run:
        """Runs a plan. The driver then waits for another if it reached the end, and is killed otherwise."""
        events: SimpleQueue[Json | None] = SimpleQueue()
        reader = threading.Thread(target=self._send_plan_and_read, args=(plan, events), daemon=True)
        has_finished = False
        try:
            reader.start()
            run = _follow(events, self._processes, limits, self._log)
            has_finished = not (run.overrun or run.breakdown)
        finally:
            if has_finished:
                _waiting.add(self, limits.idle_seconds)
            else:
                self.kill()
        return run

    def kill(self) -> None:
        """Returns once the driver, the browser and their files are gone."""
        with self._resources:
            self._processes.kill()

    def _send_plan_and_read(self, plan: Json, events: SimpleQueue[Json | None]) -> None:
        """Leaves stdin open, since the driver takes its closing as the sign that this process has died."""
        stdin, stdout = cast(IO[bytes], self._process.stdin), cast(IO[bytes], self._process.stdout)
        with suppress(OSError, ValueError):
            stdin.write(json.dumps(plan).encode() + b"\n")
            stdin.flush()
            for line in stdout:
                events.put(event := json.loads(line))
                if event["type"] == "done":
                    return
        events.put(None)


class _WaitingDrivers:
    """The drivers that wait for a plan, each with the timer that will kill it."""

    def __init__(self) -> None:
        self._timers: dict[_Driver, threading.Timer] = {}
        self._lock = threading.Lock()

    def add(self, driver: _Driver, seconds: float) -> None:
        timer = threading.Timer(seconds, self._kill, [driver])
        timer.daemon = True
        with self._lock:
            self._timers[driver] = timer
            timer.start()

    def take(self, browser: str, environment: dict[str, str]) -> _Driver | None:
        """Takes the driver that was used last, so that spare ones run out of time."""
        with self._lock:
            for driver in reversed(self._timers):
                if (driver.browser, driver.environment) == (browser, environment):
                    self._timers.pop(driver).cancel()
                    return driver
        return None

    def kill_all(self) -> None:
        for driver in list(self._timers):
            self._kill(driver)

    def _kill(self, driver: _Driver) -> None:
        with self._lock:
            if timer := self._timers.pop(driver, None):
                timer.cancel()
                driver.kill()


_waiting = _WaitingDrivers()
atexit.register(_waiting.kill_all)


def _follow(events: SimpleQueue[Json | None], processes: "_ProcessTree", limits: Limits, log: Path) -> Run:
    run = Run()
    deadline, spent_before = time.monotonic() + limits.seconds, None
    while time.monotonic() < deadline:
        try:
            event = events.get(timeout=_POLL_SECONDS)
        except Empty:
            event = {"type": "silence"}
        match event:
            case None:
                last_line = log.read_text(errors="replace").strip().rpartition("\n")[2]
                run.breakdown = f"The browser's driver ended early. {last_line}".strip()
                return run
            case {"type": "done"}:
                return run
            case {"type": "breakdown", "cause": cause}:
                run.breakdown = cause
                return run
            case {"type": "crash"}:
                run.overrun = "crashed the page, most likely by using up its memory"
                return run
            case {"type": "step"}:
                deadline, spent_before = time.monotonic() + limits.seconds, processes.processor_seconds()
        if event["type"] != "silence":
            run.events.append(event)
        elif spent_before is not None:
            spent = (now - spent_before.get(pid, 0) for pid, now in processes.processor_seconds().items())
            if max(spent, default=0) > limits.processor_seconds:
                run.overrun = f"was still computing after {limits.processor_seconds:g} s"
                return run
    run.breakdown = f"The browser did not answer within {limits.seconds:g} s. The machine may be too busy."
    return run


class _ProcessTree:
    """A process and its descendants. Descendants are remembered, since they are orphaned if a parent dies early."""

    def __init__(self, pid: int) -> None:
        self._root = psutil.Process(pid)
        self._descendants: set[psutil.Process] = set()

    def _find(self) -> set[psutil.Process]:
        self._descendants = set(filter(_is_alive, self._descendants))
        with suppress(psutil.Error):
            self._descendants.update(self._root.children(recursive=True))
        return self._descendants

    def processor_seconds(self) -> dict[int, float]:
        spent = {}
        for process in self._find():
            with suppress(psutil.Error):
                times = process.cpu_times()
                spent[process.pid] = times.user + times.system
        return spent

    def kill(self) -> None:
        # Stopped first, so that none can start another between the search and the kill.
        stopped: set[psutil.Process] = set()
        while running := {self._root, *self._find()} - stopped:
            for process in running:
                with suppress(psutil.Error):
                    process.suspend()
            stopped |= running
        for process in stopped:
            with suppress(psutil.Error):
                process.kill()
        deadline = time.monotonic() + 5
        while any(map(_is_alive, stopped)) and time.monotonic() < deadline:
            time.sleep(0.01)


def _is_alive(process: psutil.Process) -> bool:
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.Error:
        return False
