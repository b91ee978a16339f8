import logging
import threading
import time
from typing import Any

from celery import shared_task, signals
from celery.worker.state import reserved_requests
from django.conf import settings
from django.db import OperationalError

from studio.actions import jobs
from studio.actions.webhooks import send_announcement
from studio.database.state import release_connection
from studio.database.tables import Process
from studio.jobs.check import check_version, preview_spec
from studio.jobs.design import design_views
from studio.jobs.generate import generate_view
from studio.jobs.lease import UNEXPECTED, lease_kept
from studio.models import Job
from studio.observability.processes import heartbeats

logger = logging.getLogger(__name__)

_WORK = {
    Job.Kind.DESIGN: design_views,
    Job.Kind.GENERATE: generate_view,
    Job.Kind.CHECK: check_version,
    Job.Kind.PREVIEW: preview_spec,
    Job.Kind.NOTIFY: send_announcement,
}
_GENERATION = "generation"


@shared_task(name=jobs.RUN_TASK)
def take_job(job_id: int) -> None:
    """Runs a job. A generation gets its own thread, or models that hang would fill the pool and stop every team.

    Each team's limit bounds those threads.
    """
    if Job.objects.filter(pk=job_id, kind=Job.Kind.GENERATE).exists():
        threading.Thread(target=_run_in_thread, args=[job_id], name=_GENERATION, daemon=True).start()
    else:
        run_job(job_id)


def run_job(job_id: int) -> None:
    """Claims and runs the job. A duplicate or late message fails to claim it, and does nothing."""
    if (job := jobs.claim(job_id)) is None:
        return
    with lease_kept(job):
        try:
            _WORK[Job.Kind(job.kind)](job)
        except (jobs.LeaseLostError, OperationalError):
            raise  # With the database away, the lease runs out and the job is tried again.
        except Exception:
            logger.exception("%s failed", job)
            jobs.fail(job, UNEXPECTED)


def is_busy() -> bool:
    """Whether this worker holds a job. Celery is asked first, since it holds a generation until its thread runs."""
    return bool(reserved_requests or _generation_threads())


def _generation_threads() -> list[threading.Thread]:
    return [thread for thread in threading.enumerate() if thread.name == _GENERATION]


def _run_in_thread(job_id: int) -> None:
    try:
        run_job(job_id)
    except Exception:
        logger.exception("Job %d was interrupted, and will be tried again", job_id)
    finally:
        release_connection()


@signals.worker_ready.connect
def _start_heartbeat(**_: Any) -> None:
    heartbeats[Process.Role.WORKER].start()


@signals.worker_shutdown.connect
def _drain(**_: Any) -> None:
    """Waits for generation threads. Celery has drained its own pool. An unfinished job is retried elsewhere."""
    heartbeats[Process.Role.WORKER].stop()
    deadline = time.monotonic() + settings.DRAIN_SECONDS
    for thread in _generation_threads():
        thread.join(max(deadline - time.monotonic(), 0))
