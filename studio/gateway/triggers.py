"""Background work that a request triggers and does not wait for."""

import logging
from collections.abc import Callable
from functools import partial

from django.utils import timezone

from studio.actions.endpoints import record_first_use
from studio.actions.errors import RefusedError
from studio.actions.generations import request_on_demand
from studio.actions.samples import capture_sample
from studio.background import spawn
from studio.gateway.database import in_thread
from studio.gateway.snapshot import Snapshot
from studio.models import EndpointTool, Tool
from studio.upstream.listing import Json

logger = logging.getLogger(__name__)

# Each function clears its condition in the snapshot, so that later requests make no further query.


def note_first_use(snapshot: Snapshot) -> None:
    if snapshot.endpoint.first_used_at is None:
        snapshot.endpoint.first_used_at = timezone.now()
        spawn(_run("Noting a first client", partial(record_first_use, snapshot.endpoint)))


def generate_view_if_due(snapshot: Snapshot, tool: Tool) -> None:
    due = snapshot.generate_after.get(tool.pk)
    if due and due <= timezone.now():
        del snapshot.generate_after[tool.pk]
        spawn(_run(f"Asking for a view of {tool.name!r}", partial(request_on_demand, tool.pk)))


def capture_sample_if_wanted(snapshot: Snapshot, entry: EndpointTool, arguments: Json, result: Json) -> None:
    tool = entry.tool
    if tool.pk in snapshot.capturing and not result.get("isError") and result.get("resultType") != "input_required":
        snapshot.capturing.remove(tool.pk)
        capture = partial(capture_sample, tool, entry.without_withheld(arguments), result, entry.fixed_arguments)
        spawn(_run(f"Keeping a sample of {tool.name!r}", capture))


async def _run(what: str, work: Callable[[], None]) -> None:
    try:
        await in_thread(work)
    except RefusedError as refusal:
        logger.info("%s was refused. %s", what, refusal)
    except Exception:
        logger.exception("%s failed", what)
