import io
import uuid
import zipfile
from datetime import timedelta

import pytest
from django.apps import apps
from django.contrib import admin
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone

from genui.spec import validate_spec
from studio import models
from studio.actions import history, reviews
from studio.actions.discovery import record_listing
from studio.actions.endpoints import create_token
from studio.actions.invitations import invite
from studio.actions.retention import delete_old_rows
from studio.actions.servers import add_server
from studio.actions.teams import set_role
from studio.models import CheckReport, Job, Role, Tool, User
from studio.upstream.listing import Listing
from studio.upstream.target import HttpTarget
from tests.support.specs import titled
from tests.support.upstreams import tool as definition

TOOLS = "/t/acme/tools/"
TEAM_LISTS = [
    "",
    "tools/",
    "tools/?q=tool&state=waiting",
    "reviews/",
    "servers/",
    "servers/shop/",
    "endpoints/",
    "endpoints/default/",
    "endpoints/default/tools/",
    "endpoints/default/activity/",
    "people/",
    "audit/",
]


@pytest.fixture
def grow(people, team, server, tool, accept):
    """Gives every list more rows."""

    def version_of(tool, author, parent=None):
        spec = validate_spec(titled("Look"))
        version = history.add_version(author, tool, spec, None, source="model", model="m", parent=parent)
        models.CheckReport.objects.filter(version=version).update(outcome="passed")
        version.screenshots.create(name="light", png=b"")
        return version

    def grow(count):
        record_listing(server, Listing([tool.definition, *(definition(f"tool{n}") for n in range(count))]))
        accept(server)
        for each in server.tools.filter(latest=None).exclude(pk=tool.pk):
            user = User.objects.create(username=each.name)
            set_role(people.owner, team, user, Role.REVIEWER)
            approved = version_of(each, user)
            reviews.approve(user, approved, digest=approved.digest, seen_approved_id=None)
            Tool.objects.filter(pk=each.pk).update(latest=version_of(each, user, approved), changed_at=timezone.now())
            Tool.objects.filter(pk=tool.pk).update(latest=version_of(tool, user, tool.versions.first()))
            reviews.add_comment(user, tool.versions.last(), "Hm")
            other = add_server(
                people.operator, team, each.name, HttpTarget("http", "https://down.test/mcp"), Listing([])
            )
            models.Server.objects.filter(pk=other.pk).update(error="Down")
            Job.objects.create(team=team, server=server, tool=each, kind=Job.Kind.CHECK, requested_by=user)
            each.samples.create(name="Sample", arguments={}, result={}, created_by=user)
            each.cache_entries.create(team=team, key=each.name, spec={}, size=2)
            team.endpoints.get().retired_tools.create(uid=uuid.uuid4(), name=each.name)
            create_token(people.owner, team.endpoints.get(), each.name)
            team.endpoints.get().calls.create(tool=each.name, outcome="ok", milliseconds=1, called_at=timezone.now())
            invite(people.owner, team, each.name, Role.VIEWER)
        with connection.cursor() as cursor:
            cursor.execute("ANALYZE")  # PostgreSQL's own never sees these rows, and it would plan for empty tables.

    return grow


@pytest.mark.slow
@pytest.mark.database_engine
def test_lists_make_as_many_queries_for_20_rows_as_for_2(as_operator, tool, grow):
    urls = [f"/t/acme/{path}" for path in TEAM_LISTS]
    urls += [tool.get_absolute_url() + path for path in ("history/", "?version=1", "review/?version=1")]
    urls += [
        reverse(f"admin:studio_{each._meta.model_name}_changelist")
        for each in apps.get_app_config("studio").get_models()
        if admin.site.is_registered(each)
    ]

    def queries(url):
        with CaptureQueriesContext(connection) as captured:
            assert as_operator.get(url).status_code == 200
        return len(captured)

    grow(2)
    few = {url: queries(url) for url in urls}
    grow(20)
    assert {url: queries(url) for url in urls} == few


@pytest.mark.database_engine
def test_2000_tools_come_a_page_at_a_time_and_can_be_searched_and_exported(as_operator, server):
    tools = [definition(f"tool{n}", description="Überweisung" if n == 1234 else "Plain") for n in range(2000)]
    record_listing(server, Listing(tools))
    for url in (TOOLS, server.get_absolute_url(), "/t/acme/endpoints/default/tools/"):
        page = as_operator.get(url, {"page": 40})
        assert ("tool1960<" in page.text, "tool100<" in page.text, len(page.content) < 100_000) == (True, False, True)
    assert [row.tool.name for row in as_operator.get(TOOLS, {"q": "shop überw"}).context["rows"]] == ["tool1234"]
    archive = as_operator.post(TOOLS + "export/?q=tool19", {"all": "on"}).content
    assert len(zipfile.ZipFile(io.BytesIO(archive)).namelist()) == 111


