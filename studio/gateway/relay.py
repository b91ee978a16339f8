"""Forwards a request to its upstream, once, and returns the upstream's result unchanged."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

from mcp.shared.exceptions import MCPError
from mcp_types import INTERNAL_ERROR
from pydantic import TypeAdapter, ValidationError

from studio.gateway import lost_state
from studio.gateway.integers import with_large_integers
from studio.gateway.mcp_request import McpRequest
from studio.gateway.routing import Requester, with_connection
from studio.models import Server, Tool, User
from studio.queries.apps import app_answer
from studio.upstream.connection import Connection
from studio.upstream.diagnosis import ServerFailedError
from studio.upstream.downstream import InputRequest
from studio.upstream.errors import RequestRefusedError, UpstreamError
from studio.upstream.listing import Json
from studio.upstream.verbatim import may_mark_headers

MAX_ROUNDS = 10
MAY_HAVE_RUN = "The tool may have run all the same. Check whether it did before you try again."

_Sender = Callable[..., Awaitable[Json]]
"""`Connection.request`, with its `method` argument already set."""
_INPUT_REQUEST: TypeAdapter[InputRequest] = TypeAdapter(InputRequest)


async def call_tool(tool: Tool, params: Json, request: McpRequest, *, is_read_only: bool) -> Json:
    """The upstream's result of a tool call. Raises UpstreamError if the upstream did not answer.

    What else the caller must know about the call is added to `request.notices`.
    """
    if tool.is_app:
        return app_answer()
    server, requester = tool.server, request.requester
    sender = _minding_state(server, requester, _sender_for(tool), request.notices)
    try:
        result = await _relay(server, requester, sender, _upstream_params(tool, params), request)
    except ServerFailedError as error:
        raise _with_warning(error, is_read_only=is_read_only) from None
    if request.unanswered_reason and result.get("isError"):
        request.notices.append(request.unanswered_reason)
    return result


async def run_tool(tool: Tool, arguments: Json, user: User) -> Json:
    """Calls a tool for a user of the studio's pages, who cannot answer elicitation or sampling requests."""
    if tool.is_app:
        return app_answer()
    requester, params = Requester.for_user(user.pk), _upstream_params(tool, {"arguments": arguments})
    # The result may become a sample, so it gets no notice. Only a stateful server's refusal tells of lost state.
    sender = _sender_for(tool)
    if tool.server.is_stateful:
        sender = _minding_state(tool.server, requester, sender, [])
    work = partial(sender, params=params, seconds=tool.server.timeout_seconds)
    try:
        result = await with_connection(tool.server, requester, work)
    except UpstreamError as error:
        return no_answer(tool, error, is_read_only=tool.is_read_only)
    except ServerFailedError as error:
        raise _with_warning(error, is_read_only=tool.is_read_only) from None
    return (
        tool_error("This tool asks for more input, which needs an MCP client.") if _asks_for_input(result) else result
    )


async def forward(server: Server, method: str, params: Json, request: McpRequest) -> Json:
    try:
        return await _relay(server, request.requester, partial(Connection.request, method=method), params, request)
    except UpstreamError as error:
        raise MCPError(INTERNAL_ERROR, f"The request to {server.name} failed. {error}") from None


def no_answer(tool: Tool, error: UpstreamError, *, is_read_only: bool) -> Json:
    """An upstream's failure as a tool error, which both the model and the view can show."""
    warning = f"\n{MAY_HAVE_RUN}" if error.was_sent and not is_read_only else ""
    return tool_error(f"The call to {tool.server.name} failed. {error}{warning}")


def with_notices(result: Json, notices: list[str]) -> Json:
    content = result.get("content", [])
    if not (notices and isinstance(content, list)):
        return result
    return {**result, "content": [*content, *({"type": "text", "text": notice} for notice in notices)]}


def tool_error(message: str) -> Json:
    return {"content": [{"type": "text", "text": message}], "isError": True}


def _sender_for(tool: Tool) -> _Sender:
    marks = may_mark_headers(tool.definition["inputSchema"])
    return partial(Connection.request, method="tools/call", may_mark_headers=marks)


def _minding_state(server: Server, requester: Requester, sender: _Sender, notices: list[str]) -> _Sender:
    """Wraps a sender so that the caller learns of lost state: by a refusal if the server is stateful, else a notice."""

    async def send(connection: Connection, **options: Any) -> Json:
        is_lost = lost_state.is_lost(server, requester, connection)
        if is_lost and server.is_stateful:
            lost_state.note_told(server, requester)
            raise RequestRefusedError(
                f"{lost_state.notice(server)} This call was not sent. The next one starts afresh."
            )
        result = await sender(connection, **options)
        if not _asks_for_input(result):  # Only a final result can carry the notice.
            lost_state.note_use(server, requester, connection)
            if is_lost:
                notices.append(lost_state.notice(server))
        return result

    return send


def _with_warning(error: MCPError, *, is_read_only: bool) -> MCPError:
    return error if is_read_only else MCPError(error.code, f"{error.message}\n{MAY_HAVE_RUN}", error.data)


def _upstream_params(tool: Tool, params: Json) -> Json:
    call = {**params, "name": tool.name}
    if params.get("arguments"):
        call["arguments"] = with_large_integers(params["arguments"], tool.definition["inputSchema"])
    return call


async def _relay(server: Server, requester: Requester, sender: _Sender, params: Json, request: McpRequest) -> Json:
    """Sends the request. If a 2026-07-28 server needs input, asks a handshake-era client and sends it again."""
    send = partial(
        sender,
        downstream=request,
        on_progress=request.on_progress,
        log_level=request.log_level,
        seconds=server.timeout_seconds,
    )
    answers: Json = {}
    has_begun = False
    try:
        for _ in range(MAX_ROUNDS):
            result = await with_connection(server, requester, partial(send, params=params | answers))
            if request.is_modern or not _asks_for_input(result):
                return result
            has_begun = True
            answers = await _answers_to(result, request)
        raise UpstreamError(f"It still asked for input after {MAX_ROUNDS} rounds.")
    except UpstreamError as error:
        error.was_sent |= has_begun
        raise
    except MCPError as error:
        if request.unanswered_reason and request.unanswered_reason not in error.message:
            raise type(error)(error.code, f"{error.message} {request.unanswered_reason}", error.data) from None
        raise


def _asks_for_input(result: Json) -> bool:
    return result.get("resultType") == "input_required"


async def _answers_to(result: Json, request: McpRequest) -> Json:
    responses: dict[str, Any] = {}
    try:
        for key, question in TypeAdapter(Json).validate_python(result.get("inputRequests") or {}).items():
            answer = await request.ask(_INPUT_REQUEST.validate_python(question))
            responses[key] = answer.model_dump(by_alias=True, mode="json", exclude_none=True)
    except ValidationError:
        raise UpstreamError("It asked for input that only a client of MCP 2026-07-28 can give.") from None
    except MCPError as error:
        reason = request.unanswered_reason or f"The client did not answer its question: {error.message}"
        raise UpstreamError(reason) from None
    return {"inputResponses": responses} | {key: result[key] for key in ("requestState",) if key in result}
