"""Where a request goes: to the upstream, once, with its answer handed back as it came."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

from mcp.shared.exceptions import MCPError
from mcp_types import INTERNAL_ERROR
from pydantic import TypeAdapter, ValidationError

from studio.gateway.exchange import Exchange
from studio.gateway.integers import with_large_integers
from studio.gateway.routes import Requester, reach
from studio.models import Server, Tool, User
from studio.upstream.connection import Connection
from studio.upstream.errors import UpstreamError
from studio.upstream.guests import Question
from studio.upstream.listing import Json
from studio.upstream.verbatim import may_mark_headers

MAX_ROUNDS = 10

_Asking = Callable[..., Awaitable[Json]]
"""`Connection.request`, with its method chosen."""
_QUESTION: TypeAdapter[Question] = TypeAdapter(Question)


async def call_tool(tool: Tool, params: Json, exchange: Exchange) -> Json:
    """Raises UpstreamError if there was no answer."""
    result = await _relay(tool.server, _calling(tool), _call_of(tool, params), exchange)
    if exchange.unasked and result.get("isError") and isinstance(result.get("content"), list):
        return {**result, "content": [*result["content"], {"type": "text", "text": exchange.unasked}]}
    return result


async def run_tool(tool: Tool, arguments: Json, user: User) -> Json:
    """For a person in the studio, who cannot be asked anything."""
    work = partial(_calling(tool), params=_call_of(tool, {"arguments": arguments}), seconds=tool.server.timeout_seconds)
    try:
        result = await reach(tool.server, Requester(user.pk, f"user-{user.pk}"), work)
    except UpstreamError as error:
        return no_answer(tool, error)
    return tool_error("This tool asks for more input, which takes a client.") if _asks_for_input(result) else result


async def request(server: Server, method: str, params: Json, exchange: Exchange) -> Json:
    try:
        return await _relay(server, partial(Connection.request, method=method), params, exchange)
    except UpstreamError as error:
        raise MCPError(INTERNAL_ERROR, f"The request to {server.name} failed. {error}") from None


def no_answer(tool: Tool, error: UpstreamError) -> Json:
    """A tool error, which both the model and the view can show."""
    return tool_error(f"The call to {tool.server.name} failed. {error}")


def tool_error(message: str) -> Json:
    return {"content": [{"type": "text", "text": message}], "isError": True}


def _calling(tool: Tool) -> _Asking:
    marks = may_mark_headers(tool.definition["inputSchema"])
    return partial(Connection.request, method="tools/call", may_mark_headers=marks)


def _call_of(tool: Tool, params: Json) -> Json:
    call = {**params, "name": tool.name}
    if params.get("arguments"):
        call["arguments"] = with_large_integers(params["arguments"], tool.definition["inputSchema"])
    return call


async def _relay(server: Server, asking: _Asking, params: Json, exchange: Exchange) -> Json:
    """A 2026-07-28 server asks by answering, and gets the request again. For older clients, that is done here."""
    send = partial(
        asking,
        guest=exchange,
        on_progress=exchange.on_progress,
        log_level=exchange.log_level,
        seconds=server.timeout_seconds,
    )
    answers: Json = {}
    for _ in range(MAX_ROUNDS):
        try:
            result = await reach(server, exchange.requester, partial(send, params=params | answers))
        except MCPError as error:
            if exchange.unasked and exchange.unasked not in error.message:
                raise MCPError(error.code, f"{error.message} {exchange.unasked}", error.data) from None
            raise
        if exchange.is_modern or not _asks_for_input(result):
            return result
        answers = await _answers_to(result, exchange)
    raise UpstreamError(f"It still asked for input after {MAX_ROUNDS} rounds.")


def _asks_for_input(result: Json) -> bool:
    return result.get("resultType") == "input_required"


async def _answers_to(result: Json, exchange: Exchange) -> Json:
    responses: dict[str, Any] = {}
    try:
        for key, question in TypeAdapter(Json).validate_python(result.get("inputRequests") or {}).items():
            answer = await exchange.ask(_QUESTION.validate_python(question))
            responses[key] = answer.model_dump(by_alias=True, mode="json", exclude_none=True)
    except ValidationError:
        raise UpstreamError("It asked for input that only a client of MCP 2026-07-28 can give.") from None
    except MCPError as error:
        raise UpstreamError(exchange.unasked or f"The client did not answer its question: {error.message}") from None
    return {"inputResponses": responses} | {key: result[key] for key in ("requestState",) if key in result}
