import json

import pytest
from django.core.exceptions import PermissionDenied

from genui.checks import Check, Report, Status
from genui.spec import tools_named
from studio.actions import jobs, versions
from studio.actions.errors import RefusedError
from studio.actions.samples import edit_sample, save_sample
from studio.models import Team, Version
from studio.queries.endpoints import live_version
from studio.queries.reviews import waiting_in
from studio.queries.tools import tools_of
from tests.genui.edits import tickets
from tests.support.jobs import work
from tests.support.specs import custom, titled
from tests.support.upstreams import text
from tests.support.upstreams import tool as definition

ROWS = [{"day": f"2026-03-{day:02}", "revenue": 100 + day * day} for day in range(1, 20)]
FIELDS = {"day": {"type": "string", "format": "date"}, "revenue": {"type": "number"}}
ROW = {"type": "object", "properties": FIELDS, "required": list(FIELDS)}


def served(tool):
    team = Team.objects.get(servers__tools=tool)
    return live_version(team.endpoints.get(), tools_of(team).get(pk=tool.pk))


def test_a_sample_gets_the_tool_a_designed_draft(tool, people, upstream):
    save_sample(people.editor, tool, "", {}, text(json.dumps(ROWS)))
    work()
    tool.refresh_from_db()
    assert (tool.latest.source, tool.approved) == (Version.Source.DESIGNER, None)
    assert '"chart"' in json.dumps(tool.latest.spec)
    assert upstream.calls == []


def test_a_sample_of_the_tool_that_gives_a_row_designs_the_list_again(register, upstream, people):
    upstream.tools = list(tickets.TOOLS.values())
    tools = register(upstream).tools

    def design_after_sampling(name):
        [sample] = tickets.SAMPLES[name]
        save_sample(people.editor, tools.get(name=name), "", sample.arguments, sample.result)
        work()
        return tools.get(name="list_tickets").latest.spec

    paged = design_after_sampling("list_tickets")
    assert (paged["more"]["argument"], tools_named(paged)) == ("cursor", set())
    assert tools_named(design_after_sampling("get_ticket")) == {"get_ticket"}
    assert not tools.get(name="get_ticket").versions.exists()
    assert upstream.calls == []


def test_a_design_that_adds_nothing_makes_no_version_and_ends_an_earlier_design(tool, people, team):
    def latest_after(rows):
        edit_sample(people.editor, sample, "", {}, text(json.dumps(rows)))
        work()
        return tools_of(team).get().latest

    places = [{"name": name, "lat": 59.9, "lng": 10.7} for name in "abcd"]
    sample = save_sample(people.editor, tool, "", {}, text("Nothing yet"))
    assert (latest_after(places), tool.versions.count()) == (None, 0)
    assert [latest_after(ROWS)] == list(waiting_in(team))
    assert (latest_after(places), list(waiting_in(team))) == (None, [])
    assert [latest_after(ROWS)] == list(waiting_in(team))


def test_a_design_meets_a_browser_only_once_its_tool_has_a_sample(register, upstream, people, with_browser):
    schema = {"type": "object", "properties": {"rows": {"type": "array", "items": ROW}}, "required": ["rows"]}
    upstream.tools = [definition("sales", outputSchema=schema)]
    tool = register(upstream).tools.get()
    work()
    designed = tool.versions.get()
    assert (designed.report.outcome, designed.report.ran_in_browser) == ("passed", False)
    save_sample(people.editor, tool, "", {}, {"content": [], "structuredContent": {"rows": ROWS}})
    work()
    tool.refresh_from_db()
    assert (tool.latest.report.outcome, tool.latest.report.ran_in_browser) == ("passed", True)


def test_an_editors_sample_leaves_an_approved_design_in_service(register, upstream, people, approve, with_browser):
    schema = {"type": "object", "properties": {"rows": {"type": "array", "items": ROW}}, "required": ["rows"]}
    upstream.tools = [definition("sales", outputSchema=schema)]
    tool = register(upstream).tools.get()
    work()
    designed = approve(tool.versions.get())
    save_sample(people.editor, tool, "", {}, text(json.dumps({"unlike": "the schema"})))
    work()
    assert served(tool) == designed
    assert "nothing at “/rows”" in served(tool).report.misgivings[0]


def test_an_edit_with_a_static_fault_is_refused(tool, sample, edit):
    sample(tool, ROWS)
    with pytest.raises(RefusedError, match='Did you mean "revenue"'):
        edit(tool, "Typo", type="metric", label="Sum", field="revenu", aggregate="sum")
    assert not tool.versions.exists()


def test_an_edit_is_neither_approved_nor_the_latest_before_its_checks_have_run(tool, people, approve):
    version = versions.save_edit(people.editor, tool, titled("New"), parent=None, seen_latest_id=None)
    with pytest.raises(RefusedError, match="still being checked"):
        approve(version)
    tool.refresh_from_db()
    assert tool.latest is None


def test_an_edit_that_fails_in_the_browser_leaves_the_old_view_in_place(tool, sample, edit, people, with_browser):
    sample(tool, ROWS)
    broken = edit(tool, "Broken", **custom("view.data.boom()"))
    tool.refresh_from_db()
    assert (broken.report.outcome, tool.latest) == ("failed", None)
    with pytest.raises(RefusedError, match="failed its checks"):
        versions.make_latest(people.editor, tool, broken, seen_latest_id=None)


def test_an_approved_version_that_fails_a_later_check_is_no_longer_served(tool, sample, edit, approve, people):
    version = approve(edit(tool, "Sum", type="metric", label="Sum", field="total", aggregate="sum"))
    assert served(tool) == version
    sample(tool, ROWS)
    with pytest.raises(PermissionDenied, match="reviewer role"):
        versions.request_check(people.editor, version)
    versions.request_check(people.reviewer, version)
    work()
    assert served(tool) is None


def test_code_that_passed_in_a_browser_still_needs_approval_under_latest(tool, team, edit, approve, people):
    team.endpoints.update(policy="latest")
    plain = edit(tool, "Plain")
    code = versions.save_edit(people.editor, tool, titled("Code", **custom()), parent=plain, seen_latest_id=plain.pk)
    job = jobs.claim(tool.jobs.get(status="queued").pk)
    versions.store_check(job, code, Report((Check("handshake", "Connects", Status.PASSED),)))
    assert (code.report.ran_in_browser, served(tool), list(waiting_in(team))) == (True, plain, [code])
    with pytest.raises(RefusedError, match="a reviewer must approve"):
        versions.make_latest(people.editor, tool, code, seen_latest_id=plain.pk)
    assert approve(code) == served(tool)


def test_forbidding_custom_code_takes_it_off_the_endpoints(tool, edit, approve):
    version = approve(edit(tool, "Code", **custom()))
    assert served(tool) == version
    Team.objects.update(allows_custom_code=False)
    assert served(tool) is None
