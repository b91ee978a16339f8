import json
import threading
from concurrent.futures import ThreadPoolExecutor

import httpx2
import pytest
from django.core.cache.backends.db import DatabaseCache
from mcp.shared.exceptions import MCPError

from genui.dialects import DIALECTS
from genui.dialects.design_systems import load_design_system
from genui.dialects.remote_dom import RemoteDom
from studio.actions import curation, endpoints, servers
from studio.actions.versions import save_edit
from studio.models import Endpoint, Version
from tests.support import desk
from tests.support.clients import answer_in, mcp_client, post
from tests.support.jobs import work
from tests.support.upstreams import ScriptedUpstream, text
from tests.support.upstreams import tool as definition
from tests.support.waiting import wait_until

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.slow]

COUNT = {"type": "object", "properties": {"n": {"type": "integer"}, "key": {"type": "string"}}}
OWN_LINKS = {"ui": {"resourceUri": "ui://own/app"}, "openai/outputTemplate": "ui://own/template"}
WIDGET = {"type": "resource", "resource": {"uri": "ui://own/widget", "mimeType": "text/html", "text": "<p>Own</p>"}}


@pytest.fixture
def upstream():
    reads = definition("reads", inputSchema=COUNT, annotations={"readOnlyHint": True})
    with ScriptedUpstream([reads, definition("writes", inputSchema=COUNT), definition("own", _meta=OWN_LINKS)]) as peer:
        yield peer


@pytest.fixture
def configure(people, endpoint, server):
    return lambda **wanted: endpoints.configure_endpoint(people.owner, endpoint, **wanted)


@pytest.fixture
def curate(people, endpoint):
    def curate(name, **settings):
        plain = {
            "description": "",
            "fixed_arguments": {},
            "hidden_arguments": [],
            "visibility": "",
            "view": "",
            "pinned": None,
        }
        curation.curate_tool(people.reviewer, endpoint.entries.get(name=name), name=name, **plain | settings)

    return curate


@pytest.fixture
def rpc(url, token):
    return lambda method, **params: answer_in(post(url, token, method, params))["result"]


def test_the_library_and_the_studio_know_the_same_dialects():
    assert Endpoint.Dialect.choices == [(each.name, each.title) for each in DIALECTS.values()]


@pytest.mark.parametrize("dialect", DIALECTS)
def test_the_upstreams_result_stays_whole_and_its_views_stay_out(configure, upstream, rpc, connect, dialect):
    configure(dialect=dialect)
    given = text("a,b\n1,2") | {"structuredContent": {"n": 2**60}, "_meta": {"vendor/key": 1}, "extra": True}
    upstream.on_call = lambda params: given
    sent = rpc("tools/call", name="reads", arguments={"n": 1})
    assert len(sent["content"]) == 1 + DIALECTS[dialect].embeds_view
    assert sent | {"content": sent["content"][:1], "_meta": {"vendor/key": sent["_meta"]["vendor/key"]}} == given
    assert "ui://own" not in json.dumps(rpc("tools/list"))
    with connect() as client:
        assert client.call_tool("reads", {}).content[0].text == "a,b\n1,2"
    assert len(upstream.calls) == 2


@pytest.mark.parametrize("dialect", DIALECTS)
def test_only_the_approved_version_is_sent(configure, server, edit, approve, rpc, dialect):
    configure(dialect=dialect)
    approve(edit(server.tools.get(name="reads"), "Approved title"))
    edit(server.tools.get(name="reads"), "Draft title")
    is_embedded = DIALECTS[dialect].embeds_view
    sent = json.dumps(rpc("tools/call", name="reads") if is_embedded else rpc("resources/read", uri="ui://reads"))
    assert ("Approved title" in sent, "Draft title" in sent) == (True, False)


def test_a_listed_uri_stays_readable_in_another_dialect(configure, rpc):
    configure(offers_builder_tools=True)
    uris = [tool["_meta"]["ui"]["resourceUri"] for tool in rpc("tools/list")["tools"]]
    configure(dialect="a2ui", offers_builder_tools=False)
    wait_until(lambda: rpc("resources/list")["resources"] == [], "the change")
    assert [rpc("resources/read", uri=uri)["contents"][0]["mimeType"] for uri in uris] == [
        "text/html;profile=mcp-app"
    ] * 7


