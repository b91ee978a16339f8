"""A read of a view may ask for a generation, and never waits for it."""

import logging

from channels.db import database_sync_to_async
from django.utils import timezone

from studio.actions.errors import RefusedError
from studio.actions.generations import request_on_demand
from studio.gateway.snapshot import Snapshot
from studio.infra.background import spawn
from studio.models import Tool

logger = logging.getLogger(__name__)


def notice_read(snapshot: Snapshot, tool: Tool) -> None:
    due = snapshot.generate_after.get(tool.pk)
    if due and due <= timezone.now():
        del snapshot.generate_after[tool.pk]  # So that further reads from this snapshot make no query.
        spawn(_request(tool))


async def _request(tool: Tool) -> None:
    try:
        # On a thread of its own, since reading the samples would hold up the one that endpoints read on.
        await database_sync_to_async(request_on_demand, thread_sensitive=False)(tool.pk)
    except RefusedError as refusal:
        logger.info("No view is generated for %r. %s", tool.name, refusal)
    except Exception:
        logger.exception("Asking for a view of %r failed", tool.name)
