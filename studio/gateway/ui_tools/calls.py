"""Runs the `_ui_*` tools."""

import asyncio
import base64
import json
from collections.abc import Awaitable, Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass

from django.core.exceptions import PermissionDenied
from mcp.shared.exceptions import MCPError
from pydantic import ValidationError

from genui.checks import Report
from genui.spec import SpecError
from studio.actions.errors import RefusedError
from studio.actions.generations import request_generation
from studio.actions.previews import take_preview
from studio.actions.servers import request_discovery
from studio.gateway import relay
from studio.gateway.database import in_thread
from studio.gateway.mcp_request import McpRequest
from studio.gateway.snapshot import ServedTool, Snapshot
from studio.gateway.ui_tools import definitions as tools
from studio.gateway.ui_tools import drafts, inspection, reports, sampling
from studio.gateway.ui_tools.reach import Reach
from studio.models import Job, Role
from studio.queries.access import Actor, require_role
from studio.queries.authoring import first_generation_of, refinement_of, retry_of
from studio.queries.endpoints import servers_behind
from studio.queries.jobs import open_checks
from studio.queries.llm import model_of
from studio.queries.versions import version_to_refine
from studio.upstream.listing import Json

# Hosts give up on a slow call, so the answer must be out within 15 s.
TIMEOUT_SECONDS = 14.0
# A browser may have to start, and to finish other checks first. Most clients wait for 60 s.
BROWSER_TIMEOUT_SECONDS = 50.0
POLL_SECONDS = 0.2

RunTool = Callable[[McpRequest, ServedTool, Json], Awaitable[Json]]
"""Calls an upstream's tool as a `tools/call` with these parameters would."""


async def call_ui_tool(snapshot: Snapshot, request: McpRequest, editor: Actor, run_tool: RunTool) -> Json:
    reach = Reach(snapshot, request.caller)
    try:
        arguments = tools.ARGUMENTS[request.params["name"]].model_validate(request.params.get("arguments") or {})
        await in_thread(require_role, editor, snapshot.endpoint.team, Role.EDITOR)
        return await _Call(reach, request, editor, run_tool, asyncio.get_running_loop().time()).answer(arguments)
    except ValidationError as error:
        faults = (f"{'.'.join(map(str, each['loc']))}: {each['msg']}." for each in error.errors())
        return _result(reports.failure(" ".join(faults)))
    except SpecError as error:
        return _result(reports.of_faults(map(str, error.problems)))
    except (RefusedError, PermissionDenied) as refusal:
        return _result(reports.failure(str(refusal)))


