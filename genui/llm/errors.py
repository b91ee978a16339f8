class ModelError(Exception):
    """A model gave no usable answer. The message names the cause, for a person to read."""


class ContextTooSmallError(ModelError):
    """The prompt did not fit the model's context. A shorter prompt may fit."""


class TruncatedError(ModelError):
    """The completion hit its length limit."""


class TransientError(ModelError):
    """The same request may work in a moment."""

    def __init__(self, message: str, retry_after: float | None = None) -> None:
        super().__init__(message)
        self.retry_after = retry_after


class RejectedError(ModelError):
    """The server rejected the request, for the reason in `objection`. Other request options may work."""

    def __init__(self, message: str, objection: str) -> None:
        super().__init__(message)
        self.objection = objection
