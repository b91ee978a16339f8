"""`python -m studio.launch.web_process daphne ...` is Daphne, as `serve` and `wrap` start it."""

import gc
import logging
import runpy
import signal
import sys
import threading
from collections.abc import Callable
from typing import TypeVar

from django.conf import settings
from django.core.management import CommandError
from django.db import connections

from studio.launch import child
from studio.launch.imports import collection_paused, preload, set_django_up
from studio.launch.messages import Failed, Preparation, Prepared, Ready

logger = logging.getLogger("studio.launch")

T = TypeVar("T")


def main() -> None:
    set_django_up()
    orders = child.wait_for_orders()
    greet = _prepare(orders.preparation) if orders.preparation else None
    preload("daphne.server", "studio.config.asgi")
    if not settings.WRAPPED_ENDPOINT:  # Most runs of `wrap` never show a page.
        preload("studio.config.urls")

    from studio.launch.resting_worker import stand_in_for_worker
    from studio.webserver.lifespan import under_daphne

    if orders.has_resting_worker:
        stand_in_for_worker(child.tell)
    if greet:
        under_daphne(lambda _: threading.Thread(target=_announce, args=[greet], daemon=True).start())
    del sys.argv[0]
    runpy.run_module(sys.argv[0], run_name="__main__", alter_sys=True)


def _prepare(preparation: Preparation) -> Callable[[], str]:
    with collection_paused():
        greet = _reporting_failure(preparation)
    child.tell(Prepared())
    gc.collect()  # Or the next `preload` would keep the migrations' garbage for good.
    return greet


def _announce(greet: Callable[[], str]) -> None:
    child.tell(Ready(_reporting_failure(greet)))


def _reporting_failure(step: Callable[[], T]) -> T:
    try:
        return step()
    except CommandError as error:
        reason = str(error)
    except Exception:
        logger.exception("Preparing the studio failed")
        reason = "The studio does not start. Its errors are above."
    finally:
        connections.close_all()
    child.tell(Failed(reason))
    while True:  # The supervisor ends this process. If it saw an exit first, it would miss the reason.
        signal.pause()


if __name__ == "__main__":
    child.run(main)
