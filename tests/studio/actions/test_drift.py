from datetime import timedelta

import pytest
from django.utils import timezone

from studio.actions import jobs
from studio.actions.discovery import record_failure, record_listing, refresh_due_servers
from studio.actions.servers import set_paused
from studio.models import Job, Server, Tool, Version
from studio.queries.endpoints import live_version
from studio.queries.reviews import waiting_in
from studio.upstream.listing import Listing
from tests.support.jobs import work
from tests.support.upstreams import tool as definition


def orders(*fields, **rest):
    row = {"type": "object", "properties": {field: {"type": "string"} for field in fields}}
    schema = {"type": "object", "properties": {"rows": {"type": "array", "items": row}}, "required": ["rows"]}
    return definition("orders", outputSchema=schema, **rest)


@pytest.fixture
def lists(server):
    def lists(*definitions):
        record_listing(server, Listing(list(definitions)))
        work()
        return server.tools.get(name="orders")

    return lists


@pytest.fixture
def approved(lists, edit, approve):
    tool = lists(orders("id", "city"), definition("locate"))
    button = {"label": "Where?", "tool": "locate"}
    return approve(edit(tool, "Orders", type="table", columns=["id", "city"], actions=[button], **{"from": "/rows"}))


def live(tool):
    return live_version(tool.server.team.endpoints.get(), tool)


def test_a_view_that_still_fits_stays(lists, approved, team):
    tool = lists(orders("id", "city", "country"), definition("locate"))
    assert (live(tool), list(waiting_in(team)), bool(tool.changed_at)) == (approved, [], True)


@pytest.mark.parametrize(
    ("listing", "mended"),
    [([orders("id", "town"), definition("locate")], {"columns": ["id"]}), ([orders("id", "city")], {"actions": []})],
    ids=["field", "called tool"],
)
def test_one_that_no_longer_fits_gives_way_and_a_repair_is_proposed(
    lists, approved, approve, sample, team, listing, mended
):
    sample(approved.tool, {"rows": [{"id": "1", "city": "Porto"}]})
    assert live(lists(*listing)) is None
    [repair] = waiting_in(team)
    assert (repair.source, repair.parent) == (Version.Source.REPAIR, approved)
    assert repair.spec["root"] == approved.spec["root"] | mended
    assert approve(repair) == live(Tool.objects.get(name="orders"))


def test_a_view_is_served_again_once_the_change_is_undone(lists, approved):
    assert live(lists(orders("id"), definition("locate"))) is None
    assert live(lists(orders("id", "city"), definition("locate"))) == approved


def test_a_removed_tool_keeps_its_history_for_when_it_returns(lists, approved):
    assert not lists(definition("locate")).is_offered
    assert live(lists(orders("id", "city"), definition("locate"))) == approved


def test_refreshes_come_every_five_minutes_and_back_off(server, people):
    def minutes_until_the_next(outcome):
        Server.objects.update(refresh_at=timezone.now())
        refresh_due_servers()
        refresh_due_servers()
        outcome(jobs.claim(Job.objects.get(status=Job.Status.QUEUED).pk))
        return round((Server.objects.get().refresh_at - timezone.now()) / timedelta(minutes=1))

    assert [minutes_until_the_next(lambda job: record_failure(job, "Down")) for _ in range(5)] == [10, 20, 40, 60, 60]
    assert (Tool.objects.get().is_offered, Job.objects.count()) == (True, 1)
    assert minutes_until_the_next(lambda job: record_listing(job.server, Listing([definition("echo")]))) == 5

    set_paused(people.editor, server, paused=True)
    Server.objects.update(refresh_at=timezone.now())
    refresh_due_servers()
    assert not Job.objects.filter(status__in=Job.OPEN).exists()
