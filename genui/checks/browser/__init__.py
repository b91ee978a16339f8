"""The checks that run a view in Chromium.

`scenarios` lists the results to show, `driver` shows them, `recording` holds what was seen, and `faults` judges it.
"""

from genui.checks.browser.faults import judge
from genui.checks.browser.process import Limits, run_driver
from genui.checks.browser.recording import Recording
from genui.checks.browser.remarks import remarks_on
from genui.checks.browser.scenarios import plan_of, scenarios_of
from genui.checks.report import BROWSER_CHECKS, Report, not_run
from genui.checks.subject import Subject
from genui.spec import has_custom_code, is_widget


def check_in_browser(subject: Subject, browser: str, limits: Limits) -> Report:
    """Runs the browser checks. The spec must be valid."""
    if is_widget(subject.spec) and (domains := subject.spec["root"].get("domains")):
        return skip_browser(f"The widget loads from {', '.join(domains)}, and the checks have no network.")
    scenarios = scenarios_of(subject)
    needs_sandbox = has_custom_code(subject.spec) and not limits.runs_code_unsandboxed
    plan = {**plan_of(subject, scenarios, browser), "needs_sandbox": needs_sandbox}
    recording = Recording.of(subject, scenarios, run_driver(plan, limits))
    return Report(tuple(judge(recording)), recording.screenshots, tuple(remarks_on(recording)))


def skip_browser(reason: str) -> Report:
    return Report(tuple(not_run(name, reason) for name in BROWSER_CHECKS))
