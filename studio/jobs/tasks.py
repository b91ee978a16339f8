import logging

from celery import shared_task
from django.db import OperationalError

from studio.actions import jobs
from studio.actions.webhooks import send_announcement
from studio.jobs.check import check_version
from studio.jobs.design import design_views
from studio.jobs.generate import generate_view
from studio.jobs.lease import UNEXPECTED, lease_kept
from studio.models import Job

logger = logging.getLogger(__name__)

_WORK = {
    Job.Kind.DESIGN: design_views,
    Job.Kind.GENERATE: generate_view,
    Job.Kind.CHECK: check_version,
    Job.Kind.NOTIFY: send_announcement,
}


@shared_task(name=jobs.RUN_TASK)
def run_job(job_id: int) -> None:
    """A message may arrive twice, or late. Whoever fails to claim the row does nothing."""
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
