class ModelError(Exception):
    """No spec came of it. The message names the cause, for a person to read."""


class ContextTooSmallError(ModelError):
    """The prompt did not fit. A shorter one may."""


class TruncatedError(ModelError):
    """The completion hit its length limit."""


class TransientError(ModelError):
    """The same request may work in a moment."""

    def __init__(self, message: str, retry_after: float | None = None) -> None:
        super().__init__(message)
        self.retry_after = retry_after


class RejectedError(ModelError):
    """The server objects to something in the request. One put differently may work."""

    def __init__(self, message: str, objection: str) -> None:
        super().__init__(message)
        self.objection = objection
