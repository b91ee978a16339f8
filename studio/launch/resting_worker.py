"""The worker of `wrap` runs only while there are jobs. It ends itself, and the web process asks for the next one."""

import os
import threading
import time
from collections.abc import Callable

from django.db import DatabaseError

from studio.database.state import release_connection
from studio.database.tables import Process, QueuedMessage, newest_id
from studio.launch.messages import JobsWaiting, Report
from studio.observability.processes import heartbeats

POLL_SECONDS = 0.25


def stand_in_for_worker(tell: Callable[[Report], None]) -> None:
    """Has this web process watch the queue, and list its supervisor as a worker, since that can start one."""
    heartbeats[Process.Role.WEB].also_list(os.getppid(), Process.Role.WORKER)
    threading.Thread(target=_watch_queue, args=[tell], daemon=True).start()


def _watch_queue(tell: Callable[[Report], None]) -> None:
    # It reports for as long as a message waits, so one that comes while a worker is ending is not overlooked.
    while True:
        try:
            if newest_id(QueuedMessage):
                tell(JobsWaiting())
        except DatabaseError:  # The heartbeat logs a failing database.
            release_connection()
        time.sleep(POLL_SECONDS)
