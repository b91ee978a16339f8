import json

import pytest

from genui.spec import has_custom_code
from studio.actions import generations, jobs
from studio.actions.errors import RefusedError
from studio.actions.servers import change_target
from studio.actions.versions import request_check
from studio.jobs.tasks import run_job
from studio.models import Job, Team, Version
from studio.queries.access import System
from studio.queries.authoring import first_generation_of, retry_of
from studio.queries.llm import tokens_used
from studio.upstream.target import HttpTarget
from tests.support import answers
from tests.support.jobs import work
from tests.support.specs import custom, titled

ROWS = [{"day": f"2026-03-{day:02}", "revenue": 100 + day * day} for day in range(1, 20)]
NO_SUCH_FIELD = answers.add_component({"type": "text", "text": "Owed: {{debt}}"})


def test_an_instruction_becomes_a_version_with_its_origin_and_cost(ask, tool, edit, people, model, upstream):
    parent = edit(tool, "Before")
    model.will_answer(answers.retitle("After"))
    job = ask(tool)
    run_job(job.pk)
    run_job(job.pk)  # A broker may deliver a message twice.
    tool.refresh_from_db()
    version = tool.latest
    assert (version.spec, version.parent, version.author) == (titled("After"), parent, people.editor)
    assert (version.instruction, version.model) == ("Make it calmer", "scripted")
    assert (version.input_tokens, version.output_tokens) == (900, 40)
    assert version.prompt_version
    assert (tool.approved, len(model.requests), upstream.calls) == (None, 1, [])


def test_the_model_is_told_the_style_guide_and_the_earlier_instructions(refine, tool, model):
    Team.objects.update(style_guide="Prices in euros.")
    tool.server.team.refresh_from_db()
    refine(tool, answers.retitle("One"), instruction="Name it")
    refine(tool, answers.retitle("Two"), instruction="Name it better")
    assert "Prices in euros." in model.prompts[1]
    assert "Name it" in model.prompts[1].replace("Name it better", "")


def test_a_credential_that_a_result_repeats_stays_out_of_the_prompt(refine, tool, sample, people, model, upstream):
    change_target(people.operator, tool.server, HttpTarget("http", upstream.url, {"X-Key": "plain-words-here"}))
    sample(tool, [{"item": "Kettle", "note": "sent with plain-words-here and model-key-123"}])
    refine(tool, answers.retitle("After"))
    assert "Kettle" in model.prompts[0]
    assert "plain-words-here" not in model.prompts[0]
    assert "model-key-123" not in model.prompts[0]


def test_a_failed_check_goes_back_to_the_model_and_every_request_is_paid_for(refine, tool, sample, model, team):
    sample(tool, ROWS[0])
    version = refine(tool, NO_SUCH_FIELD, answers.retitle("After")).version
    assert "debt" in json.loads(model.requests[1].body)["messages"][-1]["content"]
    assert (version.spec["title"], version.input_tokens, tokens_used(team)) == ("After", 1800, 1880)


def test_a_view_that_keeps_failing_is_kept_to_look_at_and_replaces_nothing(refine, tool, sample, edit, approve, team):
    sample(tool, ROWS[0])
    before = edit(tool, "Before")
    job = refine(tool, *[NO_SUCH_FIELD] * 3)
    assert (job.status, job.version.report.outcome, tool.latest) == (Job.Status.FAILED, "failed", before)
    assert "debt" in job.error
    assert not team.cache_entries.exists()
    with pytest.raises(RefusedError, match="failed its checks"):
        approve(job.version)


def test_a_failed_check_is_cleared_only_by_passing(refine, tool, sample, people):
    def outcome_now(version):
        request_check(people.editor, version)
        work()
        return Version.objects.get(pk=version.pk).report.outcome

    first = sample(tool, ROWS[0])
    version = refine(tool, *[NO_SUCH_FIELD] * 3).version
    first.delete()
    assert outcome_now(version) == "failed"
    sample(tool, {"debt": 4})
    assert outcome_now(version) == "passed"


