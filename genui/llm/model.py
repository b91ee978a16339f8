"""Any OpenAI-compatible chat model. It retries what may pass, and learns what its server will not take."""

import random
import time
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from functools import lru_cache

import httpx2

from genui.llm import failures
from genui.llm.completion import Completion
from genui.llm.errors import ContextTooSmallError, ModelError, RejectedError, TransientError, TruncatedError
from genui.llm.output_schema import Schema, was_ignored, without_nulls
from genui.llm.providers import ModelConfig, Output
from genui.llm.request_options import Message, Request, RequestOptions, output_of
from genui.llm.tokens import Cost, count_tokens

OnProgress = Callable[[int], None]

MAX_ANSWER_LENGTH = 200_000
PROGRESS_SECONDS = 1
FIRST_BACK_OFF_SECONDS = 0.5
# An objection may have been to one request only, and a server may be upgraded.
LEARNED_OPTIONS_SECONDS = 3600
_CUT_TOLERANCE = 8


@dataclass
class _LearnedOptions:
    options: RequestOptions | None = None
    expires: float = 0


@lru_cache(maxsize=256)
def _learned_options(config: ModelConfig) -> _LearnedOptions:
    """Shared by the jobs of one process."""
    return _LearnedOptions()


class Model:
    def __init__(self, config: ModelConfig, http_client: httpx2.Client) -> None:
        # Not at the top, since `openai` is slow to import and most processes never ask a model.
        from genui.llm.client import Client

        self.name = config.name
        self.spent = Cost()
        """So far, failed requests included."""
        self.output: Output | None = None
        """How the last answer to a schema was held to it."""
        self._config, self._client, self._learned = config, Client(config, http_client), _learned_options(config)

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
        """The text of the answer, which may break the schema all the same. Raises ModelError.

        `on_progress` hears how many tokens have come, about once a second, and may raise to abort the request.
        """
        messages = [{**each, "content": each["content"].encode(errors="replace").decode()} for each in messages]
        options = self._current_options()
        while True:
            request = options.request(messages, schema, max_tokens)
            try:
                completion = self._send_with_retries(request, on_progress or (lambda _: None))
            except RejectedError as error:
                options = self._adjust_options(error, options, request)
                continue
            if not (completion.is_truncated and completion.has_thoughts and max_tokens and not options.thinks):
                break
            options = replace(options, thinks=True)
        self._remember_options(options)
        self._require_whole_prompt(request, completion)
        text = self._text_of(completion)
        if schema is None:
            return text
        self.output = output_of(request)
        if self.output is not Output.TEXT and was_ignored(schema, text):
            self.output = Output.TEXT
            self._remember_options(replace(options, ignores_schema=True))
        return without_nulls(text) if output_of(request) is Output.STRICT_SCHEMA else text

    def _current_options(self) -> RequestOptions:
        learned = self._learned.options if time.monotonic() < self._learned.expires else None
        return learned or RequestOptions.documented(self._config)

    def _remember_options(self, options: RequestOptions) -> None:
        if options != self._current_options():
            self._learned.options, self._learned.expires = options, time.monotonic() + LEARNED_OPTIONS_SECONDS

    def _adjust_options(self, error: RejectedError, options: RequestOptions, request: Request) -> RequestOptions:
        is_overflow = failures.is_overflow(error.objection)
        adjusted = options.adjusted_for(error.objection, request)
        # Some servers count the room asked for the answer against the context. Nothing else would make it fit.
        if adjusted and (not is_overflow or adjusted.length_parameter != options.length_parameter):
            return adjusted
        if is_overflow:
            raise ContextTooSmallError(f"The prompt does not fit the model's context. {error}") from None
        raise error

    def _send_with_retries(self, request: Request, on_progress: OnProgress) -> Completion:
        for attempt in range(self._config.retries):
            try:
                return self._send(request, on_progress)
            except TransientError as error:
                back_off = FIRST_BACK_OFF_SECONDS * 2**attempt * random.uniform(0.75, 1.25)  # noqa: S311 - only jitter
                _wait(back_off if error.retry_after is None else error.retry_after, on_progress)
        return self._send(request, on_progress)

    def _send(self, request: Request, on_progress: OnProgress) -> Completion:
        completion, started, next_report = Completion(), time.monotonic(), 0.0
        try:
            with closing(self._client.complete(request)) as chunks:
                for chunk in chunks:
                    completion.add(chunk)
                    if time.monotonic() >= next_report and (tokens := completion.output_tokens):
                        on_progress(tokens)
                        next_report = time.monotonic() + PROGRESS_SECONDS
        finally:
            read = (completion.input_tokens or _estimate(request)) if completion.has_begun else 0
            self.spent += Cost(read, completion.output_tokens, time.monotonic() - started)
        if not completion.has_begun:
            raise ModelError("The model's URL did not answer with a chat completion. Does it end in /v1?")
        if not completion.has_ended:
            raise failures.connection_lost(self._config)
        return completion

    def _require_whole_prompt(self, request: Request, completion: Completion) -> None:
        """Ollama drops what does not fit, and answers as if nothing had happened."""
        if not (
            completion.input_tokens
            and (self._current_options().provider.truncates_prompts or completion.fingerprint == "fp_ollama")
        ):
            return
        if _was_cut(completion.input_tokens, _estimate(request), self._client.ollama_context_length()):
            raise ContextTooSmallError(
                f"The prompt does not fit the model's context: Ollama cut it to {completion.input_tokens} tokens. "
                "Start Ollama with a larger OLLAMA_CONTEXT_LENGTH."
            )

    def _text_of(self, completion: Completion) -> str:
        if completion.refusal or completion.finish_reason.startswith(("content_filter", "refusal")):
            raise ModelError(f"The model refused. {failures.quote(completion.refusal, self._config)}".strip())
        if completion.is_truncated:
            raise TruncatedError("The model's answer was cut off at its length limit. Ask for a smaller change.")
        if len(text := completion.text) > MAX_ANSWER_LENGTH:
            raise ModelError(f"The model's answer is over {MAX_ANSWER_LENGTH:,} characters long.")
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
