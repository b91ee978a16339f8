"""Runs discovery jobs in web processes, which hold the upstream connections. All are notified, and one claims a job."""

import logging

from channels.db import database_sync_to_async
from django.db import OperationalError

from studio.actions import jobs
from studio.actions.discovery import record_discovery, record_failure, refresh_in_background
from studio.background import spawn
from studio.gateway.routing import Requester, with_connection
from studio.jobs.lease import UNEXPECTED, lease_kept
from studio.messaging import events
from studio.models import Job
from studio.upstream.connection import Connection
from studio.upstream.errors import UpstreamError
from studio.upstream.pool import pool

logger = logging.getLogger(__name__)


async def serve_discovery_jobs() -> None:
    pool.listeners.add(_refresh_soon)
    async with events.subscription(events.DISCOVERY) as next_event:
        for job_id in await _queued_ids():
            spawn(discover(job_id))
        while True:
            event = await next_event()
            if event["type"] == "dropped":
                pool.forget(event["server_id"], event.get("account"))
            else:
                spawn(discover(event["job_id"]))


def _refresh_soon(server_id: int, change: object) -> None:
    spawn(database_sync_to_async(refresh_in_background, thread_sensitive=False)(server_id))


async def discover(job_id: int) -> None:
    if (job := await database_sync_to_async(jobs.claim)(job_id)) is None:
        return
    with lease_kept(job):
        try:
            if job.server.is_personal and job.server.registered_by_id is None:
                raise UpstreamError("Its tools are listed once an editor has connected their account.")
            requester = Requester(job.server.registered_by_id)
            listing = await with_connection(job.server, requester, Connection.discover, is_counted=False)
            await database_sync_to_async(record_discovery)(job, listing)
        except UpstreamError as error:
            await database_sync_to_async(record_failure)(job, str(error))
        except (jobs.LeaseLostError, OperationalError):
            raise
        except Exception:
            logger.exception("%s failed", job)
            await database_sync_to_async(record_failure)(job, UNEXPECTED)


@database_sync_to_async
def _queued_ids() -> list[int]:
    return list(Job.objects.filter(kind=Job.Kind.DISCOVER, status=Job.Status.QUEUED).values_list("pk", flat=True))