def test_a_trusted_servers_own_view_is_kept_where_the_dialect_can_use_it(configure, people, server, upstream, rpc):
    servers.set_trusted(people.reviewer, server, trusted=True)
    configure(dialect="openai")
    assert rpc("tools/list")["tools"][2]["_meta"] == OWN_LINKS
    assert "_meta" not in rpc("tools/call", name="own")
    configure(dialect="mcp-ui")
    wait_until(lambda: len(rpc("tools/call", name="reads")["content"]) == 2, "the change")
    upstream.on_call = lambda params: {"content": [WIDGET]}
    assert rpc("tools/call", name="reads")["content"] == [WIDGET]
    app = WIDGET | {"resource": WIDGET["resource"] | {"mimeType": "text/html;profile=mcp-app"}}
    upstream.on_call = lambda params: {"content": [app]}
    assert len(rpc("tools/call", name="reads")["content"]) == 2


def test_mcp_ui_sends_our_view_beside_a_widget_if_the_team_chose_ours(configure, curate, people, server, upstream, rpc):
    servers.set_trusted(people.reviewer, server, trusted=True)
    configure(dialect="mcp-ui")
    curate("reads", view="ours")
    upstream.on_call = lambda params: {"content": [WIDGET]}
    assert [len(rpc("tools/call", name=name)["content"]) for name in ("reads", "writes")] == [2, 1]


@pytest.mark.parametrize("kind", ["application/a2ui+json", "application/json+a2ui"])
def test_an_untrusted_servers_own_surface_is_withheld(configure, upstream, rpc, kind):
    configure(dialect="a2ui")
    surface = {"type": "resource", "resource": {"uri": "a2ui://own", "mimeType": kind, "text": '["Unreviewed"]'}}
    upstream.on_call = lambda params: {"content": [surface]}
    sent = json.dumps(rpc("tools/call", name="reads"))
    assert ("not trusted" in sent, "Unreviewed" in sent) == (True, False)


def test_a_fault_in_drawing_does_not_cost_the_answer(configure, rpc, monkeypatch):
    configure(dialect="remote-dom")
    monkeypatch.setattr(RemoteDom, "resource", None)
    assert rpc("tools/call", name="reads") == text("ran")


def test_a_small_result_does_not_wait_behind_large_ones(configure, upstream, rpc, monkeypatch):
    drawing, may_finish, draw = [], threading.Event(), RemoteDom.resource

    def draw_slowly(dialect, view, arguments, result):
        if arguments:
            drawing.append(arguments)
            may_finish.wait()
        return draw(dialect, view, arguments, result)

    configure(dialect="remote-dom")
    monkeypatch.setattr(RemoteDom, "resource", draw_slowly)
    upstream.on_call = lambda params: text("word " * params.get("arguments", {}).get("n", 1))
    with ThreadPoolExecutor() as others:
        try:
            for _ in range(3):
                others.submit(rpc, "tools/call", name="reads", arguments={"n": 4000})
            wait_until(lambda: drawing and len(upstream.calls) == 3)
            assert "word" in rpc("tools/call", name="reads")["content"][-1]["resource"]["text"]
        finally:
            may_finish.set()


def test_elements_are_those_of_the_design_system_for_whoever_may_call(configure, url, token):
    configure(dialect="remote-dom", design_system=load_design_system("nimbus"))
    assert httpx2.get(f"{url}/elements", trust_env=False).status_code == 401
    manifest = httpx2.get(f"{url}/elements", headers={"authorization": f"Bearer {token}"}, trust_env=False).json()
    assert manifest == {key: load_design_system("nimbus")[key] for key in ("version", "elements")}


def test_a_question_that_cannot_be_stored_is_not_asked(configure, rpc, monkeypatch):
    configure(dialect="a2ui")
    monkeypatch.setattr(DatabaseCache, "_base_set", lambda *given: False)  # As when the insert fails.
    [refusal] = rpc("tools/call", name="a2ui_action", arguments={"name": "writes"})["content"]
    assert "database does not answer" in refusal["text"]


