"""The lean path: answers well-formed calls, lists and reads without the SDK's much slower transport.

This module only accepts or declines a request. A declined request goes to the SDK, which words every protocol error.
"""

import asyncio
from collections import OrderedDict
from collections.abc import Callable
from typing import Any
from weakref import ref

import anyio
from mcp.server.runner import modern_error_data
from mcp.server.streamable_http import REQUEST_CANCELLED, check_accept_headers
from mcp.shared import inbound
from mcp.shared.dispatcher import ProgressFnT, coerce_request_id
from mcp_types import DEFAULT_NEGOTIATED_VERSION, INVALID_PARAMS, INVALID_REQUEST, PARSE_ERROR, ErrorData
from mcp_types.methods import validate_client_request
from mcp_types.version import HANDSHAKE_PROTOCOL_VERSIONS
from starlette.requests import Request
from starlette.types import Send

from studio.endpoint.reply import Reply
from studio.gateway.caller import SCOPE_KEY, Caller
from studio.gateway.encoding import encode, encode_result
from studio.gateway.mcp_request import McpRequest
from studio.gateway.server import EndpointServer
from studio.gateway.sessions import Session
from studio.gateway.snapshot import OurView, Snapshot
from studio.upstream.downstream import InputRequest, RelayedNotification
from studio.upstream.listing import Json
from studio.upstream.verbatim import may_mark_headers

METHODS = ("tools/call", "tools/list", "resources/read")
KEEP_ALIVE_SECONDS = 15
MAX_ENCODED_ANSWERS = 8

_ENVELOPE = {"jsonrpc", "id", "method", "params"}
# These codes mean HTTP 400 only for a faulty JSON-RPC envelope, and the lean path declines such requests.
_STATUS_OF = dict(inbound.ERROR_CODE_HTTP_STATUS) | dict.fromkeys((PARSE_ERROR, INVALID_REQUEST, INVALID_PARAMS), 200)

_answering: set[asyncio.Task[None]] = set()
_encoded: OrderedDict[tuple[object, ...], tuple[ref[Snapshot], Json, bytes]] = OrderedDict()


class LeanRequest(McpRequest):
    def __init__(
        self, server: EndpointServer, caller: Caller, message: Json, session: Session | None, send: Send, modern: bool
    ) -> None:
        super().__init__(caller, message.get("params", {}), is_modern=modern)
        self.session = session
        self._server = server
        self._method: str = message["method"]
        self._key = coerce_request_id(message["id"])
        self._reply = Reply(send, message["id"], is_modern=modern, session_id=session.key if session else None)
        self._scope = anyio.CancelScope()

    @property
    def is_answered_locally(self) -> bool:
        if self._method == "resources/read":
            return isinstance(self._server.snapshot.view_at(self.params["uri"]), OurView)
        return self._method == "tools/list"

    @property
    def on_progress(self) -> ProgressFnT | None:
        return self._report_progress if self.asks_for_progress else None

    async def ask(self, question: InputRequest) -> Any:
        if not (self.session and self.can_answer(question)):
            return await super().ask(question)
        if self._reply.has_ended:
            return await self.session.ask(question)
        return await self.session.questions.ask(question, self, self._reply.send)

    async def notify(self, notification: RelayedNotification) -> None:
        if self.wants(notification):
            await self._reply.send(notification.model_dump(by_alias=True, mode="json", exclude_none=True))

    async def serve(self, http: Request, on_activity: Callable[[], None]) -> None:
        on_activity()
        if self.is_answered_locally:
            await self._answer()
            return
        if self.session:
            self.session.requests[self._key] = self._scope
        _answering.add(task := asyncio.create_task(self._answer()))
        task.add_done_callback(_answering.discard)
        while True:
            try:
                async with asyncio.timeout(KEEP_ALIVE_SECONDS):
                    await http.receive()  # Returns when the response ends or the caller disconnects.
                break
            except TimeoutError:
                on_activity()
                await self._reply.keep_alive()
        if not (self._reply.has_ended or self.session):  # In a session, only a notification cancels.
            self._scope.cancel()

    async def _answer(self) -> None:
        snapshot = self._server.snapshot  # Not stored, since sockets and timers keep a request alive for long.
        try:
            with self._scope:
                result = self._encode(snapshot, await self._server.handlers[self._method](snapshot, self))
        except Exception as error:
            await self._fail(modern_error_data(error))
        else:
            if self._scope.cancelled_caught:
                await self._fail(ErrorData(code=REQUEST_CANCELLED, message="Request cancelled"))
            else:
                await self._reply.end(b"result", result)
        finally:
            if self.session:
                self.session.requests.pop(self._key, None)
                self.session.questions.end_those_of(self)

    async def _fail(self, error: ErrorData) -> None:
        await self._reply.end(b"error", encode(error.model_dump(exclude_none=True)), _STATUS_OF.get(error.code, 200))

    def _encode(self, snapshot: Snapshot, answer: Json) -> bytes:
        """Encodes a result. Tool lists and views are large and seldom change, so their encodings are cached."""
        if not self.is_answered_locally:
            return encode_result(self._server.shape_result(self._method, answer, self))
        caller = self.caller
        kind = self.is_modern, caller.is_read_only, caller.editor is None
        key = snapshot.endpoint.pk, self._method == "resources/read" and self.params["uri"][:500], kind
        known = _encoded.pop(key, None)
        if not (known and known[0]() is snapshot and known[1] == answer):
            known = ref(snapshot), answer, encode(self._server.shape_result(self._method, answer, self))
        _encoded[key] = known
        if len(_encoded) > MAX_ENCODED_ANSWERS:
            _encoded.popitem(last=False)
        return known[2]

    async def _report_progress(self, progress: float, total: float | None, message: str | None) -> None:
        params = {
            "progressToken": self._meta["progressToken"],
            "progress": progress,
            "total": total,
            "message": message,
        }
        given = {name: value for name, value in params.items() if value is not None}
        await self._reply.send({"method": "notifications/progress", "params": given})


