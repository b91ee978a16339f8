"""Questions that a call on the lean path puts to its client, whose answers arrive in requests of their own."""

import asyncio
import itertools
from collections.abc import Awaitable, Callable
from typing import Any

import anyio
from mcp.shared.exceptions import MCPError
from mcp_types import CONNECTION_CLOSED, CreateMessageResultWithTools, ElicitRequest, ElicitResult, ErrorData

from studio.upstream.downstream import InputRequest
from studio.upstream.listing import Json

_CALL_ENDED = {"error": {"code": CONNECTION_CLOSED, "message": "The call ended before its client answered."}}


def answer_type(question: InputRequest) -> Any:
    return ElicitResult if isinstance(question, ElicitRequest) else CreateMessageResultWithTools


class OpenQuestions:
    """The questions that one session's client has not answered yet."""

    def __init__(self) -> None:
        self._numbers = itertools.count(1)
        self._waiting: dict[str, tuple[object, asyncio.Future[Json]]] = {}

    async def ask(self, question: InputRequest, call: object, send: Callable[[Json], Awaitable[None]]) -> Any:
        """Sends the question on its call's own stream. Raises MCPError, or ValidationError for a malformed answer."""
        key = f"question-{next(self._numbers)}"  # The SDK numbers its own requests, so text cannot collide with them.
        answer: asyncio.Future[Json] = asyncio.get_running_loop().create_future()
        self._waiting[key] = call, answer
        try:
            await send({"id": key, **question.model_dump(by_alias=True, mode="json", exclude_none=True)})
            message = await answer
        except asyncio.CancelledError:
            with anyio.CancelScope(shield=True):
                await send({"method": "notifications/cancelled", "params": {"requestId": key}})
            raise
        finally:
            self._waiting.pop(key, None)
        if "error" in message:
            error = ErrorData.model_validate(message["error"])
            raise MCPError(error.code, error.message, error.data)
        return answer_type(question).model_validate(message.get("result"), by_name=False)

    def take_answer(self, message: Json) -> bool:
        """Passes a client's message to the question that it answers. Returns False if it answers none."""
        key = message.get("id")
        return isinstance(key, str) and "method" not in message and self._settle(key, message)

    def end_those_of(self, call: object) -> None:
        for key in [key for key, (asker, _) in self._waiting.items() if asker is call]:
            self._settle(key, _CALL_ENDED)

    def _settle(self, key: str, message: Json) -> bool:
        _, answer = self._waiting.pop(key, (None, None))
        if answer and not answer.done():
            answer.set_result(message)
        return answer is not None