def test_an_action_is_held_to_the_endpoints_rules(configure, curate, people, endpoint, upstream, rpc, url):
    def act(name, button="c1_confirmed", surface="reads:1", **context):
        action = {"name": name, "surfaceId": surface, "sourceComponentId": button, "context": context}
        return rpc("tools/call", name="a2ui_action", arguments=action)

    configure(dialect="a2ui")
    curate("reads", fixed_arguments={"key": "ours"})
    curate("own", visibility="model")
    read_only = endpoints.create_token(people.owner, endpoint, "Reader", is_read_only=True)
    assert "ours" not in json.dumps(act("reads", n="3"))
    waiting, question = act("writes", button="c1", n="6")["content"]
    assert "has not run" in waiting["text"]
    asked = json.loads(question["resource"]["text"])[0]["createSurface"]["surfaceId"]
    assert act("own")["content"][0]["text"] == "Only the model may call own."
    assert rpc("tools/call", name="a2ui_action", arguments={"context": 1})["isError"]
    with mcp_client(url, read_only) as client, pytest.raises(MCPError, match="no tool writes"):
        client.call_tool("a2ui_action", {"name": "writes", "sourceComponentId": "c1_confirmed"})
    rpc("tools/call", name="writes", arguments={"n": "5"})
    assert "was not asked" in act("writes", n="7")["content"][0]["text"]
    curate("own", visibility="both", description="Open to views.")
    wait_until(lambda: "Open to views." in json.dumps(rpc("tools/list")))
    assert "was not asked" in act("own", surface=asked)["content"][0]["text"]
    assert not act("writes", surface=asked, n="6").get("isError")
    assert "confirmed already" in act("writes", surface=asked, n="6")["content"][0]["text"]
    assert [(call["name"], call["arguments"]) for call in upstream.calls] == [
        ("reads", {"n": 3, "key": "ours"}),
        ("writes", {"n": 5}),
        ("writes", {"n": 6}),
    ]


def test_a2ui_carries_state_through_a_query_its_next_page_and_a_confirmed_form(
    configure, people, server, upstream, approve, rpc
):
    def surface_of(result):
        messages = json.loads(result["content"][-1]["resource"]["text"])
        return {
            key: value
            for message in messages
            for body in message.values()
            if body != "v0.9"
            for key, value in body.items()
        }

    def press(result, label, **typed):
        surface = surface_of(result)
        texts = {each["id"]: each.get("text") for each in surface["components"]}
        [button] = [each for each in surface["components"] if each.get("action") and texts[each["child"]] == label]
        event = button["action"]["event"]
        action = event | {"surfaceId": surface["surfaceId"], "sourceComponentId": button["id"]}
        return rpc("tools/call", name="a2ui_action", arguments=action | {"context": event["context"] | typed})

    done = {"type": "text", "text": "Saved {{$state.word}} for {{$state.n}}"}
    form = {"type": "form", "label": "Save", "tool": "writes", "arguments": {"n": {"$state": "n"}}, "fields": ["key"]}
    never = {"type": "button", "label": "Never", "tool": "writes", "when": {"state": "n", "is": ""}}
    shown = desk.stack(form | {"show": done}, never)
    paged = desk.query("reads", {"key": {"$state": "word"}}, show=shown, more={"argument": "n", "from": "/next"})
    spec = {"state": {"word": None}, "root": desk.stack({"type": "control", "state": "word", "label": "Word"}, paged)}
    version = save_edit(people.editor, server.tools.get(name="reads"), spec, parent=None, seen_latest_id=None)
    work()
    approve(Version.objects.get(pk=version.pk))
    configure(dialect="a2ui")
    upstream.on_call = lambda params: text(json.dumps({"next": 2, "name": "Ada"}))
    found = press(rpc("tools/call", name="reads", arguments={"n": 7}), "Apply", key="tea")
    second = press(found, "Next page")
    saved = press(press(second, "Save", key="Hello"), "Confirm")
    assert [call["arguments"] for call in upstream.calls] == [
        {"n": 7},
        {"key": "tea"},
        {"key": "tea", "n": 2},
        {"n": 7, "key": "Hello"},
    ]
    assert ("Never" in json.dumps(second), "Saved tea for 7" in json.dumps(saved)) == (False, True)


def test_builder_tools_are_off_until_asked_for_and_shadow_nothing(configure, register, rpc):
    with ScriptedUpstream([definition("createChart")]) as other:
        register(other, "Other")
        assert "createForm" not in json.dumps(rpc("tools/list"))
        configure(offers_builder_tools=True)
        wait_until(lambda: "createForm" in json.dumps(rpc("tools/list")), "the change")
        assert rpc("tools/call", name="createChart") == text("ran")
