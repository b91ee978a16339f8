"""The demo's issues and comments, in memory. Their times count back from the start of the process."""

import tomllib
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from importlib.resources import files
from itertools import count
from typing import Any, Literal

Priority = Literal["urgent", "high", "medium", "low"]
Reason = Literal["completed", "not_planned"]

STARTED = datetime.now(UTC)
CALLER = "you"
"""The login under which the tools write."""

_comment_ids = count(2_804_113_057, 131)


@dataclass(frozen=True)
class Comment:
    user: str
    body: str
    created_at: datetime
    id: int = field(default_factory=lambda: next(_comment_ids))


@dataclass
class Issue:
    number: int
    title: str
    body: str
    user: str
    priority: Priority
    created_at: datetime
    updated_at: datetime
    labels: list[str]
    assignees: list[str] = field(default_factory=list)
    milestone: int | None = None
    closed_at: datetime | None = None
    reason: Reason | None = None
    comments: list[Comment] = field(default_factory=list)

    @property
    def state(self) -> str:
        return "closed" if self.closed_at else "open"


def _hours_ago(hours: float) -> datetime:
    # The odd seconds keep the times from all ending alike.
    return STARTED - timedelta(hours=hours, seconds=hours * 137 % 900)


def _issue(*, opened: float, closed: float | None = None, **given: Any) -> Issue:
    comments = [Comment(user, body, _hours_ago(hours)) for hours, user, body in given.pop("comments", ())]
    closed_at, created_at = _hours_ago(closed) if closed else None, _hours_ago(opened)
    updated_at = max(closed_at or created_at, comments[-1].created_at if comments else created_at)
    given = {"reason": "completed" if closed else None} | given
    return Issue(**given, created_at=created_at, updated_at=updated_at, closed_at=closed_at, comments=comments)


_DATA = tomllib.loads(files("studio.demo").joinpath("issues.toml").read_text(encoding="utf-8"))

PEOPLE: dict[str, str] = _DATA["people"]
"""Each person's name, by login."""
LABELS: dict[str, list[str]] = _DATA["labels"]
"""Each label's colour and description, by name."""
MILESTONES: dict[int, dict[str, Any]] = dict(enumerate(_DATA["milestones"], 1))
ISSUES = [_issue(**each) for each in _DATA["issues"]]
"""Newest first."""
issue_numbers = count(ISSUES[0].number + 1)
