from datetime import timedelta

import pytest
from django.utils import timezone

from studio.actions import jobs
from studio.models import Job, QueuedMessage, Team


@pytest.fixture
def job(server, people):
    return jobs.enqueue(people.editor, Job.Kind.DESIGN, server, tool_ids=[])


def let_lease_run_out():
    Job.objects.update(due_at=timezone.now() - timedelta(seconds=1))
    jobs.recover_overdue()


@pytest.mark.database_engine
def test_a_job_is_claimed_once(job):
    assert jobs.claim(job.pk)
    assert jobs.claim(job.pk) is None
    jobs.recover_overdue()
    assert jobs.claim(job.pk) is None


@pytest.mark.database_engine
def test_only_the_holder_of_the_lease_can_commit(job):
    late = jobs.claim(job.pk)
    let_lease_run_out()
    current = jobs.claim(job.pk)
    with pytest.raises(jobs.LeaseLostError), jobs.completing(late):
        Team.objects.update(name="Late")
    with pytest.raises(jobs.LeaseLostError):
        jobs.fail(late, "too late")
    with jobs.completing(current):
        pass
    assert Job.objects.get().status == Job.Status.DONE
    assert not Team.objects.filter(name="Late").exists()


@pytest.mark.database_engine
def test_a_result_that_fails_leaves_the_job_open(job):
    with pytest.raises(ZeroDivisionError), jobs.completing(jobs.claim(job.pk)):
        raise ZeroDivisionError
    assert Job.objects.get().is_open


def test_a_lost_message_is_sent_again(job, django_capture_on_commit_callbacks):
    assert not QueuedMessage.objects.exists()
    with django_capture_on_commit_callbacks(execute=True):
        let_lease_run_out()
    assert jobs.RUN_TASK in QueuedMessage.objects.get().body


def test_a_job_that_keeps_killing_its_process_fails(job):
    for _ in range(jobs.MAX_ATTEMPTS):
        assert jobs.claim(job.pk)
        let_lease_run_out()
    job.refresh_from_db()
    assert (job.status, "stopped" in job.error) == (Job.Status.FAILED, True)
