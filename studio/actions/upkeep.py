"""Periodic maintenance. Each step is a conditional write, so several processes may run it at once."""

from django.conf import settings

from studio.actions.connections import delete_expired_secrets
from studio.actions.discovery import refresh_due_servers
from studio.actions.grants import delete_expired_grants
from studio.actions.jobs import recover_overdue
from studio.actions.retention import delete_old_rows
from studio.actions.submissions import delete_old_submissions
from studio.messaging.channel_layer import delete_old_events
from studio.observability import processes

CLEAN_UP_SECONDS = 15 * 60


def sweep_seconds() -> float:
    seconds: float = settings.JOB_LEASE_SECONDS / 3
    return seconds


def sweep() -> None:
    recover_overdue()
    refresh_due_servers()
    delete_old_events()
    delete_old_submissions()
    processes.delete_stale()


def clean_up() -> None:
    delete_old_rows()
    delete_expired_grants()
    delete_expired_secrets()
