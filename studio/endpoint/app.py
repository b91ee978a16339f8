"""The ASGI application behind /mcp/<team>/<endpoint>. Django's middleware is not on this route."""

import asyncio
import logging

from django.conf import settings
from django.db import DatabaseError
from mcp.server.streamable_http_manager import StreamableHTTPSessionManager
from mcp.server.transport_security import TransportSecurityMiddleware, TransportSecuritySettings
from mcp_types import INVALID_REQUEST
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.types import ASGIApp, Receive, Scope, Send

from studio.gateway.access import SCOPE_KEY, identify
from studio.gateway.noticing import notice_client
from studio.gateway.server import EndpointServer
from studio.gateway.snapshots import Snapshots
from studio.infra.background import spawn

logger = logging.getLogger(__name__)


class EndpointApp:
    def __init__(self, snapshots: Snapshots) -> None:
        self._snapshots = snapshots
        self._running: dict[int, _RunningEndpoint] = {}
        local_origins = [f"http://{host}:*" for host in settings.LOOPBACK_HOSTS]
        self._security = TransportSecurityMiddleware(
            TransportSecuritySettings(
                allowed_hosts=[f"{host}{port}" for host in settings.ALLOWED_HOSTS for port in ("", ":*")],
                allowed_origins=[*local_origins, *settings.CSRF_TRUSTED_ORIGINS],
            )
        )

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        try:
            app = await self._route(Request(scope), scope["url_route"]["kwargs"]["address"])
        except DatabaseError:
            logger.exception("A request to an endpoint needed the database")
            app = _refusal(503, "The studio's database cannot be reached. Try again shortly.")
        await app(scope, receive, send)

    async def _route(self, request: Request, address: str) -> ASGIApp:
        if refusal := await self._security.validate_request(request):
            return refusal
        snapshot = await self._snapshots.get(address)
        if snapshot is None:
            return _refusal(404, "There is no endpoint at this URL. Copy it from the studio's endpoint page.")
        if (caller := await identify(snapshot, request)) is None:
            return _unauthorized(has_token="authorization" in request.headers)
        request.scope[SCOPE_KEY] = caller
        notice_client(snapshot)
        if snapshot.endpoint.pk not in self._running:
            self._running[snapshot.endpoint.pk] = _RunningEndpoint(EndpointServer(snapshot, self._snapshots))
        running = self._running[snapshot.endpoint.pk]
        running.server.snapshot = snapshot
        return running


class _RunningEndpoint:
    """The SDK's session manager, held open by a task of its own. It keeps no sessions, so any process can answer."""

    def __init__(self, server: EndpointServer) -> None:
        self.server = server
        self._manager = StreamableHTTPSessionManager(self.server, stateless=True)
        self._started = asyncio.Event()
        spawn(self._hold_open())

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        await self._started.wait()
        await self._manager.handle_request(scope, receive, send)

    async def _hold_open(self) -> None:
        async with self._manager.run():
            self._started.set()
            await asyncio.Event().wait()


def _unauthorized(*, has_token: bool) -> Response:
    if has_token:
        response = _refusal(401, "This token is not valid for this endpoint. It may have been revoked.")
    else:
        response = _refusal(401, "This endpoint needs a token, in the header Authorization: Bearer <token>.")
    response.headers["WWW-Authenticate"] = 'Bearer error="invalid_token"' if has_token else "Bearer"
    return response


def _refusal(status: int, message: str) -> Response:
    return JSONResponse({"jsonrpc": "2.0", "id": None, "error": {"code": INVALID_REQUEST, "message": message}}, status)
