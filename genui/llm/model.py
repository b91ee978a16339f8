"""Requests to one model, with retries for transient failures and adjustments for options that its server rejects."""

import json
import random
import time
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from typing import TypeVar

import httpx2

from genui.llm import failures
from genui.llm.completion import Completion, as_text
from genui.llm.errors import ContextTooSmallError, ModelError, RejectedError, TransientError, TruncatedError
from genui.llm.output_schema import Schema, from_strict, was_ignored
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
    """A model behind an OpenAI-compatible API."""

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
        on_progress = on_progress or (lambda _: None)
        request, completion = self._negotiate(
            lambda options: options.request(messages, schema, max_tokens),
            lambda request, options: self._with_retries(
                partial(self._send, request, options, on_progress), on_progress
            ),
        )
        text = self._text_of(completion)
        if schema is None:
            return text
        self.output = output_of(request)
        if self.output is not Output.TEXT and was_ignored(schema, text):
            self.output = Output.TEXT
            self._remember_options(replace(self._current_options(), ignores_schema=True))
        return from_strict(text) if output_of(request) is Output.STRICT_SCHEMA else text

    def _negotiate(
        self,
        compose: Callable[[RequestOptions], Request],
        send: Callable[[Request, RequestOptions], AnyCompletion],
        mend: Callable[[str], bool] = lambda _: False,
    ) -> tuple[Request, AnyCompletion]:
        """Sends a request until the server accepts its options, and once more if reasoning left no room to answer.

        `mend` hears each objection first, and says whether it has changed what `compose` will give.
        """
        options, may_get_more_room = self._current_options(), True
        while True:
            request = compose(options)
            try:
                completion = send(request, options)
            except RejectedError as error:
                options = options if mend(error.objection) else self._adjust_options(error, options, request)
                continue
            roomier = options.with_more_room_to_think(request)
            if not (completion.needs_room_to_think and may_get_more_room and roomier):
                break
            options, may_get_more_room = roomier, False
        self._remember_options(options)
        self._require_whole_prompt(request, completion)
        return request, completion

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

    def _send(self, request: Request, options: RequestOptions, on_progress: OnProgress) -> Completion:
        completion, next_report = Completion(), 0.0

        def report() -> None:
            nonlocal next_report
            if time.monotonic() >= next_report and (tokens := completion.output_tokens):
                on_progress(tokens)
                next_report = time.monotonic() + PROGRESS_SECONDS

        self._receive(request, options, completion, report)
        return completion

    def _receive(
        self, request: Request, options: RequestOptions, completion: Completion, on_chunk: Callable[[], None]
    ) -> None:
        """Sends one request, fills `completion`, and adds the cost."""
        send = self._client.respond if options.uses_responses_api(request) else self._client.complete
        started = time.monotonic()
        try:
            with closing(send(request)) as chunks:
                for chunk in chunks:
                    completion.add(chunk)
                    on_chunk()
        finally:
            read = (completion.input_tokens or _estimate(request)) if completion.has_begun else 0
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
    """The tokens of a request's text, calls and tools. Images are left out, since their size says nothing."""
    messages = request["messages"]
    functions = [*request.get("tools", ()), *(call for message in messages for call in message.get("tool_calls", ()))]
    texts = [as_text(message["content"]) for message in messages]
    texts += [json.dumps(each["function"], ensure_ascii=False, separators=(",", ":")) for each in functions]
    return sum(map(count_tokens, texts))


def _was_cut(read: int, estimate: int, context: int | None) -> bool:
    """Whether the provider silently truncated the prompt."""
    # No tokenizer needs so few tokens. But Ollama also drops some keywords of tools, even from a prompt that fits.
    if read < estimate / 2 and estimate > (context or 0) / 2:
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
