"""`python -m studio.jobs.worker_process` is a Celery worker, as `serve` and `wrap` start it."""

import sys

from celery import current_app
from celery.worker.state import maybe_shutdown
from django.conf import settings

from studio.jobs.idle_timer import IdleTimer
from studio.launch import child
from studio.launch.imports import preload, set_django_up


def main() -> None:
    set_django_up()
    preload("studio.jobs.tasks", "celery.apps.worker")
    from studio.jobs.tasks import is_busy

    orders = child.wait_for_orders()
    idle_timer = IdleTimer(is_busy)

    def when_empty() -> None:
        maybe_shutdown()  # Celery itself would notice a signal only every 2 s.
        if orders.has_resting_worker:
            idle_timer.end_worker_if_due()

    if not settings.REDIS_URL:
        current_app.conf.broker_transport_options = {"when_empty": when_empty}
    # Not through Celery's command line, which imports a whole interactive shell.
    worker = current_app.Worker(quiet=True, without_gossip=True, without_mingle=True, without_heartbeat=True)
    worker.start()
    sys.exit(worker.exitcode)


if __name__ == "__main__":
    child.run(main)
