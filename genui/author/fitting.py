"""Sends requests to a model, and makes them fit its limits."""

from collections.abc import Callable

from genui.author.requests import PROMPT_SIZES, PromptSize, Request
from genui.llm.errors import ContextTooSmallError, TruncatedError
from genui.llm.model import Model


class PromptFitter:
    """Sends the requests of one generation. Limits that one request runs into also apply to the later ones."""

    def __init__(self, model: Model, on_progress: Callable[[str], None]) -> None:
        self._model = model
        self._on_progress = on_progress
        self._sizes = list(PROMPT_SIZES)
        self._reply_scale = 1

    def ask(self, step: str, compose: Callable[[PromptSize], Request]) -> str:
        """Tries shorter prompts until one fits. After a TruncatedError, the next reply may be twice as long."""
        while True:
            self._on_progress(step)
            request = compose(self._sizes[0])
            try:
                return self._model.ask(
                    request.messages,
                    schema=request.schema,
                    max_tokens=self._sizes[0].reply_tokens * self._reply_scale,
                    on_progress=lambda tokens: self._on_progress(f"{step}: {tokens:,} tokens so far"),
                )
            except TruncatedError:
                self._reply_scale *= 2
                raise
            except ContextTooSmallError as error:
                if len(self._sizes) == 1:
                    advice = "Give the model a larger context, or shorten the instruction or the style guide."
                    raise ContextTooSmallError(f"Even the shortest prompt does not fit. {advice} {error}") from None
                del self._sizes[0]
                self._reply_scale = 1
