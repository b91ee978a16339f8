from collections import deque
from contextvars import ContextVar
from dataclasses import dataclass, field


@dataclass
class FailureContext:
    """What was seen of a failure besides the SDK's exception, which drops the HTTP status."""

    status: int | None = None
    content_type: str = ""
    access_token: str = field(default="", repr=False)
    stderr: deque[str] = field(default_factory=lambda: deque(maxlen=5))
    exceeded_limit: str = ""
    """The limit that the server's output went beyond."""


# The SDK sends each request in the context of the task that made it, so a response finds its own caller's evidence.
current_failure_context: ContextVar[FailureContext] = ContextVar("failure_context")
