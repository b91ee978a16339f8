"""An app's life: its name, its review, its files and its removal. tests/studio/endpoint has how it is served."""

import json

import pytest
from django.core.exceptions import PermissionDenied

from studio.actions import apps, curation, endpoints, samples, transfer
from studio.actions.acceptance import mark_tool
from studio.actions.discovery import refresh_due_servers
from studio.actions.errors import RefusedError
from studio.actions.servers import add_server
from studio.gateway.snapshot import load_snapshot
from studio.models import Job, Server, Tool, Version
from studio.queries.acceptance import waiting_servers_in
from studio.queries.apps import apps_of
from studio.queries.authoring import TeamContext
from studio.queries.endpoints import listed_entries_in
from studio.queries.reviews import waiting_in
from studio.upstream.listing import Listing
from studio.upstream.target import HttpTarget
from tests.support.jobs import work
from tests.support.specs import titled
from tests.support.upstreams import tool as definition

ECHO = definition("echo", annotations={"readOnlyHint": True})


def over(tool):
    return titled("Desk", type="button", label="Run", tool=tool)


@pytest.fixture
def shop(team, people):
    return add_server(people.owner, team, "Shop", HttpTarget("http", "https://shop.example/mcp"), Listing([ECHO]))


@pytest.fixture
def make(team, people, shop):
    def make(name="desk", description="The support desk.", spec=None, **options):
        version = apps.create_app_with_view(
            people.editor, team, name, description, spec or over("shop/echo"), **options
        )
        work()
        return Version.objects.get(pk=version.pk)

    return make


def listed(team, slug="default", **options):
    """The descriptions of the apps that an endpoint lists."""
    tools = load_snapshot(f"{team.slug}/{slug}", **options).tools
    return {name: served.definition["description"] for name, served in tools.items() if served.tool.is_app}


@pytest.mark.database_engine
def test_one_approval_puts_a_new_app_on_the_endpoint(team, make, approve):
    version = make()
    assert (listed(team), list(waiting_in(team)), list(waiting_servers_in(team))) == ({}, [version], [])
    assert [entry.name for entry in listed_entries_in(team)] == ["echo"]
    assert listed(team, drafts=True) == {"desk": "The support desk."}
    approve(version)
    assert (listed(team), list(waiting_in(team)), list(waiting_servers_in(team))) == (
        {"desk": "The support desk."},
        [],
        [],
    )
    assert listed_entries_in(team).count() == 2


@pytest.mark.parametrize("holds_changes", [False, True])
def test_the_latest_policy_lists_a_new_app_unless_it_holds_changes(team, people, make, approve, holds_changes):
    endpoints.configure_endpoint(people.owner, team.endpoints.get(), policy="latest", holds_changes=holds_changes)
    version = make()
    assert (bool(listed(team)), version in waiting_in(team)) == (not holds_changes, holds_changes)
    approve(version)
    assert list(listed(team)) == ["desk"]


def test_no_description_reaches_a_model_before_a_reviewer_could_read_it(team, people, make, approve, accept):
    version = make()
    app = version.tool
    apps.describe_app(people.editor, app, "Written while the review page was open.")
    approve(version)
    assert (listed(team), list(waiting_servers_in(team))) == ({}, [app.server])
    accept(app.server)
    apps.describe_app(people.editor, app, "Changed later.")
    assert listed(team) == {"desk": "Written while the review page was open."}
    accept(app.server)
    assert (listed(team), app.definitions.count()) == ({"desk": "Changed later."}, 3)


def test_an_app_joins_the_endpoint_that_it_came_through_and_no_curated_other(team, people, make):
    chosen, _ = (endpoints.create_endpoint(people.owner, team, slug) for slug in ("chosen", "other"))
    assert {entry.endpoint.slug for entry in make(endpoint=chosen).tool.entries.all()} == {"default", "chosen"}


def test_a_refusal_names_its_cause_and_leaves_nothing(team, people, make):
    make()
    for given, cause in [
        ({"name": "on call"}, "up to 64 letters"),
        ({"name": "desk"}, "already has an app called desk"),
        ({"name": "echo"}, "endpoint default already has a tool called echo, from Shop"),
        ({"name": "_ui_list"}, "studio's own tools"),
        ({"name": "createChart"}, "studio's own tools"),
        ({"description": " "}, "needs a description"),
        ({"description": "x" * 1001}, "at most 1,000"),
        ({"description": "\ud83d"}, "half of a character"),
        ({"spec": over("shop/gone")}, "shop/gone"),
        ({"spec": over("_apps/desk")}, "_apps/desk"),
    ]:
        with pytest.raises(RefusedError, match=cause):
            make(**{"name": "other"} | given)
    with pytest.raises(PermissionDenied):
        apps.create_app(people.viewer, team, "other", "Mine.")
    assert [app.name for app in apps_of(team)] == ["desk"]


def test_an_app_is_no_server_and_no_upstream_tool(team, people, shop, make):
    app = make().tool
    Server.with_apps.update(refresh_at=app.created_at)
    refresh_due_servers()
    assert [job.server for job in Job.objects.filter(kind=Job.Kind.DISCOVER)] == list(team.servers.all()) == [shop]
    assert list(TeamContext(team).subject(app, titled("Any")).tools) == ["shop/echo"]
    for refused in (
        lambda: samples.save_sample(people.editor, app, "", {}, {"content": []}),
        lambda: samples.delete_sample(people.editor, app.samples.get()),
        lambda: mark_tool(people.reviewer, app, Tool.Mark.WRITING),
        lambda: curation.curate_tool(people.reviewer, app.entries.get(), view="off"),
    ):
        with pytest.raises(RefusedError, match=r"[Aa]n app"):
            refused()


def test_an_exported_app_is_created_in_another_team_over_its_servers(people, make):
    version = make()
    file = transfer.spec_file(version.tool, version)
    rival = people.outsider.memberships.get().team

    def imported(text):
        [outcome] = transfer.import_specs(people.outsider, rival, [("desk.view.json", text.encode())])
        work()
        return outcome

    assert ("shop/echo" in imported(file).error, list(apps_of(rival))) == (True, [])
    add_server(people.outsider, rival, "Store", HttpTarget("http", "https://shop.example/mcp"), Listing([ECHO]))
    assert imported(file).renamed == {"shop": "store"}
    app = apps_of(rival).get()
    assert transfer.spec_file(app, app.latest) == file.replace("shop/", "store/")
    again, described = imported(file), imported(file.replace("support desk", "help desk"))
    assert (again.version_id, again.has_new_description, described.has_new_description) == (None, False, True)
    assert "description" in imported(json.dumps(json.loads(file) | {"app": True})).error


@pytest.mark.database_engine
def test_removing_an_approved_app_needs_a_reviewer_and_its_uri_stays_readable(team, people, make, approve, edit):
    apps.remove_app(people.editor, make("draft").tool)
    app = approve(make()).tool
    edit(app, "Second", **over("shop/echo")["root"])
    [uri] = [uri for uri, (name, _) in load_snapshot("acme/default").linked.items() if name == "desk"]
    with pytest.raises(PermissionDenied):
        apps.remove_app(people.editor, app)
    apps.remove_app(people.reviewer, app)
    assert (list(apps_of(team)), listed(team)) == ([], {})
    assert "shop/echo" not in load_snapshot("acme/default").view_at(uri).page.html
    assert make().number == 1
