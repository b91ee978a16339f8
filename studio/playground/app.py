"""The ASGI application behind /mcp/<team>/<endpoint>/agui."""

import logging
from collections import Counter
from collections.abc import Awaitable, Callable
from functools import partial

import anyio
from ag_ui import core as agui
from django.core.exceptions import PermissionDenied
from django.utils import timezone
from starlette.requests import Request
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from studio.actions.errors import RefusedError
from studio.background import spawn
from studio.gateway.admission import Admission, HttpError, read_body
from studio.gateway.snapshot import Snapshot
from studio.models import Endpoint
from studio.playground import view_requests
from studio.playground.endpoint_client import EndpointClient, EndpointClients, GetClient
from studio.playground.inputs import Input
from studio.playground.reruns import store_rerun
from studio.playground.run_access import RunAccess
from studio.playground.runs import Ending, Run, StoredRun
from studio.playground.stream import EventStream
from studio.playground.transcript import Emit

logger = logging.getLogger(__name__)

# Each run holds a thread, and may overdraw the budget by one answer.
MAX_RUNS_PER_TEAM = 32


class AgentApp:
    def __init__(self, admission: Admission) -> None:
        self._admission, self._clients = admission, EndpointClients(admission.snapshots)
        self._runs: Counter[int] = Counter()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        await self._admission.serve(Request(scope, receive), send, self._respond, _refuse, {"allow_methods": ["POST"]})

    async def _respond(self, request: Request, snapshot: Snapshot) -> EventStream:
        caller = await self._admission.admit_to_agent(request, snapshot)
        if request.method != "POST":
            raise HttpError(405, "Send a POST with an AG-UI RunAgentInput.", {"Allow": "POST"})
        # A browser sends this content type from another origin only after a CORS preflight.
        if request.headers.get("content-type", "").partition(";")[0].strip().lower() != "application/json":
            raise HttpError(415, "Send the body as application/json.")
        access = RunAccess(self._admission, request, snapshot, caller)
        try:
            return await self._start_run(Input(await read_body(request)), snapshot.endpoint, access)
        except (RefusedError, PermissionDenied) as refusal:
            raise HttpError(422 if isinstance(refusal, RefusedError) else 403, str(refusal)) from None

    async def _start_run(self, given: Input, endpoint: Endpoint, access: RunAccess) -> EventStream:
        caller = access.caller
        if given.page and not caller.member:
            raise HttpError(403, "Stored threads and drafts are for members, in the studio's own page. Sign in there.")

        async def get_client() -> EndpointClient:
            await access.confirm()
            return await self._clients.get_client(
                endpoint.address, caller, drafts=bool(given.page and given.page.drafts)
            )

        stream = EventStream(renders_markdown=bool(given.page))
        stream.emit(agui.RunStartedEvent(thread_id=given.run.thread_id, run_id=given.run.run_id))
        if given.view_request:
            stream.on_disconnect = _start(
                stream, partial(_relay, given, given.view_request, get_client, stream.emit)
            ).cancel
            return stream
        if self._runs[endpoint.team_id] >= MAX_RUNS_PER_TEAM:
            raise HttpError(429, f"This team has {MAX_RUNS_PER_TEAM} runs going. Try again when one has ended.")
        if caller.member and given.page:
            run: Run = StoredRun(given, endpoint, get_client, stream.emit, caller.member)
        else:
            run = Run(given, endpoint, get_client, stream.emit)
        self._runs[endpoint.team_id] += 1  # Before any await, or a burst of requests would all pass the limit.
        try:
            await run.prepare()
        except BaseException:
            self._runs[endpoint.team_id] -= 1
            raise
        scope = _start(stream, partial(self._complete, run, access))
        if not run.outlives_client:
            stream.on_disconnect = scope.cancel
        return stream

    async def _complete(self, run: Run, access: RunAccess) -> Ending:
        try:
            return await run.complete(access)
        finally:
            self._runs[run.endpoint.team_id] -= 1


def _start(stream: EventStream, work: Callable[[], Awaitable[Ending]]) -> anyio.CancelScope:
    """Runs the work in a task of its own, because Daphne cancels a request's task when the client disconnects."""
    scope = anyio.CancelScope()

    async def until_the_end() -> None:
        with scope:
            try:
                stream.emit(await work())
            except Exception:
                logger.exception("A run could not be ended")
                stream.emit(agui.RunErrorEvent(message="The studio failed. Its log has the cause.", code="internal"))

    spawn(until_the_end())
    return scope


async def _relay(given: Input, request: view_requests.ViewRequest, get_client: GetClient, emit: Emit) -> Ending:
    client, started_at = await get_client(), timezone.now()
    result = await view_requests.answer(client, request, is_for_page=bool(given.page))
    if stored := await store_rerun(client, given, result, started_at):
        emit(stored)
    return agui.RunFinishedEvent(thread_id=given.run.thread_id, run_id=given.run.run_id, result=result)


def _refuse(request: Request, error: HttpError) -> ASGIApp:
    return JSONResponse({"error": error.message}, error.status, error.headers)