def accept(
    server: EndpointServer, http: Request, message: Json, session: Session | None, send: Send
) -> LeanRequest | None:
    """The request, ready to be served on the lean path, or None if the SDK must handle it."""
    if not _is_well_formed(http, message):
        return None
    revision = http.headers.get(inbound.MCP_PROTOCOL_VERSION_HEADER, DEFAULT_NEGOTIATED_VERSION)
    is_modern = revision not in HANDSHAKE_PROTOCOL_VERSIONS
    if session and (is_modern or coerce_request_id(message["id"]) in session.requests):
        return None
    try:
        validate_client_request(message["method"], session.revision if session else revision, message.get("params"))
    except (KeyError, ValueError):  # An unknown method, or else an invalid revision or parameters.
        return None
    if is_modern and not _headers_agree(server, http, message):
        return None
    return LeanRequest(server, http.scope[SCOPE_KEY], message, session, send, is_modern)


def handle_cancellation(message: Json, session: Session) -> None:
    """Cancels a request on the lean path. The SDK gets the notification too, for the requests that it handles."""
    match message:
        case {"method": "notifications/cancelled", "params": {"requestId": int(cancelled) | str(cancelled)}}:
            if pending := session.requests.get(coerce_request_id(cancelled)):
                pending.cancel()


def _is_well_formed(http: Request, message: Json) -> bool:
    return (
        message.get("method") in METHODS
        and message.get("jsonrpc") == "2.0"
        and type(message.get("id")) in (int, str)
        and isinstance(message.get("params", {}), dict)
        and message.keys() <= _ENVELOPE
        and http.method == "POST"
        and http.headers.get("content-type", "").partition(";")[0] == "application/json"
        and all(check_accept_headers(http))
    )


def _headers_agree(server: EndpointServer, http: Request, message: Json) -> bool:
    headers, params = http.headers, message["params"]
    if inbound.find_duplicated_routing_header(headers.items()):
        return False
    if isinstance(inbound.classify_inbound_request(message, headers=headers), inbound.InboundLadderRejection):
        return False
    schema = server.input_schema(params["name"]) if message["method"] == "tools/call" else None
    if not (schema and may_mark_headers(schema)):
        return True
    return not (inbound.validate_mcp_param_headers(schema, params.get("arguments") or {}, headers))
