"""A worker's task, run in the test's own process."""

from studio.actions import jobs
from studio.jobs.tasks import run_job
from studio.models import Job


def work(*kinds):
    """Runs the jobs that a worker would take, or those of some kinds, until none is left."""
    queued = Job.objects.filter(status=Job.Status.QUEUED).exclude(kind=Job.Kind.DISCOVER).order_by("pk")
    while True:
        jobs.recover_overdue()  # Gives the turns that a commit would, which a test's transaction never reaches.
        job = (queued.filter(kind__in=kinds) if kinds else queued).first()
        if job is None:
            return
        run_job(job.pk)
