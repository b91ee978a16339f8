"""A model in a conversation, with tools to call."""

import json
import time
from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from typing import Any, cast

from genui.llm import failures
from genui.llm.completion import Completion
from genui.llm.errors import ModelError, RejectedError, TransientError, TruncatedError
from genui.llm.model import Model, OnProgress
from genui.llm.output_schema import Schema, restricted
from genui.llm.providers import PROVIDERS
from genui.llm.request_options import Message, Request
from genui.llm.streamed_completion import StreamedCompletion
from genui.llm.tokens import Cost, count_tokens

OnReply = Callable[[str, str], None]

MAX_REPLY_TOKENS = 8000


class ToolCallingModel(Model):
    _on_reply: OnReply | None = None
    """Set while it converses, and not while it is asked."""

    def converse(
        self, messages: Sequence[Message], tools: Sequence[dict[str, Any]], on_reply: OnReply
    ) -> StreamedCompletion:
        """`tools` are OpenAI's function declarations. Raises ModelError.

        `on_reply` hears all the thoughts and words so far, and may raise to abort the request.
        """
        offer = {"tools": [{"type": "function", "function": self._declared(tool)} for tool in tools]} if tools else {}
        self._on_reply = on_reply
        try:
            completion = self._send_as_accepted(messages, offer, lambda _: on_reply("", ""))
        finally:
            self._on_reply = None
        if completion.is_truncated:
            raise TruncatedError("The model's answer was cut off at its length limit.")
        self._text_of(completion)  # This raises if it is a refusal.
        return cast(StreamedCompletion, completion)

    def _send_as_accepted(self, messages: Sequence[Message], offer: Request, on_wait: OnProgress) -> Completion:
        options = self._current_options()
        while True:
            request = options.request(messages, None, MAX_REPLY_TOKENS) | offer
            try:
                completion = self._send_with_retries(request, on_wait)
            except RejectedError as error:
                options = self._adjust_options(error, options, request)
            else:
                self._remember_options(options)
                return completion

    def _declared(self, tool: dict[str, Any]) -> dict[str, Any]:
        """OpenAI insists on properties, and Gemini on its part of JSON Schema."""
        schema: Schema = {"properties": {}, **tool["parameters"], "type": "object"}
        if self._config.provider == "gemini":
            with suppress(AttributeError, TypeError, ValueError):  # An odd schema goes as it is, for Gemini to judge.
                schema = restricted(_with_defs(schema), PROVIDERS["gemini"].schema_keywords)
        return {**tool, "parameters": schema}

    def _send(self, request: Request, on_progress: OnProgress) -> Completion:
        if self._on_reply is None:
            return super()._send(request, on_progress)
        completion, started = StreamedCompletion(), time.monotonic()
        try:
            with closing(self._client.complete(request)) as chunks:
                for chunk in chunks:
                    completion.add(chunk)
                    self._on_reply(*completion.so_far())
            if not completion.has_begun:
                raise ModelError("The model's URL did not answer with a chat completion. Does it end in /v1?")
            if not completion.has_ended:
                raise failures.connection_lost(self._config)
        except (RejectedError, TransientError) as error:
            if any(completion.so_far()):  # Asking again would say it twice.
                raise ModelError(str(error)) from None
            raise
        finally:
            read = (completion.input_tokens or count_tokens(json.dumps(request))) if completion.has_begun else 0
            self.spent += Cost(read, completion.output_tokens, time.monotonic() - started)
        return completion


def _with_defs(schema: Schema) -> Schema:
    """Before 2019, JSON Schema kept shared parts under `definitions`. Dropping that would leave references dangling."""
    if "definitions" not in schema:
        return schema
    moved = {**schema, "$defs": {**schema["definitions"], **schema.get("$defs", {})}}
    return cast(Schema, json.loads(json.dumps(moved).replace('"$ref": "#/definitions/', '"$ref": "#/$defs/')))
