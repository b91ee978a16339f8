import pytest

from studio.actions.discovery import record_listing
from studio.models import Sample, Tool
from studio.queries.apps import apps_of
from studio.upstream.listing import Listing
from tests.support.jobs import work
from tests.support.upstreams import text
from tests.support.upstreams import tool as definition

READ_ONLY = {"annotations": {"readOnlyHint": True}}
BY_NUMBER = {"type": "object", "properties": {"number": {"type": "integer"}}, "required": ["number"]}


@pytest.fixture
def tools(server, accept):
    listed = [definition("list_orders", **READ_ONLY), definition("get_order", inputSchema=BY_NUMBER, **READ_ONLY)]
    record_listing(server, Listing([*listed, definition("cancel_order")]))
    accept(server)
    return {tool.name: tool for tool in server.tools.filter(removed_at=None)}


@pytest.fixture
def create(visit, tools):
    def create(*names, **fields):
        form = {"name": "desk", "description": "The desk.", "tools": [tools[name].uid for name in names]}
        return visit("editor").post("/t/acme/add-app/", form | fields)

    return create


def test_the_ticked_tools_become_a_grid_of_queries(create, tools, visit, team, upstream):
    for number, is_captured in ((7, False), (8, True)):
        Sample.objects.create(
            tool=tools["get_order"], arguments={"number": number}, result=text("{}"), is_captured=is_captured
        )
    offered = visit("editor").get("/t/acme/add-app/").text
    assert ("list_orders" in offered, "cancel_order" in offered) == (True, False)
    url = create("list_orders", "get_order").url
    work()
    app = apps_of(team).get()
    spec = app.latest.spec
    orders, order = spec["root"]["children"]
    assert orders == {"type": "query", "tool": "shop/list_orders", "title": "Orders", "show": {"type": "auto"}}
    assert ([part["type"] for part in order["children"]], spec["state"]) == (["control", "query"], {"number": 7})
    page = visit("editor").get(url).text
    assert ("No sample" in page, "Waits for review" in page, "Paste a sample" in page) == (True, True, False)
    assert "tells models: “The desk.”" in visit("reviewer").get("/t/acme/reviews/").text
    assert upstream.calls == []


def test_a_refused_form_keeps_what_was_entered(create, tools, team):
    refused = create("list_orders", name="get_order")
    assert (refused.status_code, "already has a tool called get_order" in refused.text) == (422, True)
    assert f'value="{tools["list_orders"].uid}" checked' in refused.text
    assert "no longer read-only" in create("cancel_order").text
    assert not apps_of(team)


def test_every_page_of_a_tool_opens_for_an_app_and_none_of_a_server(create, visit, team):
    create()
    work()
    app, owner = apps_of(team).get(), visit("operator")
    tabs = ("", "review/", "history/", "definition/", "settings/", "dialects/", "view/", "export/spec/", "export/page/")
    pages = [app.get_absolute_url() + tab for tab in tabs] + [app.server.get_absolute_url(), app.server.changes_url]
    for url in (*pages, f"/admin/studio/tool/{app.pk}/change/"):
        assert owner.get(url).status_code == 200, url
    for action in ("", "remove/", "generate/"):
        assert owner.get(f"/t/acme/servers/_apps/{action}").status_code == 404
    assert "_apps" not in owner.get("/t/acme/servers/").text


@pytest.mark.parametrize(("role", "accepted"), [("editor", "The desk."), ("reviewer", "The help desk.")])
def test_a_new_description_waits_unless_a_reviewer_wrote_it(create, visit, team, approve, role, accepted):
    create("list_orders")
    work()
    app = approve(apps_of(team).get().latest).tool
    visit(role).post(f"{app.get_absolute_url()}settings/", {"description": "The help desk."})
    assert Tool.objects.get(pk=app.pk).accepted["description"] == accepted
    assert (app.server.changes_url in visit(role).get("/t/acme/reviews/").text) == (role == "editor")
