"""Requests to one model, with retries for transient failures and adjustments for options that its server rejects."""

import random
import time
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from typing import TypeVar

import httpx2

from genui.llm import failures
from genui.llm.completion import Completion
from genui.llm.errors import ContextTooSmallError, ModelError, RejectedError, TransientError, TruncatedError
from genui.llm.output_schema import Schema, was_ignored, without_nulls
from genui.llm.providers import ModelConfig, Output
from genui.llm.request_options import Message, Request, RequestOptions, output_of
from genui.llm.tokens import Cost, count_tokens

OnProgress = Callable[[int], None]
AnyCompletion = TypeVar("AnyCompletion", bound=Completion)

MAX_ANSWER_LENGTH = 200_000
PROGRESS_SECONDS = 1
FIRST_BACK_OFF_SECONDS = 0.5
# Learned options expire, since a rejection may have been of one request only, and a server may be upgraded.
LEARNED_OPTIONS_SECONDS = 3600
_CUT_TOLERANCE = 8


@dataclass
class _LearnedOptions:
    options: RequestOptions | None = None
    expires: float = 0


@lru_cache(maxsize=256)
def _learned_options(config: ModelConfig) -> _LearnedOptions:
    """The options that this model's server last accepted. The jobs of one process share them."""
    return _LearnedOptions()


class Model:
    """A model behind an OpenAI-compatible chat completions API."""

    def __init__(self, config: ModelConfig, http_client: httpx2.Client) -> None:
        # Not at the top, since `openai` is slow to import and most processes never ask a model.
        from genui.llm.client import Client

        self.name = config.name
        self.spent = Cost()
        """The cost of all requests so far, failed ones included."""
        self.output: Output | None = None
        """How the server enforced the schema of the last request that had one."""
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
        """Returns the text of the answer, which the caller must still validate against `schema`. Raises ModelError.

        `on_progress` gets the number of tokens so far, about once a second, and may raise to abort the request.
        """
        messages = [{**each, "content": each["content"].encode(errors="replace").decode()} for each in messages]
        options, on_progress = self._current_options(), on_progress or (lambda _: None)
        while True:
            request = options.request(messages, schema, max_tokens)
            try:
                completion = self._with_retries(partial(self._send, request, on_progress), on_progress)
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
        # Some servers count max_tokens against the context, so dropping it is the one change that cures an overflow.
        if adjusted and (not is_overflow or adjusted.length_parameter != options.length_parameter):
            return adjusted
        if is_overflow:
            raise ContextTooSmallError(f"The prompt does not fit the model's context. {error}") from None
        raise error

    def _with_retries(self, send: Callable[[], AnyCompletion], on_wait: OnProgress) -> AnyCompletion:
        for attempt in range(self._config.retries):
            try:
                return send()
            except TransientError as error:
                back_off = FIRST_BACK_OFF_SECONDS * 2**attempt * random.uniform(0.75, 1.25)  # noqa: S311 - only jitter
                _wait(back_off if error.retry_after is None else error.retry_after, on_wait)
        return send()

    def _send(self, request: Request, on_progress: OnProgress) -> Completion:
        completion, next_report = Completion(), 0.0

        def report() -> None:
            nonlocal next_report
            if time.monotonic() >= next_report and (tokens := completion.output_tokens):
                on_progress(tokens)
                next_report = time.monotonic() + PROGRESS_SECONDS

        self._receive(request, completion, report, _estimate)
        return completion

    def _receive(
        self, request: Request, completion: Completion, on_chunk: Callable[[], None], estimate: Callable[[Request], int]
    ) -> None:
        """Sends one request, fills `completion`, and adds the cost. `estimate` counts unreported input tokens."""
        started = time.monotonic()
        try:
            with closing(self._client.complete(request)) as chunks:
                for chunk in chunks:
                    completion.add(chunk)
                    on_chunk()
        finally:
            read = (completion.input_tokens or estimate(request)) if completion.has_begun else 0
            self.spent += Cost(read, completion.output_tokens, time.monotonic() - started)
        if not completion.has_begun:
            raise ModelError("The model's URL did not answer with a chat completion. Does it end in /v1?")
        if not completion.has_ended:
            raise failures.connection_lost(self._config)

    def _require_whole_prompt(self, request: Request, completion: Completion) -> None:
        """Raises ContextTooSmallError if Ollama cut the prompt, which it does without reporting an error."""
        may_cut = self._current_options().provider.truncates_prompts or completion.fingerprint == "fp_ollama"
        if not (may_cut and completion.input_tokens):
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
    """Whether the provider silently truncated the prompt."""
    if read < estimate / 2:  # No tokenizer needs so many fewer tokens than the estimate.
        return True
    if context is None:
        return False
    # Ollama drops whole messages, and then cuts what is left to the context or, in later releases, to half of it.
    return abs(read - context) < _CUT_TOLERANCE or (abs(read - context / 2) < _CUT_TOLERANCE and read < estimate * 0.8)


def _wait(seconds: float, on_progress: OnProgress) -> None:
    end = time.monotonic() + seconds
    while (left := end - time.monotonic()) > 0:
        on_progress(0)
        time.sleep(min(left, PROGRESS_SECONDS))
