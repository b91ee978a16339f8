"""Conversations in which a model may call tools, as the playground has them."""

import json
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import Any, cast

from genui.llm.errors import ModelError, RejectedError, TransientError, TruncatedError
from genui.llm.model import Model
from genui.llm.output_schema import Schema, restricted
from genui.llm.providers import PROVIDERS
from genui.llm.request_options import Message, Request
from genui.llm.streamed_completion import StreamedCompletion
from genui.llm.tokens import count_tokens

OnReply = Callable[[str, str], None]

MAX_REPLY_TOKENS = 8000


class ToolCallingModel(Model):
    """A model that can also continue a conversation in which it may call tools."""

    def converse(
        self, messages: Sequence[Message], tools: Sequence[dict[str, Any]], on_reply: OnReply
    ) -> StreamedCompletion:
        """Returns the model's next message. `tools` are OpenAI's function declarations. Raises ModelError.

        `on_reply` gets all the reasoning and all the text so far, and may raise to abort the request.
        """
        offer = {"tools": [{"type": "function", "function": self._declared(tool)} for tool in tools]} if tools else {}
        options = self._current_options()
        while True:
            request = options.request(messages, None, MAX_REPLY_TOKENS) | offer
            try:
                completion = self._with_retries(partial(self._stream, request, on_reply), lambda _: on_reply("", ""))
                break
            except RejectedError as error:
                options = self._adjust_options(error, options, request)
        self._remember_options(options)
        if completion.is_truncated:
            raise TruncatedError("The model's answer was cut off at its length limit.")
        self._text_of(completion)  # This raises if the model refused.
        return completion

    def _declared(self, tool: dict[str, Any]) -> dict[str, Any]:
        """The tool as this provider accepts it: OpenAI requires `properties`, and Gemini a subset of JSON Schema."""
        schema: Schema = {"properties": {}, **tool["parameters"], "type": "object"}
        if self._config.provider == "gemini":
            with suppress(AttributeError, TypeError, ValueError):  # A malformed schema is sent unchanged.
                schema = restricted(_with_defs(schema), PROVIDERS["gemini"].schema_keywords)
        return {**tool, "parameters": schema}

    def _stream(self, request: Request, on_reply: OnReply) -> StreamedCompletion:
        completion = StreamedCompletion()
        try:
            self._receive(request, completion, lambda: on_reply(*completion.so_far()), _estimate_with_tools)
        except (RejectedError, TransientError) as error:
            if any(completion.so_far()):  # A retry would show the same text twice.
                raise ModelError(str(error)) from None
            raise
        return completion


def _estimate_with_tools(request: Request) -> int:
    return count_tokens(json.dumps(request))


def _with_defs(schema: Schema) -> Schema:
    """Moves the older keyword `definitions` to `$defs`, since dropping it would leave references dangling."""
    if "definitions" not in schema:
        return schema
    moved = {**schema, "$defs": {**schema["definitions"], **schema.get("$defs", {})}}
    return cast(Schema, json.loads(json.dumps(moved).replace('"$ref": "#/definitions/', '"$ref": "#/$defs/')))
