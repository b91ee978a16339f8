import json
from datetime import timedelta

import pytest
from django.utils import timezone

from genui.checks import check_view
from studio.actions import jobs, reviews
from studio.actions.acceptance import accept_new
from studio.actions.discovery import record_failure, record_listing, refresh_due_servers
from studio.actions.drift import require_fit
from studio.actions.endpoints import configure_endpoint
from studio.actions.errors import RefusedError
from studio.actions.samples import save_sample
from studio.actions.servers import remove_server, set_paused
from studio.actions.versions import make_latest, save_edit, store_check
from studio.models import CheckReport, Job, Server, Standing, Tool, Version
from studio.queries.access import System
from studio.queries.authoring import TeamContext
from studio.queries.endpoints import live_version
from studio.queries.reviews import waiting_in
from studio.upstream.listing import Listing
from tests.support.jobs import work
from tests.support.specs import titled
from tests.support.upstreams import text
from tests.support.upstreams import tool as definition


def orders(*fields, **rest):
    row = {"type": "object", "properties": {field: {"type": "string"} for field in fields}}
    schema = {"type": "object", "properties": {"rows": {"type": "array", "items": row}}, "required": ["rows"]}
    return definition("orders", outputSchema=schema, **rest)


@pytest.fixture
def lists(server, team):
    def lists(*definitions):
        record_listing(server, Listing(list(definitions)))
        accept_new(System("test"), team, server.tools.all())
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


def test_a_view_is_served_again_and_needs_no_repair_once_the_change_is_undone(lists, approved, approve, sample, team):
    sample(approved.tool, {"rows": [{"id": "1", "city": "Porto"}]})
    assert live(lists(orders("id"), definition("locate"))) is None
    [repair] = waiting_in(team)
    tool = lists(orders("id", "city"), definition("locate"))
    assert (live(tool), list(waiting_in(team))) == (approved, [])
    assert (tool.changed_at, tool.samples.get().is_outdated) == (None, False)
    with pytest.raises(RefusedError, match="no longer needed"):
        approve(repair)


def test_a_repair_that_became_the_latest_by_itself_gives_way_once_the_change_is_undone(lists, approved, team):
    Tool.objects.update(approved=None, is_latest_chosen=False)  # As after a generation on demand.
    Standing.objects.update(state="open")
    assert lists(orders("id"), definition("locate")).latest.source == Version.Source.REPAIR
    assert [lists(orders("id", "city"), definition("locate")).latest] == list(waiting_in(team)) == [approved]


@pytest.mark.database_engine
def test_a_sample_that_does_not_fit_does_not_turn_a_harmless_change_into_a_failure(lists, edit, approve, sample):
    tool = lists(definition("orders"))
    approved = approve(edit(tool, "Cities", type="table", columns=["city"]))
    sample(tool, [{"town": "Ely"}])
    assert live(lists(definition("orders", description="Changed"))) == approved
    assert "city" in Version.objects.get().report.misgivings[0]


def test_an_earlier_version_that_no_longer_fits_cannot_come_back(lists, approved, edit, approve, people):
    current = approve(edit(approved.tool, "Ids", type="table", columns=["id"], **{"from": "/rows"}))
    tool = lists(orders("id"), definition("locate"))
    earlier = tool.versions.get(pk=approved.pk)
    with pytest.raises(RefusedError, match=r"no longer fits.*city"):
        reviews.restore(people.reviewer, earlier, digest=earlier.digest, seen_approved_id=current.pk)
    with pytest.raises(RefusedError, match="no longer fits"):
        make_latest(people.editor, tool, earlier, seen_latest_id=current.pk)


@pytest.mark.database_engine
def test_a_change_during_a_check_has_it_run_again(lists, people, server):
    tool = lists(orders("id", "city"))
    spec = titled("Cities", type="table", columns=["city"], **{"from": "/rows"})
    version = save_edit(people.editor, tool, spec, parent=tool.latest, seen_latest_id=tool.latest_id)
    job = jobs.claim(Job.objects.get(kind=Job.Kind.CHECK, status=Job.Status.QUEUED).pk)
    passed = check_view(TeamContext(server.team).subject(tool, spec), browser=None)
    record_listing(server, Listing([orders("id")]))
    store_check(job, version, passed)
    work()
    assert Version.objects.get(pk=version.pk).report.outcome == "failed"


