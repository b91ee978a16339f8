"""Wraps a model, to keep its replies and to tell a bad answer from an outage."""

from typing import Any

from genui.llm.errors import ContextTooSmallError, ModelError, TruncatedError
from genui.llm.model import Model


class ModelUnavailableError(Exception):
    """The model answers nothing at all, so a score would say nothing about it."""


class Recorder:
    """A proxy for a Model that counts its requests and keeps its replies."""

    def __init__(self, model: Model) -> None:
        self._model = model
        self._has_failed = False
        self.requests = 0
        self.replies: list[str] = []

    def __getattr__(self, name: str) -> Any:
        return getattr(self._model, name)

    def ask(self, *arguments: Any, **options: Any) -> str:
        self.requests += 1
        try:
            self.replies.append(self._model.ask(*arguments, **options))
        except ModelError as error:
            self._has_failed = not isinstance(error, ContextTooSmallError | TruncatedError)
            raise
        return self.replies[-1]

    def require_a_working_model(self) -> None:
        """Raises ModelUnavailableError if a request failed and the model cannot answer a trivial one either."""
        if not self._has_failed:
            return
        try:
            self._model.ask([{"role": "user", "content": "Reply with OK."}], max_tokens=16)
        except TruncatedError:
            pass
        except ModelError as error:
            raise ModelUnavailableError(str(error)) from error
