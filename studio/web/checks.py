"""A version's checks, as its page lists them."""

from dataclasses import dataclass, field

from genui.checks import Status
from studio.models import CheckReport

_VERDICTS = {Status.FAILED: "Failed", Status.NOT_RUN: "Not run", Status.PASSED: "Passed"}


@dataclass
class CheckGroup:
    status: Status
    messages: tuple[str, ...]
    labels: list[str] = field(default_factory=list)

    @property
    def verdict(self) -> str:
        return _VERDICTS[self.status]


def grouped(report: CheckReport) -> list[CheckGroup]:
    """The report's checks, failures first. Checks with the same status and messages share a row."""
    groups: dict[tuple[Status, tuple[str, ...]], CheckGroup] = {}
    for check in report.checks:
        outcome = Status(check["status"]), tuple(check["messages"])
        groups.setdefault(outcome, CheckGroup(*outcome)).labels.append(check["label"])
    return sorted(groups.values(), key=lambda group: list(_VERDICTS).index(group.status))
