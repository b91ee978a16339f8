class UpstreamError(Exception):
    """An upstream gave no answer. The message names the cause, for a person to read, and holds no credential."""


class UnreachableError(UpstreamError):
    """No connection could be opened."""


class NotConnectedError(UpstreamError):
    """The server uses OAuth, and a person must sign in to it."""
