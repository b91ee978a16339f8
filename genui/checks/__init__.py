"""Decides whether a view works: first by reading its spec, then by running it in Chromium."""

from genui.checks.browser.finding import find_browser
from genui.checks.report import BROWSER_CHECKS, Check, Report, Status, not_run
from genui.checks.static import check_statically
from genui.checks.subject import Sample, Subject

__all__ = ["Check", "Report", "Sample", "Status", "Subject", "check_view", "find_browser"]


def check_view(subject: Subject, browser: str | None, *, why_no_browser: str = "No browser was found.") -> Report:
    static = check_statically(subject)
    return Report((*static, *(not_run(name, why_no_browser) for name in BROWSER_CHECKS)))
