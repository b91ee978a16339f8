class AuthorError(Exception):
    """No spec came of it. The message names the cause, for a person to read."""


class ContextTooSmallError(AuthorError):
    """The prompt did not fit. A shorter one may."""


class TruncatedError(AuthorError):
    """The reply hit its length limit."""
