class UpstreamError(Exception):
    """An upstream gave no answer. The message names the cause, for a person to read, and holds no credential."""

    was_sent = False
    """Whether the request may have reached the server, which may then have acted on it."""


class UnreachableError(UpstreamError):
    """No connection could be opened."""


class RequestRefusedError(UpstreamError):
    """The studio chose not to send the request, as it does at a limit."""


class NotConnectedError(UpstreamError):
    """The server uses OAuth, and a person must sign in to it."""
