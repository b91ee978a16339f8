"""Decides whether a view works: first by reading its spec, then by running it in Chromium."""

from dataclasses import replace

from genui.checks.browser import check_in_browser, skip_browser
from genui.checks.browser.executable import find_browser
from genui.checks.browser.process import Limits
from genui.checks.pruning import prune
from genui.checks.report import Check, Report, Status
from genui.checks.static import check_statically
from genui.checks.static.bindings import binding_remarks
from genui.checks.subject import Sample, Subject
from genui.packs import with_fallbacks
from genui.spec import validate_spec

__all__ = ["Check", "Limits", "Report", "Sample", "Status", "Subject", "check_view", "find_browser", "prune"]


def check_view(
    subject: Subject,
    browser: str | None,
    *,
    why_no_browser: str = "No browser was found.",
    limits: Limits | None = None,
) -> Report:
    """Runs every check. The call blocks for some seconds, and may be made from any thread."""
    static = Report(tuple(check_statically(subject)))
    if browser is None:
        live = skip_browser(why_no_browser)
    elif static.failed:
        live = skip_browser("The view has failed an earlier check.")
    else:
        drawn = with_fallbacks(validate_spec(subject.spec), subject.packs)
        live = check_in_browser(replace(subject, spec=drawn), browser, limits or Limits())
    if subject.is_preview and not static.failed:
        unbound = binding_remarks(replace(subject, spec=validate_spec(subject.spec)))
        live = replace(live, remarks=(*unbound, *live.remarks))
    return replace(live, checks=static.checks + live.checks)
