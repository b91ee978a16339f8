"""Which processes are running. Each writes a heartbeat, timed by the database, since machines' clocks differ."""

import logging
import os
import socket
import threading
from collections.abc import Callable
from datetime import timedelta

from django.conf import settings
from django.db import DatabaseError
from django.db.models import QuerySet
from django.db.models.functions import Now

from studio.database.state import release_connection
from studio.database.tables import Process
from studio.secrets.encryption import key_fingerprint

logger = logging.getLogger(__name__)

BEAT_SECONDS = 5
STALE_AFTER = timedelta(seconds=3 * BEAT_SECONDS)
HOST = socket.gethostname()


def own_name() -> str:
    return f"{HOST}:{os.getpid()}"


def running() -> QuerySet[Process]:
    return Process.objects.filter(seen_at__gt=Now() - STALE_AFTER).order_by("role", "name")


def delete_stale() -> None:
    Process.objects.filter(seen_at__lte=Now() - STALE_AFTER).delete()


class Heartbeat:
    """Writes this process's row every few seconds. It has its own thread, so a slow database blocks no request."""

    def __init__(self, role: Process.Role) -> None:
        self._roles = {own_name(): role}
        self._lock = threading.Lock()
        self._stopped = threading.Event()
        self._thread = threading.Thread(target=self._run, daemon=True)

    def also_list(self, pid: int, role: Process.Role) -> None:
        """Writes a row for another process on this machine too. Call this before `start`."""
        self._roles[f"{HOST}:{pid}"] = role

    def start(self) -> None:
        self._thread.start()

    def stop(self) -> None:
        self._stopped.set()
        if self._thread.is_alive():
            self._thread.join(2)

    def beat(self) -> None:
        from studio.observability import (
            metrics,  # Not at the top, since commands that only read these rows count nothing.
        )

        with self._lock:  # Without the lock, an old reading could overwrite a newer one.
            fields = {"release": settings.VERSION, "key": key_fingerprint(), "seen_at": Now()}
            for name, role in self._roles.items():
                readings = metrics.read() if settings.METRICS_TOKEN and name == own_name() else []
                if not Process.objects.filter(name=name).update(**fields, role=role, metrics=readings):
                    Process.objects.create(name=name, **fields, role=role, metrics=readings)

    def _run(self) -> None:
        while not self._stopped.is_set():
            self._try(self.beat)
            self._stopped.wait(BEAT_SECONDS)
        self._try(Process.objects.filter(name__in=self._roles).delete)

    def _try(self, write: Callable[[], object]) -> None:
        try:
            write()
        except DatabaseError as error:
            logger.warning("This process cannot write its heartbeat: %s", error)
        finally:
            release_connection()


heartbeats = {role: Heartbeat(role) for role in Process.Role}
"""One heartbeat for each role. A process starts only the heartbeat of its own role."""
