import pytest
from django.core.exceptions import PermissionDenied
from django.db import connection

from studio.actions import jobs
from studio.actions.discovery import record_discovery, record_listing
from studio.actions.servers import add_server, change_target, request_discovery
from studio.models import Job, Server
from studio.upstream.errors import UpstreamError
from studio.upstream.listing import Listing
from studio.upstream.target import HttpTarget, StdioTarget
from studio.upstream.tool_filter import ToolFilter
from tests.support.upstreams import tool

URL = "https://shop.test/mcp"


def everything_stored():
    with connection.cursor() as cursor:
        tables = connection.introspection.table_names()
        return "".join(str(cursor.execute(f'SELECT * FROM "{table}"').fetchall()) for table in tables)


def names_on_endpoint(team):
    return {(entry.tool.server.name, entry.tool.name): entry.name for entry in team.endpoints.get().entries.all()}


@pytest.mark.parametrize(
    "target",
    [
        HttpTarget("sse", f"{URL}?key=hunter22", {"Authorization": "Bearer hunter22"}, allow_private=True),
        StdioTarget("run", ["--token", "hunter22"], {"KEY": "hunter22"}),
    ],
)
def test_credentials_are_encrypted_at_rest(people, team, target):
    add_server(people.operator, team, "Findable", target)
    assert "Findable" in everything_stored()
    assert "hunter22" not in everything_stored()
    assert Server.objects.get().read_target() == target


def test_another_secret_key_is_explained(server, settings):
    settings.SECRET_KEY = "another"
    with pytest.raises(UpstreamError, match="GENUI_SECRET_KEY"):
        server.read_target()


def test_only_an_operator_adds_a_program_or_reaches_private_addresses(people, team):
    with pytest.raises(PermissionDenied, match="Only an operator"):
        add_server(people.owner, team, "Program", StdioTarget("run"))
    claimed = HttpTarget("http", URL, allow_private=True)
    assert not add_server(people.owner, team, "A", claimed).read_target().allow_private
    assert add_server(people.operator, team, "B", HttpTarget("http", URL)).read_target().allow_private


@pytest.mark.database_engine
def test_any_name_gets_an_address_of_its_own(people, team):
    slugs = [
        add_server(people.editor, team, name, HttpTarget("http", URL)).slug for name in ("商店", "店", "A b", "a B")
    ]
    assert slugs == ["server", "server-2", "a-b", "a-b-2"]


@pytest.mark.database_engine
def test_a_definition_is_stored_exactly(server):
    schema = {"type": "object", "properties": {"zebra": {"const": 2**63 + 1}, "ant": {"default": "\0"}}}
    record_listing(server, Listing([tool("echo", inputSchema=schema)]))
    stored = server.tools.get().definition["inputSchema"]
    assert stored == schema
    assert list(stored["properties"]) == ["zebra", "ant"]


def test_a_tool_keeps_its_history_through_change_removal_and_return(server, edit):
    echo = server.tools.get()
    version = edit(echo, "Kept")
    record_listing(server, Listing([tool("echo", description="New")]))
    record_listing(server, Listing([]))
    assert server.tools.get().removed_at
    record_listing(server, Listing([tool("echo", description="New")]))
    returned = server.tools.get()
    assert (returned.uid, returned.latest, returned.removed_at) == (echo.uid, version, None)
    assert [seen.body.get("description") for seen in returned.definitions.order_by("pk")] == [None, "New"]


def test_names_are_prefixed_only_where_they_collide_and_never_change(team, register, upstream):
    long = "x" * 60
    upstream.tools = [tool("search"), tool(long + "a"), tool(long + "b")]
    register(upstream, "Shop")
    before = names_on_endpoint(team)
    upstream.tools += [tool("bank_search")]
    register(upstream, "Bank")
    names = names_on_endpoint(team)
    assert before.items() <= names.items()
    assert (names["Shop", "search"], names["Bank", "bank_search"]) == ("search", "bank_search")
    assert names["Bank", "search"] == "bank_search_2"
    assert len(names["Bank", long + "a"]) == len(names["Bank", long + "b"]) == 40
    assert len(set(names.values())) == 7


def test_a_design_is_queued_only_for_an_output_schema_that_is_new(server):
    listing = Listing([tool("echo"), tool("typed", outputSchema={"type": "object"})])
    record_listing(server, listing)
    record_listing(server, listing)
    assert Job.objects.get(kind=Job.Kind.DESIGN).payload == {"tool_ids": [server.tools.get(name="typed").pk]}


def test_a_tool_is_switched_off_at_once_even_if_its_server_cannot_be_asked(people, team):
    server = add_server(people.owner, team, "Shop", HttpTarget("http", URL), Listing([tool("find"), tool("pay")]))
    change_target(people.owner, server, HttpTarget("http", URL, tools=ToolFilter.of(exclude=["pay"])))
    assert [each.name for each in server.tools.all() if each.is_offered] == ["find"]


def test_a_refresh_that_began_before_a_tool_was_switched_off_does_not_bring_it_back(people, team):
    server = add_server(people.owner, team, "Shop", HttpTarget("http", URL), both := Listing([tool("a"), tool("b")]))
    running = jobs.claim(request_discovery(people.editor, server).pk)
    assert running.server.read_target().tools.allows("b")
    change_target(people.owner, server, HttpTarget("http", URL, tools=ToolFilter.of(exclude=["b"])))
    record_discovery(running, both)
    assert [each.name for each in server.tools.all() if each.is_offered] == ["a"]
    assert server.jobs.filter(kind=Job.Kind.DISCOVER, status=Job.Status.QUEUED).count() == 1
