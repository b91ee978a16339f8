class AuthorError(Exception):
    """No spec came of it. The message names the cause, for a person to read."""


class ContextTooSmallError(AuthorError):
    """The prompt did not fit. A shorter one may."""


class TruncatedError(AuthorError):
    """The reply hit its length limit."""


class TransientError(AuthorError):
    """The same request may work in a moment."""

    def __init__(self, message: str, retry_after: float | None = None) -> None:
        super().__init__(message)
        self.retry_after = retry_after


class RejectedError(AuthorError):
    """The server objects to something in the request. One put differently may work."""

    def __init__(self, message: str, objection: str) -> None:
        super().__init__(message)
        self.objection = objection
