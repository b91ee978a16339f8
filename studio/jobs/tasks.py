import logging

from celery import shared_task
from django.db import OperationalError

from studio.actions import jobs
from studio.actions.errors import RefusedError
from studio.jobs.design import design_views
from studio.jobs.lease import UNEXPECTED, lease_kept
from studio.jobs.refine import refine_view
from studio.models import Job

logger = logging.getLogger(__name__)

_WORK = {Job.Kind.DESIGN: design_views, Job.Kind.REFINE: refine_view}


@shared_task(name=jobs.RUN_TASK)
def run_job(job_id: int) -> None:
    """A message may arrive twice, or late. Whoever fails to claim the row does nothing."""
    if (job := jobs.claim(job_id)) is None:
        return
    with lease_kept(job):
        try:
            _WORK[Job.Kind(job.kind)](job)
        except RefusedError as refusal:
            jobs.fail(job, str(refusal))
        except (jobs.LeaseLostError, OperationalError):
            raise  # With the database away, the lease runs out and the job is tried again.
        except Exception:
            logger.exception("%s failed", job)
            jobs.fail(job, UNEXPECTED)
