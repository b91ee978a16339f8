"""What the checks found."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum

STATIC_CHECKS = {
    "schema": "The spec is valid",
    "custom_code": "Custom code is allowed",
    "bindings": "Bindings fit the data",
    "tools": "Named tools exist and get their arguments",
    "size": "The page is small enough for hosts",
    "syntax": "Scripts compile",
    "outside_urls": "Nothing is loaded from outside",
}
BROWSER_CHECKS = {
    "handshake": "The view connects to its host",
    "time_limit": "The view keeps responding",
    "exceptions": "Nothing throws",
    "csp": "The content security policy is kept",
    "blank": "The view is not blank",
    "data_shown": "The samples' data is shown",
    "height": "The height settles, and the card fits",
    "tool_calls": "No tool is called unasked",
}
_ONLY_WHERE_USED = {
    "packs": "Pack components get their properties",
    "state": "Named states and queries exist",
    "queries": "Queries only read, and do not loop",
    "answers": "Bindings fit the answers of",
}
_LABELS = STATIC_CHECKS | _ONLY_WHERE_USED | BROWSER_CHECKS
_MAX_MESSAGES = 8
_MAX_MESSAGE_LENGTH = 700


class Status(StrEnum):
    PASSED = "passed"
    FAILED = "failed"
    NOT_RUN = "not_run"


@dataclass(frozen=True)
class Check:
    name: str
    label: str
    status: Status
    messages: tuple[str, ...] = ()
    """The check's faults, or why it was not run."""


@dataclass(frozen=True)
class Report:
    checks: tuple[Check, ...]
    screenshots: Mapping[str, bytes] = field(default_factory=dict)
    """PNG images, named "light", "dark" and "narrow"."""
    remarks: tuple[str, ...] = ()
    """What an author may want to improve, such as text that is cut off. A remark never fails a view."""

    @property
    def failed(self) -> bool:
        return any(check.status == Status.FAILED for check in self.checks)

    @property
    def faults(self) -> list[str]:
        return [message for check in self.checks if check.status == Status.FAILED for message in check.messages]

    @property
    def ran_in_browser(self) -> bool:
        return any(check.name in BROWSER_CHECKS and check.status != Status.NOT_RUN for check in self.checks)


def judged(name: str, faults: Iterable[str]) -> Check:
    """A check that ran, and passed unless it has faults."""
    messages = list(dict.fromkeys(map(_storable, faults)))
    if len(messages) > _MAX_MESSAGES:
        messages[_MAX_MESSAGES - 1 :] = [f"There are {len(messages) - _MAX_MESSAGES + 1} more faults of this kind."]
    return Check(name, _label_of(name), Status.FAILED if messages else Status.PASSED, tuple(messages))


def not_run(name: str, reason: str) -> Check:
    return Check(name, _label_of(name), Status.NOT_RUN, (_storable(reason),))


def _label_of(name: str) -> str:
    """A check that runs once for each tool is named like "answers:get_issue"."""
    kind, _, tool = name.partition(":")
    return f"{_LABELS[kind]} {tool}".strip()


def _storable(message: str) -> str:
    """Messages quote scripts and samples, which may be of any length and hold what a database refuses."""
    text = message.replace("\0", "").encode(errors="replace").decode()
    return text if len(text) <= _MAX_MESSAGE_LENGTH else text[: _MAX_MESSAGE_LENGTH - 1] + "…"