@dataclass(frozen=True)
class _Call:
    reach: Reach
    request: McpRequest
    editor: Actor
    run_tool: RunTool
    started_at: float

    async def answer(self, arguments: tools.Arguments) -> Json:
        match arguments:
            case tools.Catalog():
                texts = await in_thread(inspection.catalog, self.reach, arguments.component)
                return {"content": [{"type": "text", "text": text} for text in texts]}
            case tools.List():
                return _result(await in_thread(inspection.of_all_tools, self.reach))
            case tools.Inspect():
                describe = inspection.as_file if arguments.as_file else inspection.of_tool
                return _result(await in_thread(describe, self.reach, arguments.tool_name))
            case tools.Sample():
                return relay.with_notices(_result(await self._sample(arguments)), self.request.notices)
            case tools.Preview():
                return await self._preview(arguments)
            case tools.Submit():
                return _result(await self._submit(arguments))
            case tools.Refine() | tools.Regenerate():
                job = await in_thread(self._request_generation, arguments)
                await self._wait_for([job], TIMEOUT_SECONDS)
                return _result(await in_thread(reports.of_generation, self.reach, job.pk))
            case _:
                return _result(await self._refresh_tools())

    async def _sample(self, arguments: tools.Sample) -> Json:
        served = await in_thread(sampling.admit_run, self.reach, self.editor, arguments.tool_name)
        # The caller's own connection and account, but a request that cannot be asked questions or be sent notices.
        request = McpRequest(self.request.caller, {"name": served.entry.name, "arguments": arguments.arguments})
        request.session = self.request.session
        try:
            result = await self.run_tool(request, served, request.params)
        except MCPError as error:
            result = relay.tool_error(error.message)
        if request.notices and isinstance(result.get("content"), list):
            result = result | {"content": result["content"][: -len(request.notices)]}
            self.request.notices += request.notices
        return await in_thread(sampling.store_run, self.reach, self.editor, served, arguments.arguments, result)

    async def _preview(self, arguments: tools.Preview) -> Json:
        draft = await in_thread(drafts.read_draft, self.reach, arguments)
        report: Report | None = draft.report
        if not draft.report.failed:
            job = await in_thread(drafts.start_preview, self.reach, self.editor, draft)
            await self._wait_for([job], BROWSER_TIMEOUT_SECONDS)
            report = await in_thread(take_preview, job)
        if report is None:
            return _result_with_pictures(reports.of_unfinished_preview(draft.report), {})
        answer, pictures = await in_thread(reports.of_preview, draft.subject, report)
        return _result_with_pictures(answer, pictures)

    async def _submit(self, arguments: tools.Submit) -> Json:
        draft = await in_thread(drafts.read_draft, self.reach, arguments)
        if draft.report.failed:
            return reports.of_faults(draft.report.faults)
        client = self.request.client_label
        stored = await in_thread(drafts.store, self.reach, self.editor, client, draft, arguments)
        if stored.version:
            checks = open_checks(stored.tool).filter(payload__version_id=stored.version.pk)
            await self._wait_for(await in_thread(list, checks), BROWSER_TIMEOUT_SECONDS)
        news = {"isNew": stored.is_new} | ({"hasNewDescription": True} if stored.has_new_description else {})
        return await in_thread(reports.of_version, self.reach, stored.tool, stored.version) | news

    def _request_generation(self, arguments: tools.Refine | tools.Regenerate) -> Job:
        tool = self.reach.entry_with_our_view(arguments.tool_name).tool
        if model_of(self.reach.endpoint.team) is None:
            raise RefusedError(reports.NO_MODEL)
        parent = version_to_refine(tool)
        if isinstance(arguments, tools.Refine):
            return request_generation(self.editor, tool, refinement_of(parent, arguments.feedback))
        assignment = first_generation_of(tool) if arguments.clear_refinements else retry_of(tool, parent)
        return request_generation(self.editor, tool, assignment, fresh=True)

    async def _refresh_tools(self) -> Json:
        endpoint = self.reach.endpoint
        servers = (
            endpoint.team.servers.filter(is_paused=False) if endpoint.takes_new_tools else servers_behind(endpoint)
        )
        jobs = await in_thread(lambda: [request_discovery(self.editor, server) for server in servers])
        await self._wait_for(jobs, TIMEOUT_SECONDS)
        return await in_thread(reports.of_refresh, self.reach.snapshot, self.request.caller, [job.pk for job in jobs])

    async def _wait_for(self, jobs: Sequence[Job], seconds: float) -> None:
        still_open = Job.objects.filter(pk__in=[job.pk for job in jobs], status__in=Job.OPEN)
        with suppress(TimeoutError):
            async with asyncio.timeout_at(self.started_at + seconds):
                while await in_thread(still_open.exists):  # noqa: ASYNC110 - the row is the truth, and events can be lost
                    await asyncio.sleep(POLL_SECONDS)


def _result(report: Json) -> Json:
    return _result_with_pictures(report, {}) | {"structuredContent": report}


def _result_with_pictures(report: Json, pictures: Mapping[str, bytes]) -> Json:
    """It has no structured content, since some hosts then show their model nothing else."""
    text = json.dumps(report, ensure_ascii=False, separators=(",", ":"))
    images = (
        {"type": "image", "mimeType": "image/png", "data": base64.b64encode(png).decode()} for png in pictures.values()
    )
    return {"content": [{"type": "text", "text": text}, *images], "isError": report.get("status") == reports.FAILED}