@pytest.mark.database_engine
def test_a_search_finds_what_a_tool_says_and_not_the_syntax_around_it(as_operator, register, upstream):
    fields = {"invoiceNumber": {"type": "string", "description": "As Printed"}, "state": {"enum": ["overdue"]}}
    upstream.tools = [definition("bill", inputSchema={"type": "object", "properties": fields}), definition("other")]
    register(upstream)

    def found(words):
        return [row.tool.name for row in as_operator.get(TOOLS, {"q": words}).context["rows"]]

    assert found("invoicenumber PRINTED overdue") == ["bill"]
    assert [found(word) for word in ("type", "string", "schema", "description", '":')] == [[]] * 5


@pytest.mark.database_engine
def test_tools_are_filtered_by_their_state(as_operator, server, edit, approve, accept):
    names = ["waiting", "approved", "standard", "removed"]
    record_listing(server, Listing([definition(name) for name in names]))
    accept(server)
    edit(server.tools.get(name="waiting"), "Draft")
    approve(edit(server.tools.get(name="approved"), "Good"))
    record_listing(server, Listing([definition(name) for name in names[:3]]))

    def found(**query):
        return [row.tool.name for row in as_operator.get(TOOLS, query).context["rows"]]

    assert found() == names[:3]
    assert [found(state=name) for name in names[:3]] == [[name] for name in names[:3]]
    assert found(state="removed") == found(state="changed") == ["echo", "removed"]
    assert found(state="unfit") == found(server="nowhere") == []


@pytest.mark.database_engine
def test_a_selection_gets_an_estimate_before_it_is_generated(as_operator, register, upstream, model):
    ticked = {"tool": [register(upstream, name).tools.get().uid for name in ("Shop", "Bank", "Mail")][:2]}
    assert "2 tools" in as_operator.post(TOOLS + "generate/", ticked).text
    assert not Job.objects.exists()
    as_operator.post(TOOLS + "generate/", ticked | {"which": "all"})
    assert [job.tool.uid for job in Job.objects.order_by("pk")] == ticked["tool"]


def test_an_editors_bulk_check_leaves_approved_versions_alone(visit, register, upstream, edit, approve):
    approve(edit(register(upstream).tools.get(), "Live"))
    draft = edit(register(upstream, "Bank").tools.get(), "Draft")
    assert "Only a reviewer" in visit("editor").post(TOOLS + "check/", {"all": "on"}, follow=True).text
    assert Job.objects.get(status=Job.Status.QUEUED).payload == {"version_id": draft.pk}


@pytest.mark.database_engine
def test_the_audit_log_is_filtered(as_operator, tool, edit, approve):
    approve(edit(tool, "Look"))

    def found(**query):
        return [entry.action for entry in as_operator.get("/t/acme/audit/", query).context["page"]]

    today = timezone.now().date()
    assert found(actor="reviewer") == found(action="version.approve", since=today, until=today) == ["version.approve"]
    assert found(subject="ECHO, version") == ["version.approve", "version.create"]
    assert found(until="2001-01-01") == found(since="soon") == []


def test_a_thumbnail_shows_the_card_too_if_the_checks_took_a_picture_of_it(as_operator, tool, edit):
    version = edit(tool, "Look")
    version.screenshots.create(name="light", png=b"")
    page = as_operator.get(TOOLS).text
    assert ("/light.png" in page, "/card.png" in page) == (True, False)
    version.screenshots.create(name="card", png=b"")
    assert "/card.png" in as_operator.get(TOOLS).text


def test_an_old_version_says_that_its_screenshots_were_removed(as_operator, team, tool, edit):
    old, _ = edit(tool, "Old"), edit(tool, "New")
    old.screenshots.create(name="light", png=b"")
    CheckReport.objects.update(ran_in_browser=True, checked_at=timezone.now() - timedelta(days=91))
    page = reverse("tool", args=[team.slug, tool.uid]) + f"?version={old.number}"
    assert "screenshots were removed" not in as_operator.get(page).text
    delete_old_rows()
    assert "screenshots were removed" in as_operator.get(page).text
