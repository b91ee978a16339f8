"""The ASGI application behind /mcp/<team>/<endpoint>/agui. Django's middleware is not on this route."""

import logging
import math
from collections import Counter
from collections.abc import Awaitable, Callable
from functools import partial

import anyio
from ag_ui import core as agui
from django.conf import settings
from django.core.exceptions import PermissionDenied
from django.db import DatabaseError
from django.http.request import split_domain_port
from starlette.middleware.cors import CORSMiddleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from studio.actions.errors import RefusedError
from studio.background import spawn
from studio.gateway.access import Caller, identify, is_ours_or_local
from studio.gateway.rate_limiter import RateLimiter
from studio.gateway.snapshot import Snapshot
from studio.gateway.snapshot_cache import SnapshotCache
from studio.models import Endpoint
from studio.playground import view_requests
from studio.playground.endpoint_client import EndpointClients, GetClient
from studio.playground.inputs import Input
from studio.playground.members import member_behind
from studio.playground.runs import Ending, Run, StoredRun
from studio.playground.stream import EventStream

logger = logging.getLogger(__name__)

# Each run holds a thread, and may overdraw the budget by one answer.
MAX_RUNS_PER_TEAM = 32


class HttpError(Exception):
    def __init__(self, status: int, message: str, headers: dict[str, str] | None = None) -> None:
        self.response = JSONResponse({"error": message}, status, headers)


class AgentApp:
    def __init__(self, snapshots: SnapshotCache) -> None:
        self._snapshots, self._clients = snapshots, EndpointClients(snapshots)
        self._rates = RateLimiter()
        self._runs: Counter[int] = Counter()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request, origins = Request(scope, receive), []
        try:
            snapshot = await self._find(request)
            origins = _origins_for(request, snapshot.endpoint)
            app: ASGIApp = await self._answer(request, snapshot)
        except HttpError as error:
            app = error.response
        except (RefusedError, PermissionDenied) as refusal:
            app = HttpError(422 if isinstance(refusal, RefusedError) else 403, str(refusal)).response
        except DatabaseError:
            logger.exception("A run needed the database")
            app = HttpError(503, "The studio's database cannot be reached. Try again shortly.").response
        except ClientDisconnect:
            return
        if origins:
            app = CORSMiddleware(app, allow_origins=origins, allow_methods=["POST"], allow_headers=["*"])
        await app(scope, receive, send)

    async def _find(self, request: Request) -> Snapshot:
        if split_domain_port(request.headers.get("host", ""))[0] not in settings.ALLOWED_HOSTS:
            raise HttpError(421, "The studio does not go by this host name. An operator can set GENUI_PUBLIC_URL.")
        if (snapshot := await self._snapshots.get(request.scope["url_route"]["kwargs"]["address"])) is None:
            raise HttpError(404, "There is no endpoint at this URL. Copy it from the studio's endpoint page.")
        return snapshot

    async def _answer(self, request: Request, snapshot: Snapshot) -> EventStream:
        if request.method != "POST":
            raise HttpError(405, "Send a POST with an AG-UI RunAgentInput.", {"Allow": "POST"})
        endpoint = snapshot.endpoint
        member = await member_behind(request, endpoint)
        caller = member.caller if member else await _admitted_client(request, snapshot)
        limit = endpoint.requests_per_minute
        if limit and (wait := math.ceil(self._rates.wait_for(endpoint.pk, caller.key, limit))):
            message = f"This endpoint takes {limit} requests a minute from each caller. Try again in {wait} s."
            raise HttpError(429, message, {"Retry-After": str(wait)})
        given = Input(await _body_of(request))
        if given.page and not member:
            raise HttpError(403, "Stored threads and drafts are for members, in the studio's own page. Sign in there.")
        get_client = partial(
            self._clients.get_client, endpoint.address, caller, drafts=bool(given.page and given.page.drafts)
        )
        stream = EventStream(renders_markdown=bool(given.page))
        stream.emit(agui.RunStartedEvent(thread_id=given.run.thread_id, run_id=given.run.run_id))
        if given.view_request:
            stream.on_disconnect = _start(stream, partial(_relay, given, given.view_request, get_client)).cancel
            return stream
        if self._runs[endpoint.team_id] >= MAX_RUNS_PER_TEAM:
            raise HttpError(429, f"This team has {MAX_RUNS_PER_TEAM} runs going. Try again when one has ended.")
        if member and given.page:
            run: Run = StoredRun(given, endpoint, get_client, stream.emit, member.user)
        else:
            run = Run(given, endpoint, get_client, stream.emit)
        self._runs[endpoint.team_id] += 1  # Before any wait, or a burst of requests would all find room.
        try:
            await run.prepare()
        except BaseException:
            self._runs[endpoint.team_id] -= 1
            raise
        scope = _start(stream, partial(self._complete, run))
        if not run.outlives_client:
            stream.on_disconnect = scope.cancel
        return stream

    async def _complete(self, run: Run) -> Ending:
        try:
            return await run.complete()
        finally:
            self._runs[run.endpoint.team_id] -= 1


def _start(stream: EventStream, work: Callable[[], Awaitable[Ending]]) -> anyio.CancelScope:
    """Outside the request, which Daphne cancels once its client has left."""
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


async def _relay(given: Input, request: view_requests.ViewRequest, get_client: GetClient) -> Ending:
    result = await view_requests.answer(await get_client(), request, is_for_page=bool(given.page))
    return agui.RunFinishedEvent(thread_id=given.run.thread_id, run_id=given.run.run_id, result=result)


def _origins_for(request: Request, endpoint: Endpoint) -> list[str]:
    """The one that may read the answer from another origin, if any."""
    origin = request.headers.get("origin")
    if origin and origin in endpoint.allowed_origins:
        return [origin]
    if origin and not is_ours_or_local(origin):
        raise HttpError(403, "Pages of this origin may not call this endpoint. An owner can list it in its settings.")
    return []


async def _admitted_client(request: Request, snapshot: Snapshot) -> Caller:
    caller = await identify(snapshot, request)
    if caller is None or caller.is_anonymous:
        message = "The agent spends the team's tokens, so it needs a signed-in member, or a token that may chat."
        raise HttpError(401, message, {"WWW-Authenticate": "Bearer"})
    if not caller.may_chat:
        raise HttpError(403, "This token may not chat. An owner can make one that may, on the endpoint's page.")
    return caller


async def _body_of(request: Request) -> bytes:
    # A page of another origin cannot send this type without asking first.
    if request.headers.get("content-type", "").partition(";")[0].strip().lower() != "application/json":
        raise HttpError(415, "Send the body as application/json.")
    body = bytearray()
    async for piece in request.stream():
        body += piece
        if len(body) > settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
            raise HttpError(413, f"The request is over {settings.DATA_UPLOAD_MAX_MEMORY_SIZE >> 20} MB.")
    return bytes(body)
