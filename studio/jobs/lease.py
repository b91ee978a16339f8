import logging
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.db import DatabaseError, connection

from studio.actions import jobs
from studio.models import Job
from studio.observability import logs, metrics

logger = logging.getLogger(__name__)

UNEXPECTED = "Something went wrong in the studio. Its log has the details."


@contextmanager
def lease_kept(job: Job) -> Iterator[None]:
    """Renews the job's lease from a thread, however long the block takes or blocks."""
    done = threading.Event()

    def keep() -> None:
        while not done.wait(settings.JOB_LEASE_SECONDS / 3):
            try:
                jobs.renew(job)
            except DatabaseError as error:
                logger.warning("Renewing the lease of %s failed: %s", job, error)
            finally:
                connection.close()

    threading.Thread(target=keep, daemon=True).start()
    started, outer = time.monotonic(), logs.job_id.set(job.pk)
    try:
        yield
    except jobs.LeaseLostError:
        logger.info("%s was cancelled or has passed to another process, so this attempt is dropped", job)
    finally:
        done.set()
        logs.job_id.reset(outer)
        metrics.count_attempt(job.kind, time.monotonic() - started)
