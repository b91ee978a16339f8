from collections import deque
from contextvars import ContextVar
from dataclasses import dataclass, field


@dataclass
class FailureContext:
    """The details of a failed request that the SDK's exception leaves out, such as the HTTP status."""

    address: str = ""
    """The server's address, with credentials masked."""
    is_sent: bool = False
    """Whether the request has been handed to the transport."""
    status: int | None = None
    content_type: str = ""
    access_token: str = field(default="", repr=False)
    stderr: deque[str] = field(default_factory=lambda: deque(maxlen=5))
    exceeded_limit: str = ""
    """The message for the limit that the server's output exceeded, if any."""


# The SDK sends each request in the context of the task that made it, so each caller gets its own details.
current_failure_context: ContextVar[FailureContext] = ContextVar("failure_context")