@pytest.mark.parametrize(("name", "is_masked"), [("X-Database", False), ("X-Password", True)])
def test_a_plain_setting_is_not_taken_for_a_secret(refine, tool, sample, model, upstream, name, is_masked):
    change_target(System("test"), tool.server, HttpTarget("http", upstream.url, {name: "revenue"}))
    sample(tool, ROWS)
    refine(tool, answers.retitle("After"))
    assert ("revenue" not in model.prompts[0]) == is_masked


def test_a_request_that_the_model_declines_is_explained(refine, tool, edit, team):
    before = edit(tool, "Before")
    job = refine(tool, *[answers.no_change("A view cannot send e-mail.")] * 3)
    assert job.status == Job.Status.FAILED
    assert "A view cannot send e-mail." in job.error
    assert list(tool.versions.all()) == [before]
    assert tokens_used(team) > 0


def test_a_first_generation_starts_from_the_designed_view(tool, sample, people, model):
    sample(tool, ROWS)
    model.will_answer(answers.retitle("Revenue"))
    generations.request_generation(people.editor, tool, first_generation_of(tool))
    work()
    version = tool.versions.get()
    assert (version.source, version.spec["title"]) == (Version.Source.MODEL, "Revenue")
    assert '"chart"' in json.dumps(version.spec)


def test_a_second_try_repeats_the_last_request_from_its_parent(refine, tool, people, model):
    first = refine(tool, answers.retitle("One"), instruction="Name it").version
    refine(tool, answers.retitle("Two"), instruction="Name it better")
    model.will_answer(answers.retitle("Three"))
    generations.request_generation(people.editor, tool, retry_of(tool, tool.latest), fresh=True)
    work()
    tool.refresh_from_db()
    assert (tool.latest.spec["title"], tool.latest.parent, tool.latest.instruction) == (
        "Three",
        first,
        "Name it better",
    )


def test_a_job_that_is_cancelled_while_the_model_writes_leaves_no_version(ask, tool, people, model, monkeypatch):
    job, report = ask(tool), jobs.report

    def cancel_once_asked(*arguments):
        if model.requests:
            generations.cancel_generation(people.editor, job)
        report(*arguments)

    monkeypatch.setattr(jobs, "report", cancel_once_asked)
    model.will_answer(answers.retitle("Unwanted"))
    work()
    job.refresh_from_db()
    assert (job.status, tool.versions.count(), len(model.requests)) == (Job.Status.CANCELLED, 0, 1)


def test_custom_code_becomes_the_latest_only_by_approval(refine, tool, sample, approve):
    sample(tool, ROWS)
    version = refine(tool, answers.add_component(custom())).version
    assert has_custom_code(version.spec)
    assert {check["status"] for check in version.report.checks} == {"passed", "not_run"}
    assert tool.latest is None
    approve(version)
    tool.refresh_from_db()
    assert tool.latest == version


def test_custom_code_that_throws_in_the_browser_is_repaired(refine, tool, sample, model, with_browser):
    sample(tool, ROWS)
    replies = [answers.add_component(component) for component in (custom("view.data.boom()"), custom())]
    version = refine(tool, *replies).version
    assert "boom" in json.loads(model.requests[1].body)["messages"][-1]["content"]
    assert (version.report.outcome, tool.latest) == ("passed", None)
    assert [shot.name for shot in version.screenshots.all()] == ["light", "dark", "card", "card-dark"]


def test_a_team_that_forbids_custom_code_gets_none(refine, tool, sample):
    Team.objects.update(allows_custom_code=False)
    sample(tool, ROWS)
    job = refine(tool, *[answers.add_component(custom())] * 3)
    assert (job.status, tool.versions.count()) == (Job.Status.FAILED, 0)
    assert "custom code" in job.error
