"""The checks that run a view: `scenes` says what to show it, `driver` does so, and `verdicts` judges what was seen."""

from genui.checks.browser.process import Limits, run_driver
from genui.checks.browser.scenes import plan_of, scenes_of
from genui.checks.browser.trial import Trial
from genui.checks.browser.verdicts import judge
from genui.checks.report import BROWSER_CHECKS, Report, not_run
from genui.checks.subject import Subject
from genui.spec import is_widget


def check_in_browser(subject: Subject, browser: str, limits: Limits) -> Report:
    """The spec must be valid."""
    if is_widget(subject.spec) and (domains := subject.spec["root"].get("domains")):
        return skip_browser(f"The widget loads from {', '.join(domains)}, and the checks have no network.")
    scenes = scenes_of(subject)
    trial = Trial.of(subject, scenes, run_driver(plan_of(subject, scenes, browser), limits))
    return Report(tuple(judge(trial)), trial.screenshots)


def skip_browser(reason: str) -> Report:
    return Report(tuple(not_run(name, reason) for name in BROWSER_CHECKS))
