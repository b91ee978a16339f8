"""What is done by the clock. Each step is a conditional write, so any number of processes may do it at once."""

from django.conf import settings

from studio.actions.connections import forget_expired_secrets
from studio.actions.discovery import refresh_due_servers
from studio.actions.grants import forget_expired_grants
from studio.actions.jobs import recover_overdue
from studio.actions.retention import forget_old_rows
from studio.messaging.channel_layer import delete_old_events
from studio.observability import processes

TIDY_SECONDS = 15 * 60


def sweep_seconds() -> float:
    seconds: float = settings.JOB_LEASE_SECONDS / 3
    return seconds


def sweep() -> None:
    recover_overdue()
    refresh_due_servers()
    delete_old_events()
    processes.forget_silent()


def tidy() -> None:
    forget_old_rows()
    forget_expired_grants()
    forget_expired_secrets()