def test_a_repair_is_proposed_where_the_latest_version_is_served(lists, approved, people, team):
    configure_endpoint(people.owner, team.endpoints.get(), policy="latest")
    lists(orders("id"), definition("locate"))
    assert [repair.parent for repair in waiting_in(team)] == [approved]


def test_the_approved_views_repair_waits_beside_that_of_a_draft(lists, approved, edit, team):
    draft = edit(approved.tool, "Draft", **approved.spec["root"])
    lists(orders("id"), definition("locate"))
    assert [repair.parent for repair in waiting_in(team)] == [approved, draft]


def test_a_view_is_served_again_once_the_server_that_it_calls_is_back(tool, edit, approve, people, register, upstream):
    other = register(upstream, "Geo")
    version = approve(edit(tool, "Calls", type="button", label="Go", tool="geo/echo"))
    remove_server(people.owner, other)
    work()
    assert live(Tool.objects.get(pk=tool.pk)) is None
    register(upstream, "Geo")
    work()
    assert live(Tool.objects.get(pk=tool.pk)) == version


def test_a_removed_tool_keeps_its_history_for_when_it_returns(lists, approved):
    assert not lists(definition("locate")).is_offered
    returned = lists(orders("id", "city"), definition("locate"))
    assert (live(returned), returned.changed_at) == (approved, None)


@pytest.mark.database_engine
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


def test_a_view_stays_in_service_when_a_field_that_it_averages_turns_out_to_be_an_identifier(
    lists, edit, approve, sample
):
    metric = {"type": "metric", "label": "Average", "field": "iid", "aggregate": "average"}
    tool = lists(definition("orders"))
    approved = approve(edit(tool, "Orders", **metric))
    sample(tool, [{"iid": 4821, "city": "Ely"}, {"iid": 4907, "city": "Rye"}])
    tool = lists(definition("orders", description="Changed"))
    approved.refresh_from_db()
    assert [each["status"] for each in approved.report.checks if each["name"] == "bindings"] == ["passed"]
    assert live(tool) == approved
    require_fit(approved)
    assert edit(tool, "Renamed", **metric).spec["title"] == "Renamed"
    with pytest.raises(RefusedError, match="is an identifier"):
        edit(tool, "Orders", **metric | {"aggregate": "sum"})


@pytest.fixture
def querying(lists, edit):
    """A version whose query has no sample yet."""
    tool = lists(orders("id"), definition("locate", annotations={"readOnlyHint": True}))
    return edit(tool, "Where", type="query", tool="locate", show={"type": "text", "text": "{{city}}"})


def after_sample(version, people, data):
    """The version's outcome, its query's verdict and its misgivings, once the queried tool has a sample."""
    save_sample(people.editor, Tool.objects.get(name="locate"), "", {}, text(json.dumps(data)))
    work()
    report = CheckReport.objects.get(version=version)
    [status] = [check["status"] for check in report.checks if check["name"] == "answers:locate"]
    return report.outcome, status, len(report.misgivings)


@pytest.mark.database_engine
def test_a_sample_of_a_queried_tool_checks_the_version_again(querying, people):
    assert querying.report.outcome == "passed"
    assert after_sample(querying, people, {"town": "Porto", "zip": 4000}) == ("failed", "failed", 0)
    assert after_sample(querying, people, {"city": "Porto", "zip": 4000}) == ("passed", "passed", 0)


@pytest.mark.parametrize("policy", ["approved", "latest"])
def test_a_sample_of_a_queried_tool_never_ends_a_served_version(querying, people, team, approve, policy):
    configure_endpoint(people.owner, team.endpoints.get(), policy=policy)
    if policy == "approved":
        approve(querying)
    assert after_sample(querying, people, {"town": "Porto", "zip": 4000}) == ("passed", "not_run", 1)


def test_a_reviewers_mark_decides_whether_a_tool_can_be_queried(lists, edit):
    tool = lists(orders("id"), definition("locate"))
    with pytest.raises(RefusedError, match='"locate" is not read-only'):
        edit(tool, "Where", type="query", tool="locate")
    Tool.objects.filter(name="locate").update(mark=Tool.Mark.READ_ONLY)
    assert edit(tool, "Where", type="query", tool="locate").report.outcome == "passed"
