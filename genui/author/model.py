"""Any OpenAI-compatible chat model. It retries what may pass, and learns what its server will not take."""

import random
import time
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from functools import lru_cache

import httpx2

from genui.author import failures
from genui.author.errors import AuthorError, ContextTooSmallError, RejectedError, TransientError, TruncatedError
from genui.author.manner import Manner, Message, Request, output_of
from genui.author.output_schema import Schema, was_ignored, without_nulls
from genui.author.providers import ModelConfig, Output
from genui.author.reply import Reply
from genui.author.tokens import Cost, count_tokens

OnProgress = Callable[[int], None]

MAX_ANSWER_LENGTH = 200_000
PROGRESS_SECONDS = 1
FIRST_BACK_OFF_SECONDS = 0.5
# An objection may have been to one request only, and a server may be upgraded.
MEMORY_SECONDS = 3600
_CUT_TOLERANCE = 8


@dataclass
class _Memory:
    manner: Manner | None = None
    expires: float = 0


@lru_cache(maxsize=256)
def _memory_of(config: ModelConfig) -> _Memory:
    """Shared by the jobs of one process."""
    return _Memory()


class Model:
    def __init__(self, config: ModelConfig, http_client: httpx2.Client) -> None:
        # Not at the top, since `openai` is slow to import and most processes never ask a model.
        from genui.author.client import Client

        self.name = config.name
        self.spent = Cost()
        """So far, failed requests included."""
        self.output: Output | None = None
        """How the last answer to a schema was held to it."""
        self._config, self._client, self._memory = config, Client(config, http_client), _memory_of(config)

    def list_models(self) -> list[str]:
        return self._client.list_models()

    def ask(
        self,
        messages: Sequence[Message],
        *,
        schema: Schema | None = None,
        max_tokens: int | None = None,
        on_progress: OnProgress | None = None,
    ) -> str:
        """The text of the answer, which may break the schema all the same. Raises AuthorError.

        `on_progress` hears how many tokens have come, about once a second, and may raise to abort the request.
        """
        messages = [{**each, "content": each["content"].encode(errors="replace").decode()} for each in messages]
        manner = self._recall()
        while True:
            request = manner.request(messages, schema, max_tokens)
            try:
                reply = self._send_patiently(request, on_progress or (lambda _: None))
            except RejectedError as error:
                manner = self._yield_to(error, manner, request)
                continue
            if not (reply.is_truncated and reply.has_thoughts and max_tokens and not manner.thinks):
                break
            manner = replace(manner, thinks=True)
        self._remember(manner)
        self._require_whole_prompt(request, reply)
        text = self._text_of(reply)
        if schema is None:
            return text
        self.output = output_of(request)
        if self.output is not Output.TEXT and was_ignored(schema, text):
            self.output = Output.TEXT
            self._remember(replace(manner, ignores_schema=True))
        return without_nulls(text) if output_of(request) is Output.STRICT_SCHEMA else text

    def _recall(self) -> Manner:
        learned = self._memory.manner if time.monotonic() < self._memory.expires else None
        return learned or Manner.documented(self._config)

    def _remember(self, manner: Manner) -> None:
        if manner != self._recall():
            self._memory.manner, self._memory.expires = manner, time.monotonic() + MEMORY_SECONDS

    def _yield_to(self, error: RejectedError, manner: Manner, request: Request) -> Manner:
        is_overflow = failures.is_overflow(error.objection)
        humbler = manner.yielding_to(error.objection, request)
        # Some servers count the room asked for the answer against the context. Nothing else would make it fit.
        if humbler and (not is_overflow or humbler.length_parameter != manner.length_parameter):
            return humbler
        if is_overflow:
            raise ContextTooSmallError(f"The prompt does not fit the model's context. {error}") from None
        raise error

    def _send_patiently(self, request: Request, on_progress: OnProgress) -> Reply:
        for attempt in range(self._config.retries):
            try:
                return self._send(request, on_progress)
            except TransientError as error:
                back_off = FIRST_BACK_OFF_SECONDS * 2**attempt * random.uniform(0.75, 1.25)  # noqa: S311 - only jitter
                _wait(back_off if error.retry_after is None else error.retry_after, on_progress)
        return self._send(request, on_progress)

    def _send(self, request: Request, on_progress: OnProgress) -> Reply:
        reply, started, next_report = Reply(), time.monotonic(), 0.0
        try:
            with closing(self._client.complete(request)) as chunks:
                for chunk in chunks:
                    reply.add(chunk)
                    if time.monotonic() >= next_report and (tokens := reply.output_tokens):
                        on_progress(tokens)
                        next_report = time.monotonic() + PROGRESS_SECONDS
        finally:
            read = (reply.input_tokens or _estimate(request)) if reply.has_begun else 0
            self.spent += Cost(read, reply.output_tokens, time.monotonic() - started)
        if not reply.has_begun:
            raise AuthorError("The model's URL did not answer with a chat completion. Does it end in /v1?")
        if not reply.has_ended:
            raise failures.broke_off(self._config)
        return reply

    def _require_whole_prompt(self, request: Request, reply: Reply) -> None:
        """Ollama drops what does not fit, and answers as if nothing had happened."""
        if not (reply.input_tokens and (self._recall().provider.truncates_prompts or reply.fingerprint == "fp_ollama")):
            return
        if _was_cut(reply.input_tokens, _estimate(request), self._client.ollama_context_length()):
            raise ContextTooSmallError(
                f"The prompt does not fit the model's context: Ollama cut it to {reply.input_tokens} tokens. "
                "Start Ollama with a larger OLLAMA_CONTEXT_LENGTH."
            )

    def _text_of(self, reply: Reply) -> str:
        if reply.refusal or reply.finish_reason.startswith(("content_filter", "refusal")):
            raise AuthorError(f"The model refused. {failures.quote(reply.refusal, self._config)}".strip())
        if reply.is_truncated:
            raise TruncatedError("The model's answer was cut off at its length limit. Ask for a smaller change.")
        if len(text := reply.text) > MAX_ANSWER_LENGTH:
            raise AuthorError(f"The model's answer is over {MAX_ANSWER_LENGTH:,} characters long.")
        return text


def _estimate(request: Request) -> int:
    return sum(count_tokens(message["content"]) for message in request["messages"])


def _was_cut(read: int, estimate: int, context: int | None) -> bool:
    """Ollama drops whole messages, and then cuts what is left to the context or, in later releases, to half of it."""
    if read < estimate / 2:  # No tokenizer is that much thriftier than the estimate.
        return True
    if context is None:
        return False
    return abs(read - context) < _CUT_TOLERANCE or (abs(read - context / 2) < _CUT_TOLERANCE and read < estimate * 0.8)


def _wait(seconds: float, on_progress: OnProgress) -> None:
    end = time.monotonic() + seconds
    while (left := end - time.monotonic()) > 0:
        on_progress(0)
        time.sleep(min(left, PROGRESS_SECONDS))
