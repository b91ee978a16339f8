import json
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import timedelta

import pytest
from django.db import connection
from django.utils import timezone

from genui.author import write_view
from studio.actions import generations, jobs, llm
from studio.actions.errors import RefusedError
from studio.actions.samples import save_sample
from studio.jobs import generate
from studio.models import Job, Team, Tool
from studio.queries.jobs import last_batch_of
from studio.queries.llm import environment_model
from tests.support import answers
from tests.support.jobs import work
from tests.support.upstreams import text
from tests.support.upstreams import tool as definition

REFUSED_KEY = (401, {})
SALES = text(json.dumps([{"day": f"2026-03-{day:02}", "revenue": 100 + day * day} for day in range(1, 20)]))


@pytest.fixture
def tools(register, upstream, sample):
    upstream.tools = [definition(name) for name in ("a", "b", "c")]
    server = register(upstream)
    for tool in server.tools.all():
        sample(tool, {"total": 3})
    return list(Tool.objects.filter(server=server))


def statuses():
    return {job.tool.name: job.status for job in Job.objects.filter(kind=Job.Kind.GENERATE)}


@pytest.mark.django_db(transaction=True)
@pytest.mark.database_engine
def test_equal_requests_at_once_make_one_job(ask, tool, people):
    def request(user):
        try:
            return ask(Tool.objects.get(pk=tool.pk), user=user).pk
        finally:
            connection.close()

    with ThreadPoolExecutor(6) as threads:
        assert len(set(threads.map(request, [people.editor, people.owner, people.reviewer] * 2))) == 1
    assert Job.objects.count() == 1


def test_a_person_has_one_instruction_under_way_for_a_tool(ask, tool, people):
    ask(tool, "First")
    ask(tool, "Theirs", people.owner)
    with pytest.raises(RefusedError, match="still working"):
        ask(tool, "Second")
    assert Job.objects.count() == 2


def test_without_a_model_the_refusal_says_where_to_set_one(ask, tool, settings):
    settings.LLM_MODEL = ""
    with pytest.raises(RefusedError, match="Model page"):
        ask(tool)


@pytest.mark.database_engine
def test_a_team_runs_as_many_as_its_limit_and_people_come_before_bulk(ask, tools, people):
    Team.objects.update(concurrency_limit=1)
    generations.request_in_bulk(people.editor, tools[0].server, tools[:2])
    ask(tools[2])
    assert statuses() == {"a": "queued", "b": "waiting", "c": "waiting"}
    assert jobs.claim(tools[1].jobs.get().pk) is None
    generations.cancel_generation(people.editor, tools[0].jobs.get())
    jobs.recover_overdue()
    assert statuses() == {"a": "cancelled", "b": "waiting", "c": "queued"}


def test_a_spent_budget_refuses_new_requests_and_those_that_were_waiting(ask, tools, model):
    Team.objects.update(monthly_token_budget=500)
    ask(tools[0]), ask(tools[1])
    model.will_answer(answers.retitle("Costly"))
    work()
    assert (statuses(), len(model.requests)) == ({"a": "done", "b": "failed"}, 1)
    assert "budget" in tools[1].jobs.get().error
    with pytest.raises(RefusedError, match="budget"):
        ask(tools[2])


def test_bulk_counts_its_progress_and_spares_a_view_that_a_person_made(tools, edit, people, model):
    mine = edit(tools[1], "Mine")
    generations.request_in_bulk(people.editor, tools[0].server, tools)
    model.will_answer(answers.retitle("A"), answers.retitle("B"), REFUSED_KEY)
    work()
    batch = last_batch_of(tools[0].server)
    assert (batch.total, batch.done, batch.failed, batch.is_open) == (3, 2, 1, False)
    assert [tool.latest and tool.latest.spec["title"] for tool in Tool.objects.all()] == ["A", "Mine", None]
    assert tools[1].versions.first() != mine


def test_cancelling_bulk_leaves_single_requests_alone(ask, tools, people):
    generations.request_in_bulk(people.editor, tools[0].server, tools[:2])
    ask(tools[2])
    generations.cancel_bulk(people.editor, tools[0].server)
    jobs.recover_overdue()
    assert statuses() == {"a": "cancelled", "b": "cancelled", "c": "queued"}


def test_a_failure_on_demand_backs_off_ever_longer_and_a_success_ends_it(tools, model):
    tool = tools[0]

    def read_when_due(reply):
        Tool.objects.exclude(generate_after=None).update(generate_after=timezone.now())
        model.will_answer(reply)
        for _ in range(2):
            generations.request_on_demand(tool.pk)
            work()
        tool.refresh_from_db()
        return tool.generate_after and round((tool.generate_after - timezone.now()) / timedelta(minutes=1))

    assert [read_when_due(REFUSED_KEY) for _ in range(3)] == [5, 10, 20]
    assert not tool.cache_entries.exists()
    assert read_when_due(answers.retitle("At last")) is None
    assert (len(model.requests), tool.latest.spec["title"]) == (4, "At last")


def test_a_new_key_ends_the_back_off(tools, model, people, team):
    model.will_answer(REFUSED_KEY, answers.retitle("With the new key"))
    generations.request_on_demand(tools[0].pk)
    work()
    llm.set_model(people.operator, team, replace(environment_model(), api_key="the-new-key"))
    generations.request_on_demand(tools[0].pk)
    work()
    assert tools[0].versions.get().spec["title"] == "With the new key"


@pytest.mark.database_engine
def test_a_design_that_arrives_while_the_model_writes_stays_live(tool, model, people, monkeypatch):
    def write_while_a_sample_is_saved(*arguments, **options):
        save_sample(people.editor, tool, "Sales", {}, SALES)
        work(Job.Kind.DESIGN)
        return write_view(*arguments, **options)

    monkeypatch.setattr(generate, "write_view", write_while_a_sample_is_saved)
    model.will_answer(answers.retitle("Made without a sample"))
    generations.request_on_demand(tool.pk)
    work()
    tool.refresh_from_db()
    assert (tool.latest.source, tool.versions.count()) == ("designer", 2)
    assert tool.generate_after <= timezone.now()


def test_a_generation_that_waited_starts_from_the_newest_design(tool, model, people):
    generations.request_on_demand(tool.pk)
    save_sample(people.editor, tool, "Sales", {}, SALES)
    work(Job.Kind.DESIGN)
    model.will_answer(answers.retitle("Sales"))
    work()
    tool.refresh_from_db()
    assert (tool.latest.spec["title"], tool.latest.parent.source) == ("Sales", "designer")


@pytest.mark.parametrize(
    ("reply", "source", "asks_again"),
    [(answers.retitle("By the model"), "model", False), (answers.no_change("It is fine."), "designer", True)],
)
def test_a_new_design_replaces_no_view_that_a_model_wrote(tool, model, people, reply, source, asks_again):
    model.will_answer(reply)
    generations.request_on_demand(tool.pk)
    work()
    save_sample(people.editor, tool, "Sales", {}, SALES)
    work()
    tool.refresh_from_db()
    assert (tool.latest.source, tool.generate_after is not None) == (source, asks_again)
