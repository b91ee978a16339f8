"""An imported widget meets the same checks as any version."""

import pytest

from genui.checks import Sample, Status, check_view
from genui.checks.report import BROWSER_CHECKS
from genui.edits import EditError, apply_edits, context_of
from tests.genui.checks.support import TRUSTING, assert_only_fault, having, subject
from tests.genui.widgets.support import WIDGET, block
from tests.support.host.views import SEARCH, result_of


@pytest.fixture
def check(chromium):
    return lambda html, **more: check_view(subject({"type": "widget", "html": html, **more}), chromium, limits=TRUSTING)


def with_script(script):
    return WIDGET.replace("</body>", f"<script>{script}</script></body>")


def test_one_that_shows_its_data_passes_even_if_it_asks_for_more_as_it_starts(check):
    report = check(with_script("parent.postMessage({type: 'tool', payload: {toolName: 'search'}})"), tools=["search"])
    assert {each.name: each.messages for each in report.checks if each.status != Status.PASSED} == {}
    assert set(report.screenshots) == {"light", "dark", "card", "card-dark"}


def test_one_that_throws_fails(check):
    assert_only_fault(check(with_script("missing()")), "exceptions", "missing is not defined")


def test_one_that_is_blank_fails(check):
    report = check("<p></p>")
    assert_only_fault(report, "blank", "nothing is visible")
    assert "look at it" in having(report, Status.NOT_RUN)["data_shown"]


def test_one_that_needs_the_network_is_left_to_a_person(check):
    report = check(f"<script src='https://a.cdn.example/a.js'></script>{WIDGET}", domains=["https://*.cdn.example"])
    assert (report.failed, report.ran_in_browser) == (False, False)
    assert set(having(report, Status.NOT_RUN)) == set(BROWSER_CHECKS)
    assert "the checks have no network" in having(report, Status.NOT_RUN)["blank"]


def test_a_servers_widget_in_a_sample_is_not_run_by_the_checks(chromium):
    result = {"content": [*result_of([{"a": 1}, {"a": 2}])["content"], block("<script>missing()</script>")]}
    report = check_view(subject({"type": "table"}, samples=[Sample("s", {}, result)]), chromium)
    assert (report.faults, report.ran_in_browser) == ([], True)


def test_no_edit_and_so_no_model_can_write_one():
    edit = {"op": "replace", "target": "view", "component": {"type": "widget", "html": "<p>"}}
    with pytest.raises(EditError, match="cannot make or change a widget"):
        apply_edits({"root": {"type": "auto"}}, [edit], context_of(SEARCH))
