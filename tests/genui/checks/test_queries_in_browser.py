"""The browser checks answer queries from samples."""

from genui.checks import Sample, Status, check_view
from genui.checks.browser.process import run_driver
from genui.checks.browser.recording import Recording
from genui.checks.browser.scenarios import plan_of, scenarios_of
from genui.checks.subject import Subject
from tests.genui.checks.support import TRUSTING, assert_only_fault, having
from tests.support.desk import APP, BOARD, DESK, ON_DUTY, SAMPLES, STORY, query, stack, subject, table
from tests.support.host.views import result_of


def first_scenario(flow, chromium):
    """The text that is seen at each step of the first scenario, by the step's action."""
    scenarios = scenarios_of(flow)[:1]
    run = run_driver({**plan_of(flow, scenarios, chromium), "needs_sandbox": False}, TRUSTING)
    return {step.action: step.view.text for step in Recording.of(flow, scenarios, run).steps}


def test_a_view_with_queries_and_writes_passes_every_check(chromium):
    report = check_view(subject(DESK), chromium)
    assert [check for check in report.checks if check.status != Status.PASSED] == []


def test_an_opened_row_shows_its_query_and_its_form(chromium):
    opened = first_scenario(subject(DESK), chromium)["open"]
    assert ("It left on Monday." in opened, "Reply" in opened) == (True, True)


def test_the_pictures_show_loaded_queries_and_a_far_or_waiting_query_is_reached(chromium):
    tall = [{"type": "heading", "text": "Gap"}] * 60
    picking = query("tickets", show=table(actions=[{"label": "Pick", "set": {"n": {"field": "id"}}}]))
    root = stack(ON_DUTY, stack(*tall), picking, query("ticket", {"id": {"$state": "n"}}, show=STORY))
    seen = first_scenario(subject({"state": {"n": None}, "root": root}, APP), chromium)
    assert [step for step in ("result", "dark", "card", "card-dark") if "Mina Rao" not in seen[step]] == []
    assert ("Wrong size" in seen["result"], "Monday" in seen["result"], "Monday" in seen["open"]) == (True, False, True)


def test_an_app_without_samples_is_not_stopped(chromium):
    report = check_view(subject(BOARD, APP, tool_samples={}), chromium)
    assert (report.faults, report.ran_in_browser) == ([], True)
    assert list(having(report, Status.NOT_RUN)) == ["answers:on_duty", "answers:tickets", "data_shown"]


def test_code_is_tried_on_each_sample_of_its_query(chromium):
    code = {"type": "custom", "html": "", "script": "document.body.append(view.data.name.trim())"}
    samples = {"on_duty": [*SAMPLES["on_duty"], Sample("Holiday", {"day": 2}, result_of({"name": None, "shifts": 4}))]}
    report = check_view(subject(query("on_duty", show=code), APP, tool_samples=samples), chromium, limits=TRUSTING)
    assert_only_fault(report, "exceptions", ["/root/show (custom)", 'answered by "Holiday"'])


def test_a_call_that_no_query_declares_fails_although_it_claims_to_be_one(chromium, monkeypatch):
    honest = subject(ON_DUTY, APP)
    page = honest.html()
    monkeypatch.setattr(Subject, "html", lambda _: page.replace('{"name":"on_duty"', '{"name":"solve"'))
    assert (
        'the view called "solve" although nobody asked'
        in having(check_view(honest, chromium), Status.FAILED)["tool_calls"]
    )
