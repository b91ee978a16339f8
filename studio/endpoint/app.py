"""The ASGI application behind /mcp/<team>/<endpoint>."""

from functools import partial

import anyio
from mcp_types import INVALID_REQUEST
from starlette.requests import Request
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from studio.endpoint.refused_calls import RefusedCalls
from studio.endpoint.stream_probe import probe_stream
from studio.endpoint.transport import EndpointTransport
from studio.gateway.admission import Admission, HttpError, read_body
from studio.gateway.connector_walk import CHECK_HEADER, WANTS_STREAM
from studio.gateway.server import EndpointServer
from studio.gateway.snapshot import Snapshot
from studio.gateway.triggers import note_first_use

_CORS = {
    "allow_methods": ["GET", "POST", "DELETE"],
    "expose_headers": ["Mcp-Session-Id", "WWW-Authenticate", "Retry-After"],
}


class EndpointApp:
    def __init__(self, admission: Admission) -> None:
        self._admission = admission
        self._refused_calls = RefusedCalls()
        self._transports: dict[str, EndpointTransport] = {}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        await self._admission.serve(Request(scope, receive), send, self._respond, self._refuse, _CORS)

    async def _respond(self, request: Request, snapshot: Snapshot) -> ASGIApp:
        try:
            await self._admission.admit_to_mcp(request, snapshot)
        except HttpError as error:
            await self._refused_calls.record(request, snapshot, error)
            raise
        if request.scope["url_route"]["kwargs"].get("part") == "elements":
            if request.method not in ("GET", "HEAD"):
                raise HttpError(405, "Send a GET.")
            return JSONResponse(snapshot.elements)
        if CHECK_HEADER not in request.headers:
            note_first_use(snapshot)
        elif request.headers[CHECK_HEADER] == WANTS_STREAM:
            return probe_stream()
        app = partial(self._transport_for(snapshot).handle, await read_body(request))
        if request.method == "GET" or request.headers.get("mcp-method") == "subscriptions/listen":
            return partial(self._stream_while_admitted, app, snapshot)
        return app

    def _refuse(self, request: Request, error: HttpError) -> ASGIApp:
        if error.status == 404:  # The endpoint may have been removed while it had sessions.
            self._stop(request.scope["url_route"]["kwargs"]["address"])
        body = {"jsonrpc": "2.0", "id": None, "error": {"code": INVALID_REQUEST, "message": error.message}}
        return JSONResponse(body, error.status, error.headers)

    def _transport_for(self, snapshot: Snapshot) -> EndpointTransport:
        address = snapshot.endpoint.address
        if address in self._transports and self._transports[address].server.snapshot.endpoint != snapshot.endpoint:
            self._stop(address)
        if address not in self._transports:
            self._transports[address] = EndpointTransport(EndpointServer(snapshot, self._admission.snapshots))
        self._transports[address].server.snapshot = snapshot
        return self._transports[address]

    def _stop(self, address: str) -> None:
        if transport := self._transports.pop(address, None):
            transport.close()

    async def _stream_while_admitted(
        self, app: ASGIApp, snapshot: Snapshot, scope: Scope, receive: Receive, send: Send
    ) -> None:
        """Serves an event stream, which would never end by itself, until its caller loses access."""
        is_open = False

        async def tracking_send(message: Message) -> None:
            nonlocal is_open
            is_open = message.get("more_body", message["type"] == "http.response.start")
            await send(message)

        async def watch_access() -> None:
            await self._admission.wait_until_access_ends(Request(scope), snapshot)
            tasks.cancel_scope.cancel()

        async with anyio.create_task_group() as tasks:
            tasks.start_soon(watch_access)
            await app(scope, receive, tracking_send)
            tasks.cancel_scope.cancel()
        if is_open:
            await send({"type": "http.response.body"})
