"""Forwards a request to its upstream, once, and returns the upstream's result unchanged."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

from mcp.shared.exceptions import MCPError
from mcp_types import INTERNAL_ERROR
from pydantic import TypeAdapter, ValidationError

from studio.gateway.integers import with_large_integers
from studio.gateway.mcp_request import McpRequest
from studio.gateway.routing import Requester, with_connection
from studio.models import Server, Tool, User
from studio.upstream.connection import Connection
from studio.upstream.downstream import InputRequest
from studio.upstream.errors import UpstreamError
from studio.upstream.listing import Json
from studio.upstream.verbatim import may_mark_headers

MAX_ROUNDS = 10

_Sender = Callable[..., Awaitable[Json]]
"""`Connection.request`, with its `method` argument already set."""
_INPUT_REQUEST: TypeAdapter[InputRequest] = TypeAdapter(InputRequest)


async def call_tool(tool: Tool, params: Json, request: McpRequest) -> Json:
    """The upstream's result of a tool call. Raises UpstreamError if the upstream did not answer."""
    result = await _relay(tool.server, _sender_for(tool), _upstream_params(tool, params), request)
    if request.unanswered_reason and result.get("isError") and isinstance(result.get("content"), list):
        return {**result, "content": [*result["content"], {"type": "text", "text": request.unanswered_reason}]}
    return result


async def run_tool(tool: Tool, arguments: Json, user: User) -> Json:
    """Calls a tool for a user of the studio's pages, who cannot answer elicitation or sampling requests."""
    params = _upstream_params(tool, {"arguments": arguments})
    work = partial(_sender_for(tool), params=params, seconds=tool.server.timeout_seconds)
    try:
        result = await with_connection(tool.server, Requester(user.pk, f"user-{user.pk}"), work)
    except UpstreamError as error:
        return no_answer(tool, error)
    return (
        tool_error("This tool asks for more input, which needs an MCP client.") if _asks_for_input(result) else result
    )


async def forward(server: Server, method: str, params: Json, request: McpRequest) -> Json:
    try:
        return await _relay(server, partial(Connection.request, method=method), params, request)
    except UpstreamError as error:
        raise MCPError(INTERNAL_ERROR, f"The request to {server.name} failed. {error}") from None


def no_answer(tool: Tool, error: UpstreamError) -> Json:
    """An upstream's failure as a tool error, which both the model and the view can show."""
    return tool_error(f"The call to {tool.server.name} failed. {error}")


def tool_error(message: str) -> Json:
    return {"content": [{"type": "text", "text": message}], "isError": True}


def _sender_for(tool: Tool) -> _Sender:
    marks = may_mark_headers(tool.definition["inputSchema"])
    return partial(Connection.request, method="tools/call", may_mark_headers=marks)


def _upstream_params(tool: Tool, params: Json) -> Json:
    call = {**params, "name": tool.name}
    if params.get("arguments"):
        call["arguments"] = with_large_integers(params["arguments"], tool.definition["inputSchema"])
    return call


async def _relay(server: Server, sender: _Sender, params: Json, request: McpRequest) -> Json:
    """Sends the request. If a 2026-07-28 server needs input, asks a handshake-era client and sends it again."""
    send = partial(
        sender,
        downstream=request,
        on_progress=request.on_progress,
        log_level=request.log_level,
        seconds=server.timeout_seconds,
    )
    answers: Json = {}
    for _ in range(MAX_ROUNDS):
        try:
            result = await with_connection(server, request.requester, partial(send, params=params | answers))
        except MCPError as error:
            if request.unanswered_reason and request.unanswered_reason not in error.message:
                raise MCPError(error.code, f"{error.message} {request.unanswered_reason}", error.data) from None
            raise
        if request.is_modern or not _asks_for_input(result):
            return result
        answers = await _answers_to(result, request)
    raise UpstreamError(f"It still asked for input after {MAX_ROUNDS} rounds.")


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
