"""What the supervisor and its children tell each other."""

from collections.abc import Callable
from dataclasses import dataclass

Preparation = Callable[[], Callable[[], str]]
"""Readies the database. It returns a function that waits until the studio is of use, and then gives the greeting.

Both run in the first web process, so that the supervisor need not import the studio. Either may raise CommandError.
"""


@dataclass(frozen=True)
class Orders:
    grace_seconds: int
    """How long the child may take to end."""
    preparation: Preparation | None
    has_resting_worker: bool
    """Whether the studio's worker runs only while there are jobs."""


@dataclass(frozen=True)
class Prepared:
    """The database is ready for the other children."""


@dataclass(frozen=True)
class Ready:
    greeting: str


@dataclass(frozen=True)
class Failed:
    reason: str


@dataclass(frozen=True)
class JobsWaiting:
    """The queue holds a message for a worker."""


Report = Prepared | Ready | Failed | JobsWaiting
