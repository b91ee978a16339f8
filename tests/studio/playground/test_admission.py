"""Who may use the agent, and what a view may ask of it."""

import threading
from concurrent.futures import ThreadPoolExecutor, as_completed

import pytest

from studio.actions import curation, endpoints, teams
from studio.actions.apps import create_app_with_view
from studio.models import Role, Turn
from studio.queries.apps import app_answer
from tests.studio.playground.conftest import READ_ONLY, AgentClient
from tests.support.clients import post
from tests.support.jobs import work
from tests.support.model import Stream, calling
from tests.support.specs import titled
from tests.support.upstreams import ScriptedUpstream, text, tool
from tests.support.waiting import PATIENCE_SECONDS

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.slow]

PING = {"forwardedProps": {"__proxiedMCPRequest": {"method": "ping"}}}


def test_it_takes_a_member_or_a_token_for_the_agent_even_on_an_open_endpoint(agent, page_of, people, endpoint):
    def status(**headers):
        return AgentClient(agent.http, agent.url, **headers).post(**PING).status_code

    plain = endpoints.create_token(people.owner, endpoint, "Plain")
    for access in ("token", "open"):
        endpoints.configure_endpoint(people.owner, endpoint, access=access)
        assert [status(), status(authorization="Bearer wrong")] == [401, 401]
        assert [status(authorization=f"Bearer {plain}"), status(**agent.headers)] == [403, 200]
    admitted = {name for name, user in vars(people).items() if page_of(user).post(**PING).status_code == 200}
    assert admitted == {"viewer", "editor", "reviewer", "owner", "operator"}
    assert agent.post(playground={"drafts": True}).status_code == 403


def test_a_run_ends_at_once_when_its_token_is_revoked(agent, people, endpoint, model, upstream):
    model.will_answer(calling("look", after=["So far", go_on := threading.Event()]))
    with agent.begun() as rest:
        endpoints.revoke_token(people.owner, endpoint.tokens.get())
        ending = list(rest)[-1]
    go_on.set()
    assert (ending["code"], "access to this endpoint has ended" in ending["message"]) == ("refused", True)
    assert upstream.calls == []


def test_a_members_run_outlasts_other_changes_but_not_a_lower_role(page_of, people, team, model):
    page, go_on = page_of(people.editor), threading.Event()
    for turn, role, last in [("a", Role.REVIEWER, "RUN_FINISHED"), ("b", Role.VIEWER, "RUN_ERROR")]:
        go_on.clear()
        model.will_answer(Stream("Begun", go_on))
        with page.begun("Go", {"turn": turn}) as rest:
            teams.set_role(people.owner, team, people.editor, role)
            if role == Role.REVIEWER:
                go_on.set()
            assert list(rest)[-1]["type"] == last
    go_on.set()
    assert Turn.objects.get(key="b").status == Turn.Status.FAILED


def test_the_endpoints_page_gives_the_agents_url(page_of, people, endpoint, url):
    assert f'<code id="agent-url">{url}</code>' in page_of(people.viewer).http.get(endpoint.get_absolute_url()).text


def test_cookies_count_only_from_the_studios_own_page(page_of, agent, people, endpoint):
    endpoints.configure_endpoint(people.owner, endpoint, allowed_origins=["https://app.test"])
    page = page_of(people.owner)
    refusals = {"https://elsewhere.test": 403, "null": 403, "http://127.0.0.1:1": 401, "https://app.test": 401}
    assert {
        each: AgentClient(page.http, page.url, origin=each).post(**PING).status_code for each in refusals
    } == refusals
    assert AgentClient(page.http, page.url).post(**PING).status_code == 401

    asking = {"origin": "https://app.test", "access-control-request-method": "POST"}
    assert agent.http.options(agent.url, headers=asking).status_code == 200
    answer = AgentClient(agent.http, agent.url, origin="https://app.test", **agent.headers).post(**PING)
    assert (answer.status_code, answer.headers["access-control-allow-origin"]) == (200, "https://app.test")


def test_bad_requests_are_told_what_is_wrong(agent, people, endpoint):
    def refusal(response):
        return response.status_code, response.json()["error"]

    as_json = agent.headers | {"content-type": "application/json"}
    assert refusal(agent.http.get(agent.url, headers=agent.headers))[0] == 405
    assert refusal(agent.http.post(agent.url.replace("default", "other"), headers=as_json))[0] == 404
    assert refusal(agent.http.post(agent.url, content="{}", headers=agent.headers))[0] == 415
    assert refusal(agent.post("x" * 5_000_000)) == (413, "A request takes at most 4,194,304 bytes.")
    assert "Invalid JSON" in refusal(agent.http.post(agent.url, content="{", headers=as_json))[1]
    assert "At messages.0" in refusal(agent.post(messages=[{"role": "king"}]))[1]
    assert refusal(agent.post(messages=[])) == (422, "There is no message of the user to answer.")
    endpoints.configure_endpoint(people.owner, endpoint, requests_per_minute=1)
    assert 429 in (agent.post(**PING).status_code for _ in range(200))


def test_the_rate_limit_counts_a_callers_mcp_and_agent_requests_apart(agent, people, endpoint, url, token):
    endpoints.configure_endpoint(people.owner, endpoint, requests_per_minute=1)
    assert post(url.removesuffix("/agui"), token).status_code == 200
    assert [agent.post(**PING).status_code for _ in range(2)] == [200, 429]


