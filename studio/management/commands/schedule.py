import logging
import signal
import threading
import time
from collections.abc import Callable
from typing import Any

from django.core.management.base import BaseCommand
from django.db import OperationalError

from studio.actions import upkeep
from studio.database.errors import explaining_database_errors, require_migrated
from studio.database.state import release_connection
from studio.database.tables import Process
from studio.observability import processes

logger = logging.getLogger(__name__)


class Command(BaseCommand):
    help = "Runs the scheduler: it recovers lost jobs, refreshes servers and deletes what is old."
    requires_system_checks = []

    def handle(self, **_: Any) -> None:
        with explaining_database_errors():
            require_migrated()
        release_connection()
        heartbeat = processes.heartbeats[Process.Role.SCHEDULER]
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        try:
            heartbeat.start()
            # On its own thread, so that a large deletion does not delay the recovery of jobs.
            threading.Thread(target=_repeat, args=[upkeep.clean_up, upkeep.CLEAN_UP_SECONDS], daemon=True).start()
            _repeat(upkeep.sweep, upkeep.sweep_seconds())
        except KeyboardInterrupt:
            heartbeat.stop()


def _repeat(work: Callable[[], None], seconds: float) -> None:
    while True:
        try:
            work()
        except OperationalError as error:
            logger.warning("The scheduler's %s step waits for the database: %s", work.__name__, error)
        except Exception:
            logger.exception("The scheduler's %s step failed", work.__name__)
        finally:
            release_connection()
        time.sleep(seconds)
