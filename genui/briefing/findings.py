"""What the checks found, with each fault's JSON pointer apart from its message."""

import re
from collections.abc import Iterable
from typing import Any

from genui.checks import Report, Status

Json = dict[str, Any]

# A check starts a message with the pointer, and may go on with the component and its property.
_PLACE = re.compile(r"(?P<pointer>/.*?)(?:: | (?=\())")
_PICTURES = {"card": "card", "light": "full", "opened": "opened"}
"""The screenshots that an author gets, each with its name there."""


def located(messages: Iterable[str]) -> list[Json]:
    """A message that names no place is about the whole view, whose pointer is empty."""
    return [
        {"pointer": place["pointer"], "message": message[place.end() :]}
        if (place := _PLACE.match(message))
        else {"pointer": "", "message": message}
        for message in messages
    ]


def pictures_of(report: Report) -> dict[str, bytes]:
    return {name: report.screenshots[shot] for shot, name in _PICTURES.items() if shot in report.screenshots}


def findings_of(report: Report) -> Json:
    """The faults, the remarks, and why checks were not run. A kind with nothing in it is left out."""
    skipped = (message for check in report.checks if check.status == Status.NOT_RUN for message in check.messages)
    findings = {
        "faults": located(report.faults),
        "remarks": located(report.remarks),
        "notChecked": [] if report.failed else list(dict.fromkeys(skipped)),
    }
    return {kind: found for kind, found in findings.items() if found}