def test_mcp_and_the_agent_refuse_the_same_hosts_and_origins(agent, url):
    for headers, status in [({"host": "elsewhere.test"}, 421), ({"origin": "https://elsewhere.test"}, 403)]:
        by_agent, by_mcp = (
            agent.http.post(each, headers=agent.headers | headers) for each in (url, url.removesuffix("/agui"))
        )
        assert by_agent.status_code == by_mcp.status_code == status
        assert by_agent.json()["error"] == by_mcp.json()["error"]["message"]


def test_a_members_cookie_does_not_admit_to_mcp(page_of, people, url):
    page = page_of(people.owner)
    assert page.post(**PING).status_code == 200
    assert page.http.post(url.removesuffix("/agui"), json={}, headers=page.headers).status_code == 401


@pytest.mark.parametrize("access", ["token", "loopback"])
def test_a_viewer_gets_only_what_is_read_only(page_of, people, model, upstream, endpoint, access):
    endpoints.configure_endpoint(people.operator, endpoint, access=access)
    model.will_answer(calling("write"), "No.")
    viewer = page_of(people.viewer)
    assert viewer.run().results == ["Error: This endpoint offers no tool write."]
    assert viewer.as_view("look", "tools/call", name="write") == {"error": "This view may not call write."}
    assert upstream.calls == []


def test_a_view_calls_its_own_server_and_what_its_spec_names_within_its_endpoint(
    agent, upstream, server, register, edit, approve, people, endpoint, untrusted
):
    with ScriptedUpstream([tool(name, **READ_ONLY) for name in ("named", "unnamed", "outside")]) as other:
        maps = register(other, "Maps")
        actions = [{"label": name, "tool": f"maps/{name}"} for name in ("named", "outside")]
        approve(edit(server.tools.get(name="look"), "Rows", type="table", actions=actions))
        curation.exclude_tools(people.owner, endpoint, maps.tools.filter(name="outside"))
        names = ["look", "write", "for_views", "for_widgets", "for_model", "named", "unnamed", "outside", "_ui_refine"]
        made = {name for name in names if agent.as_view("look", "tools/call", name=name) == text("ran")}
        assert made == {"look", "write", "for_views", "for_widgets", "named"}
        assert {call["name"] for call in upstream.calls + other.calls} == made
        assert {each["name"] for each in agent.as_view("look", "tools/list")["tools"]} == made
        assert "error" in agent.as_view(None, "tools/call", name="outside")
    assert "error" in agent.as_view("look", "prompts/list")
    assert agent.as_view("look", "resources/read", uri="ui://none") == {
        "error": "This endpoint has no resource ui://none."
    }


def test_drafts_take_the_place_of_approved_views_and_say_so(page_of, people, server, edit, approve):
    look = server.tools.get(name="look")
    approve(edit(look, "The approved one"))
    edit(look, "The draft")
    page = page_of(people.viewer)
    for drafts, title, number in [(False, "The approved one", 1), (True, "The draft", 2)]:
        read = page.as_view(None, "resources/read", {"playground": {"drafts": drafts}}, uri="ui://look")
        assert title in read["contents"][0]["text"]
        assert read["_meta"]["genui/studio"] == {"isApproved": not drafts, "version": number, "queried": []}


def test_an_app_opens_and_calls_only_the_tools_that_it_names(page_of, people, team, server, upstream, approve):
    spec = titled("Desk", type="query", tool="shop/for_views")
    version = create_app_with_view(people.editor, team, "desk", "The desk.", spec)
    work()
    approve(version)
    page = page_of(people.viewer)
    assert page.as_view(None, "resources/read", {"playground": {}}, uri="ui://desk")["_meta"]["genui/studio"][
        "queried"
    ] == ["for_views"]
    assert page.as_view("desk", "tools/call", name="desk") == app_answer()
    assert page.as_view("desk", "tools/call", name="look") == {"error": "This view may not call look."}
    assert page.as_view("desk", "tools/call", name="for_views") == text("ran")
    assert [call["name"] for call in upstream.calls] == ["for_views"]


def test_a_team_has_only_so_many_runs_at_once(agent, page_of, people, model, monkeypatch):
    monkeypatch.setattr("studio.playground.app.MAX_RUNS_PER_TEAM", 1)
    go_on = threading.Event()
    model.will_answer(Stream("First", go_on), "Second")
    assert agent.post(messages=[]).status_code == 422  # A refusal takes no room.
    page = page_of(people.editor)
    with ThreadPoolExecutor() as pool:
        burst = as_completed([pool.submit(page.post, "Go", {"turn": key}) for key in "abcd"], PATIENCE_SECONDS)
        assert [next(burst).result().status_code for _ in range(3)] == [429] * 3
        assert agent.post(**PING).status_code == 200
        go_on.set()
        assert "RUN_FINISHED" in next(burst).result().text
    assert agent.run().text == "Second"


@pytest.mark.parametrize("dialect", ["mcp-ui", "a2ui"])
def test_it_is_an_mcp_apps_host_whatever_the_endpoints_dialect(agent, page_of, model, people, endpoint, dialect):
    endpoints.configure_endpoint(people.owner, endpoint, dialect=dialect, offers_builder_tools=True)
    product = {"productName": "Mug", "price": "$3"}
    model.will_answer(calling("look", ("createProductCard", product)), "Seen.")
    run = agent.run()
    shown, built = (each["content"] for each in run.of("ACTIVITY_SNAPSHOT"))
    view = agent.as_view("look", "resources/read", uri=shown["resourceUri"])["contents"][0]
    assert (shown["result"], view["mimeType"]) == (text("ran"), "text/html;profile=mcp-app")
    assert (built["result"]["structuredContent"], "resourceUri" in built) == (product, True)
    assert run.results[1] == "The user sees a card for Mug at $3, in stock."
    assert "may show less" in page_of(people.viewer).http.get("/t/acme/playground/default/").text
