"""Adds a tool's view to its result, for the dialects that embed views in results."""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from weakref import WeakValueDictionary

from genui.dialects import ToolView
from genui.dialects.a2ui.catalogs import declared_catalogs, within_catalogs
from genui.dialects.abridging import is_heavier
from studio.gateway.mcp_request import McpRequest
from studio.gateway.snapshot import Snapshot
from studio.gateway.triggers import generate_view_if_due
from studio.models import Tool
from studio.upstream.listing import Json

logger = logging.getLogger(__name__)

_THREADS = 4
# A result of this weight takes the engine about 20 ms.
_HEAVIEST_SMALL_RESULT = 8000


class _Lane:
    """Threads that each hold a JavaScript engine, and start on first use. One team cannot occupy them all."""

    def __init__(self, name: str, *, per_team: int) -> None:
        self._per_team = per_team
        self._threads = ThreadPoolExecutor(_THREADS, name)
        self._slots: WeakValueDictionary[int, asyncio.Semaphore] = WeakValueDictionary()

    async def run(self, team_id: int, work: Callable[[], Json]) -> Json:
        async with self._slots.setdefault(team_id, asyncio.Semaphore(self._per_team)):
            return await asyncio.get_running_loop().run_in_executor(self._threads, work)


# The engine runs without the GIL, so a small result is held up only if it waits in line behind large ones.
# A team's large results take turns, which leaves the event loop a core, and pauses between relaying them.
_small, _large = _Lane("deliver-small", per_team=2), _Lane("deliver-large", per_team=1)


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
    try:
        lane = _large if is_heavier(result, _HEAVIEST_SMALL_RESULT, arguments) else _small
        return await lane.run(snapshot.endpoint.team_id, lambda: dialect.deliver(view, arguments, result))
    except Exception:  # The tool has run, so its answer must not be lost.
        logger.exception("A result of %r goes without its view", view.definition["name"])
        return result
