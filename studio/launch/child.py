"""A child's side of its line to the supervisor, which is a socket in the place of stdin."""

import os
import signal
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection

from studio.launch.messages import Orders, Report

_line = Connection(os.dup(sys.stdin.fileno()))
_sending = threading.Lock()


def run(main: Callable[[], None]) -> None:
    # Ctrl-C reaches every process, and one that is still starting has no handler for it yet.
    with suppress(KeyboardInterrupt):
        signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGINT])
        main()


def wait_for_orders() -> Orders:
    """Waits until the supervisor lets this process use the database. From then on, it ends with the supervisor."""
    try:
        orders: Orders = _line.recv()
    except (EOFError, OSError):
        sys.exit(1)
    threading.Thread(target=_end_with_supervisor, args=[orders.grace_seconds], daemon=True).start()
    return orders


def tell(report: Report) -> None:
    with _sending, suppress(OSError):  # If the supervisor is gone, this process is about to end.
        _line.send(report)


def _end_with_supervisor(grace_seconds: int) -> None:
    _line.poll(None)  # The supervisor sends nothing after its orders, so this returns only when it is gone.
    os.kill(os.getpid(), signal.SIGTERM)
    time.sleep(grace_seconds)
    os._exit(1)
