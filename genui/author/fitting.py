"""Sends requests to a model, and makes them fit its limits."""

from collections.abc import Callable

from genui.author.requests import PROMPT_SIZES, PromptSize, Request
from genui.llm.errors import ContextTooSmallError, TruncatedError
from genui.llm.model import Model


class PromptFitter:
    """What it learns of the model's limits holds for the later requests of the same generation."""

    def __init__(self, model: Model, on_progress: Callable[[str], None]) -> None:
        self._model = model
        self._on_progress = on_progress
        self._sizes = list(PROMPT_SIZES)
        self._room = 1

    def ask(self, step: str, compose: Callable[[PromptSize], Request]) -> str:
        """Tries shorter prompts until one fits. After a TruncatedError, the next reply gets twice the room."""
        while True:
            self._on_progress(step)
            request = compose(self._sizes[0])
            try:
                return self._model.ask(
                    request.messages,
                    schema=request.schema,
                    max_tokens=self._sizes[0].reply_tokens * self._room,
                    on_progress=lambda tokens: self._on_progress(f"{step}: {tokens:,} tokens so far"),
                )
            except TruncatedError:
                self._room *= 2
                raise
            except ContextTooSmallError as error:
                if len(self._sizes) == 1:
                    advice = "Give the model a larger context, or shorten the instruction or the style guide."
                    raise ContextTooSmallError(f"Even the shortest prompt does not fit. {advice} {error}") from None
                del self._sizes[0]
                self._room = 1
