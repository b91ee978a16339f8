"""Adds a tool's view to its result, for the dialects that embed views in results."""

import asyncio
import logging
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from weakref import WeakValueDictionary

from genui.dialects import ToolView
from genui.dialects.a2ui.catalogs import declared_catalogs, within_catalogs
from studio.gateway.mcp_request import McpRequest
from studio.gateway.snapshot import Snapshot
from studio.gateway.triggers import generate_view_if_due
from studio.models import Tool
from studio.upstream.listing import Json

logger = logging.getLogger(__name__)

# Each thread holds a JavaScript engine. One team's large results must not occupy all of the threads.
_THREADS, _THREADS_PER_TEAM = 4, 2
_threads = ThreadPoolExecutor(_THREADS, "deliver")
_team_slots: WeakValueDictionary[int, asyncio.Semaphore] = WeakValueDictionary()


async def deliver(
    snapshot: Snapshot, request: McpRequest, view: ToolView, arguments: Json, result: Json, tool: Tool | None = None
) -> Json:
    dialect = snapshot.dialect
    if result.get("resultType") == "input_required":
        return result
    if not dialect.embeds_view:
        return dialect.deliver(view, arguments, result)
    if tool:  # An embedded view is never read as a resource, so its delivery counts as the read.
        generate_view_if_due(snapshot, tool)
    if (catalogs := declared_catalogs((request.params.get("_meta") or {}).get("a2ui"))) is not None:
        view = replace(view, spec=within_catalogs(view.spec, catalogs))
    async with _team_slots.setdefault(snapshot.endpoint.team_id, asyncio.Semaphore(_THREADS_PER_TEAM)):
        try:
            return await asyncio.get_running_loop().run_in_executor(_threads, dialect.deliver, view, arguments, result)
        except Exception:  # The tool has run, so its answer must not be lost.
            logger.exception("A result of %r goes without its view", view.definition["name"])
            return result
