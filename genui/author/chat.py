"""A model in a conversation, with tools to call."""

import json
import time
from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from typing import Any, cast

from genui.author import failures
from genui.author.chat_reply import ChatReply
from genui.author.errors import AuthorError, RejectedError, TransientError, TruncatedError
from genui.author.manner import Message, Request
from genui.author.model import Model, OnProgress
from genui.author.output_schema import Schema, restricted
from genui.author.providers import PROVIDERS
from genui.author.reply import Reply
from genui.author.tokens import Cost, count_tokens

OnReply = Callable[[str, str], None]

MAX_REPLY_TOKENS = 8000


class ChatModel(Model):
    _on_reply: OnReply | None = None
    """Set while it converses, and not while it is asked."""

    def converse(self, messages: Sequence[Message], tools: Sequence[dict[str, Any]], on_reply: OnReply) -> ChatReply:
        """`tools` are OpenAI's function declarations. Raises AuthorError.

        `on_reply` hears all the thoughts and words so far, and may raise to abort the request.
        """
        offer = {"tools": [{"type": "function", "function": self._declared(tool)} for tool in tools]} if tools else {}
        self._on_reply = on_reply
        try:
            reply = self._send_as_accepted(messages, offer, lambda _: on_reply("", ""))
        finally:
            self._on_reply = None
        if reply.is_truncated:
            raise TruncatedError("The model's answer was cut off at its length limit.")
        self._text_of(reply)  # This raises if it is a refusal.
        return cast(ChatReply, reply)

    def _send_as_accepted(self, messages: Sequence[Message], offer: Request, on_wait: OnProgress) -> Reply:
        manner = self._recall()
        while True:
            request = manner.request(messages, None, MAX_REPLY_TOKENS) | offer
            try:
                reply = self._send_patiently(request, on_wait)
            except RejectedError as error:
                manner = self._yield_to(error, manner, request)
            else:
                self._remember(manner)
                return reply

    def _declared(self, tool: dict[str, Any]) -> dict[str, Any]:
        """OpenAI insists on properties, and Gemini on its part of JSON Schema."""
        schema: Schema = {"properties": {}, **tool["parameters"], "type": "object"}
        if self._config.provider == "gemini":
            with suppress(AttributeError, TypeError, ValueError):  # An odd schema goes as it is, for Gemini to judge.
                schema = restricted(_with_defs(schema), PROVIDERS["gemini"].schema_keywords)
        return {**tool, "parameters": schema}

    def _send(self, request: Request, on_progress: OnProgress) -> Reply:
        if self._on_reply is None:
            return super()._send(request, on_progress)
        reply, started = ChatReply(), time.monotonic()
        try:
            with closing(self._client.complete(request)) as chunks:
                for chunk in chunks:
                    reply.add(chunk)
                    self._on_reply(*reply.so_far())
            if not reply.has_begun:
                raise AuthorError("The model's URL did not answer with a chat completion. Does it end in /v1?")
            if not reply.has_ended:
                raise failures.broke_off(self._config)
        except (RejectedError, TransientError) as error:
            if any(reply.so_far()):  # Asking again would say it twice.
                raise AuthorError(str(error)) from None
            raise
        finally:
            read = (reply.input_tokens or count_tokens(json.dumps(request))) if reply.has_begun else 0
            self.spent += Cost(read, reply.output_tokens, time.monotonic() - started)
        return reply


def _with_defs(schema: Schema) -> Schema:
    """Before 2019, JSON Schema kept shared parts under `definitions`. Dropping that would leave references dangling."""
    if "definitions" not in schema:
        return schema
    moved = {**schema, "$defs": {**schema["definitions"], **schema.get("$defs", {})}}
    return cast(Schema, json.loads(json.dumps(moved).replace('"$ref": "#/definitions/', '"$ref": "#/$defs/')))
