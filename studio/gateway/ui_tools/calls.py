import asyncio
import json
from collections.abc import Sequence
from contextlib import suppress
from difflib import get_close_matches

from django.core.exceptions import PermissionDenied
from pydantic import ValidationError

from studio.actions.errors import RefusedError
from studio.actions.generations import request_generation
from studio.actions.servers import request_discovery
from studio.gateway.database import in_thread
from studio.gateway.snapshot import Snapshot
from studio.gateway.ui_tools import reports
from studio.gateway.ui_tools.definitions import ARGUMENTS, AboutTool, Arguments, Inspect, List, Refine, Regenerate
from studio.models import Job, Role, Tool
from studio.queries.access import Actor, require_role
from studio.queries.authoring import first_generation_of, refinement_of, retry_of
from studio.queries.tools import tools_of
from studio.queries.versions import version_to_refine
from studio.upstream.listing import Json

# Hosts give up on a slow call, so the answer must be out within 15 s.
TIMEOUT_SECONDS = 14.0
POLL_SECONDS = 0.2


async def call_ui_tool(snapshot: Snapshot, editor: Actor, name: str, arguments: Json) -> Json:
    deadline = asyncio.get_running_loop().time() + TIMEOUT_SECONDS
    try:
        report = await _run(snapshot, editor, ARGUMENTS[name].model_validate(arguments), deadline)
    except ValidationError as error:
        faults = (f"{'.'.join(map(str, each['loc']))}: {each['msg']}." for each in error.errors())
        report = reports.failure(" ".join(faults))
    except (RefusedError, PermissionDenied) as refusal:
        report = reports.failure(str(refusal))
    return {
        "content": [{"type": "text", "text": json.dumps(report, ensure_ascii=False)}],
        "structuredContent": report,
        "isError": report.get("status") == reports.FAILED,
    }


async def _run(snapshot: Snapshot, editor: Actor, arguments: Arguments, deadline: float) -> Json:
    endpoint = snapshot.endpoint
    await in_thread(require_role, editor, endpoint.team, Role.EDITOR)
    if isinstance(arguments, AboutTool) and (present_name := snapshot.renamed.get(arguments.tool_name)):
        arguments = arguments.model_copy(update={"tool_name": present_name})
    if isinstance(arguments, Refine | Regenerate):
        job = await in_thread(_request, snapshot, editor, arguments)
        await _wait_for([job], deadline)
        return await in_thread(reports.of_generation, endpoint, job.pk)
    if isinstance(arguments, Inspect):
        return await in_thread(lambda: reports.of_tool(snapshot, arguments.tool_name, _tool(snapshot, arguments)))
    if isinstance(arguments, List):
        return await in_thread(reports.of_all_tools, snapshot)
    servers = endpoint.team.servers.filter(is_paused=False)
    jobs = await in_thread(lambda: [request_discovery(editor, server) for server in servers])
    await _wait_for(jobs, deadline)
    return await in_thread(reports.of_refresh, snapshot, [job.pk for job in jobs])


def _request(snapshot: Snapshot, editor: Actor, arguments: Refine | Regenerate) -> Job:
    tool = _tool(snapshot, arguments)
    if not snapshot.tools[arguments.tool_name].has_our_view:
        raise RefusedError(f"{arguments.tool_name} is served without a view of the studio, so there is none to change.")
    if isinstance(arguments, Refine):
        return request_generation(editor, tool, refinement_of(version_to_refine(tool), arguments.feedback))
    assignment = first_generation_of(tool) if arguments.clear_refinements else retry_of(tool, version_to_refine(tool))
    return request_generation(editor, tool, assignment, fresh=True)


def _tool(snapshot: Snapshot, arguments: AboutTool) -> Tool:
    """The tool, read from the database, because the snapshot's copy may be out of date."""
    if served := snapshot.tools.get(arguments.tool_name):
        return tools_of(snapshot.endpoint.team).get(pk=served.tool.pk)
    close = get_close_matches(arguments.tool_name[:200], snapshot.tools, n=1)
    advice = f"Did you mean {close[0]}?" if close else "_ui_list names them all."
    raise RefusedError(f"This endpoint has no tool {arguments.tool_name[:200]}. {advice}")


async def _wait_for(jobs: Sequence[Job], deadline: float) -> None:
    still_open = Job.objects.filter(pk__in=[job.pk for job in jobs], status__in=Job.OPEN)
    with suppress(TimeoutError):
        async with asyncio.timeout_at(deadline):
            while await in_thread(still_open.exists):  # noqa: ASYNC110 - the row is the truth, and events can be lost
                await asyncio.sleep(POLL_SECONDS)
