"""The ASGI application behind /mcp/<team>/<endpoint>. Django's middleware is not on this route."""

import logging
import math
from contextlib import suppress
from functools import partial

import anyio
from django.conf import settings
from django.db import DatabaseError
from django.http.request import split_domain_port
from starlette.middleware.cors import CORSMiddleware
from starlette.requests import Request
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from studio.endpoint.refusals import refusal, unauthorized
from studio.endpoint.transport import EndpointTransport
from studio.gateway.access import SCOPE_KEY, identify, is_ours_or_local
from studio.gateway.connection_check import CHECK_HEADER
from studio.gateway.rate_limiter import RateLimiter
from studio.gateway.server import EndpointServer
from studio.gateway.snapshot import Snapshot
from studio.gateway.snapshot_cache import SnapshotCache
from studio.gateway.triggers import note_first_use

logger = logging.getLogger(__name__)

_DATABASE_IS_DOWN = "The studio's database cannot be reached. Try again shortly."


class EndpointApp:
    def __init__(self, snapshots: SnapshotCache) -> None:
        self._snapshots = snapshots
        self._transports: dict[str, EndpointTransport] = {}
        self._rates = RateLimiter()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        try:
            app = await self._route(Request(scope), scope["url_route"]["kwargs"]["address"])
        except DatabaseError:
            logger.exception("A request to an endpoint needed the database")
            app = refusal(503, _DATABASE_IS_DOWN)
        await app(scope, receive, send)

    async def _route(self, request: Request, address: str) -> ASGIApp:
        if split_domain_port(request.headers.get("host", ""))[0] not in settings.ALLOWED_HOSTS:
            return refusal(421, "The studio does not go by this host name. An operator can set GENUI_PUBLIC_URL.")
        if (snapshot := await self._snapshots.get(address)) is None:
            self._stop(address)
            return refusal(404, "There is no endpoint at this URL. Copy it from the studio's endpoint page.")
        origin = request.headers.get("origin")
        if origin and origin in snapshot.endpoint.allowed_origins:
            is_preflight = request.method == "OPTIONS"
            return CORSMiddleware(
                refusal(405, "Send a POST.") if is_preflight else await self._admit(snapshot, request),
                allow_origins=[origin],
                allow_methods=["GET", "POST", "DELETE"],
                allow_headers=["*"],
                expose_headers=["Mcp-Session-Id", "WWW-Authenticate", "Retry-After"],
            )
        if origin and not is_ours_or_local(origin):
            return refusal(
                403, "Pages of this origin may not call this endpoint. An owner can list it in its settings."
            )
        return await self._admit(snapshot, request)

    async def _admit(self, snapshot: Snapshot, request: Request) -> ASGIApp:
        endpoint = snapshot.endpoint
        if (caller := await identify(snapshot, request)) is None:
            return unauthorized(request, endpoint)
        limit = endpoint.requests_per_minute
        if limit and (wait := math.ceil(self._rates.wait_for(endpoint.pk, caller.key, limit))):
            message = f"This endpoint takes {limit} requests a minute from each caller. Try again in {wait} s."
            return refusal(429, message, {"Retry-After": str(wait)})
        if request.scope["url_route"]["kwargs"].get("part") == "elements":
            return JSONResponse(snapshot.elements) if request.method in ("GET", "HEAD") else refusal(405, "Send a GET.")
        request.scope[SCOPE_KEY] = caller
        if CHECK_HEADER not in request.headers:
            note_first_use(snapshot)
        transport = self._transport_for(snapshot)
        if request.method == "GET" or request.headers.get("mcp-method") == "subscriptions/listen":
            return partial(self._stream_while_admitted, transport, snapshot)
        return transport

    def _transport_for(self, snapshot: Snapshot) -> EndpointTransport:
        address = snapshot.endpoint.address
        if address in self._transports and self._transports[address].server.snapshot.endpoint != snapshot.endpoint:
            self._stop(address)
        if address not in self._transports:
            self._transports[address] = EndpointTransport(EndpointServer(snapshot, self._snapshots))
        self._transports[address].server.snapshot = snapshot
        return self._transports[address]

    def _stop(self, address: str) -> None:
        if transport := self._transports.pop(address, None):
            transport.close()

    async def _stream_while_admitted(
        self, app: ASGIApp, snapshot: Snapshot, scope: Scope, receive: Receive, send: Send
    ) -> None:
        """A stream has no end of its own, so it ends with its caller's access."""
        is_open = False

        async def note(message: Message) -> None:
            nonlocal is_open
            is_open = message.get("more_body", message["type"] == "http.response.start")
            await send(message)

        async def watch(seen: Snapshot | None) -> None:
            with suppress(DatabaseError):
                while seen and await identify(seen, Request(scope)):
                    seen = await self._snapshots.successor(seen)
            tasks.cancel_scope.cancel()

        async with anyio.create_task_group() as tasks:
            tasks.start_soon(watch, snapshot)
            await app(scope, receive, note)
            tasks.cancel_scope.cancel()
        if is_open:
            await send({"type": "http.response.body"})
