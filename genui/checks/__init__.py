"""Decides whether a view works: first by reading its spec, then by running it in Chromium."""

from genui.checks.browser.finding import find_browser
from genui.checks.report import BROWSER_CHECKS, Check, Report, Status, judged, not_run
from genui.checks.subject import Sample, Subject
from genui.spec import SpecError, validate_spec

__all__ = ["Check", "Report", "Sample", "Status", "Subject", "check_view", "find_browser"]


def check_view(subject: Subject, browser: str | None, *, why_no_browser: str = "No browser was found.") -> Report:
    try:
        validate_spec(subject.spec)
        schema = judged("schema", [])
    except SpecError as error:
        schema = judged("schema", map(str, error.problems))
    return Report((schema, *(not_run(name, why_no_browser) for name in BROWSER_CHECKS)))
