"""Who shares a connection to an upstream, who is asked its questions, and who is told when its state is lost."""

import asyncio
import os
import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial

import httpx2
import psutil
import pytest
from mcp.shared.exceptions import MCPError
from mcp_types import ElicitResult

from studio.actions import endpoints, servers
from studio.actions.errors import RefusedError
from studio.gateway.caller import Caller
from studio.gateway.mcp_request import McpRequest
from studio.upstream import connection, pool
from studio.upstream.errors import RequestRefusedError
from studio.upstream.oauth import try_out
from studio.upstream.route import ANONYMOUS, Route
from studio.upstream.target import HttpTarget, parse_command
from tests.support.clients import ACCEPT, answer_in, mcp_client, post
from tests.support.raw_upstream import NEW, OLD, RawUpstream
from tests.support.upstreams import REMEMBERING_SERVER
from tests.support.waiting import wait_until

pytestmark = pytest.mark.django_db(transaction=True)

LOST = "was replaced after your last call"


@pytest.fixture
def program(people, team):
    return servers.add_server(people.operator, team, "Shop", *asyncio.run(try_out(parse_command(REMEMBERING_SERVER))))


@pytest.fixture
def other_token(people, endpoint):
    return endpoints.create_token(people.owner, endpoint, "Other")


@pytest.fixture
def session(url):
    return partial(mcp_client, url, revision=OLD)


def call(url, token, name="count"):
    """The texts that a call without a session gets."""
    return [block["text"] for block in answer_in(post(url, token, "tools/call", {"name": name}))["result"]["content"]]


def mark_stateful(people, server):
    servers.set_call_limits(people.editor, server, is_stateful=True, timeout_seconds=60, concurrency=8)


def owners():
    return {owner for _, _, owner, _ in list(pool.pool._connections)} - {""}


def test_a_tokens_callers_share_a_process_that_no_other_token_sees(program, session, url, token, other_token):
    with session(token) as first, session(token) as second:
        assert [first.text_of("count"), second.text_of("count")] == ["1", "2"]
    assert [call(url, each) for each in (other_token, token, other_token)] == [["1"], ["3"], ["2"]]


def test_many_sessions_that_can_be_asked_are_all_served_by_one_process(program, url, token, settings):
    sessions = range(settings.PROCESSES_PER_SERVER + 8)
    about = {"name": "desktop", "version": "1"}
    hello = {"protocolVersion": OLD, "capabilities": {"elicitation": {}}, "clientInfo": about}

    with httpx2.Client(headers=ACCEPT | {"authorization": f"Bearer {token}"}, trust_env=False, timeout=60) as http:

        def send(method, params, **headers):
            return http.post(url, json={"jsonrpc": "2.0", "id": 1, "method": method, "params": params}, headers=headers)

        def count(key):
            answer = answer_in(send("tools/call", {"name": "count"}, **{"mcp-session-id": key}))
            return int(answer["result"]["content"][0]["text"])

        keys = [send("initialize", hello).headers["mcp-session-id"] for _ in sessions]
        with ThreadPoolExecutor(len(keys)) as callers:
            assert sorted(callers.map(count, keys)) == [number + 1 for number in sessions]


def test_a_user_is_one_person_in_every_client():
    callers = [Caller("user-1-client-1", "", 1), Caller("user-1", "", 1), Caller("user-2-client-1", "", 2)]
    first, again, other = (McpRequest(caller, {}).requester for caller in callers)
    assert first == again != other


def test_all_of_wrap_is_one_person(program, url, token, other_token, settings):
    settings.WRAPPED_ENDPOINT = "acme/default"
    assert [call(url, each) for each in (token, other_token)] == [["1"], ["2"]]


def test_anonymous_callers_share_state_only_within_a_session(program, people, endpoint, session, url):
    endpoints.configure_endpoint(people.owner, endpoint, access="open")
    with session() as first, session() as second:
        assert [client.text_of("count") for client in (first, second, first)] == ["1", "1", "2"]
    assert [call(url, None), call(url, None)] == [["1"], ["1"]]
    wait_until(lambda: not owners(), "their processes to end")


def test_anonymous_calls_have_few_processes_and_none_outlives_its_call_or_the_pool(monkeypatch):
    monkeypatch.setattr(pool, "MAX_ANONYMOUS_PROCESSES", 2)
    monkeypatch.setitem(connection.CONNECT_SECONDS, "stdio", 600)
    starting = Route(1, parse_command(f"{REMEMBERING_SERVER} --never-start"), owner=ANONYMOUS)
    working = replace(starting, target=parse_command(REMEMBERING_SERVER))
    count = partial(connection.Connection.request, method="tools/call", params={"name": "count"})

    def processes():
        children = psutil.process_iter(["ppid", "cmdline"])
        return sum(p.info["ppid"] == os.getpid() and "--never-start" in (p.info["cmdline"] or ()) for p in children)

    async def crowd(own):
        stuck = [asyncio.create_task(own.use(starting, count)) for _ in range(2)]
        await asyncio.to_thread(wait_until, lambda: processes() == 2)
        with monkeypatch.context() as impatient:
            impatient.setattr(pool, "QUEUE_SECONDS", 0)
            with pytest.raises(RequestRefusedError, match="limit of 2 processes for callers without a token"):
                await own.use(working, count)
        assert await own.use(replace(working, owner="token-1"), count)

        monkeypatch.setattr(pool, "QUEUE_SECONDS", 60)
        waiting = asyncio.gather(*(own.use(working, count) for _ in range(3)))
        stuck[0].cancel()
        assert ([each["content"][0]["text"] for each in await waiting], processes()) == (["1"] * 3, 1)
        stuck[1].cancel()
        await asyncio.wait(stuck)
        await own.aclose()
        assert processes() == 0

    asyncio.run(crowd(pool.Pool()))


@pytest.mark.parametrize(("revision", "connections"), [(NEW, 1), (OLD, 3)])
def test_anonymous_calls_share_only_a_connection_without_a_session(
    revision, connections, register, people, endpoint, url
):
    endpoints.configure_endpoint(people.owner, endpoint, access="open")
    with RawUpstream(revision) as upstream:
        register(upstream)
        assert [call(url, None, "echo") for _ in range(3)] == [["ran"]] * 3
    assert [each.get("method") for each in upstream.others].count("server/discover") == connections


def test_an_owner_can_let_all_share_until_an_editor_changes_the_server(
    server, upstream, people, browse, url, token, other_token
):
    page = browse(people.owner).submit(server.get_absolute_url() + "share/", shared="yes")
    assert page.status_code == 302
    assert "Stop sharing" in browse(people.owner).get(server.get_absolute_url()).text
    assert [call(url, each, "echo") for each in (token, other_token)] == [["ran"]] * 2
    assert len(upstream.sessions) == 1

    servers.change_target(people.editor, server, HttpTarget("http", upstream.url, {"X-Team": "blue"}))
    server.refresh_from_db()
    assert not server.is_shared
    servers.set_shared(people.owner, server, shared=True)
    mark_stateful(people, server)
    assert not server.is_shared
    with pytest.raises(RefusedError, match="marked as stateful"):
        servers.set_shared(people.owner, server, shared=True)


def test_a_stateful_server_runs_once_for_each_session_up_to_a_limit(
    program, people, session, token, monkeypatch, settings, browse, caplog
):
    settings.PROCESSES_PER_SERVER = 2
    monkeypatch.setattr(pool, "QUEUE_SECONDS", 0.1)
    monkeypatch.setattr(pool, "REPORT_SECONDS", 0)
    mark_stateful(people, program)
    with session(token) as first, session(token) as second:
        assert [client.text_of("count") for client in (first, first, second, first)] == ["1", "2", "1", "3"]
        with session(token) as third:
            assert "its limit of 2 processes" in third.text_of("count")
        assert second.text_of("count") == "2"
    wait_until(lambda: not owners(), "their connections to close")
    assert "GENUI_PROCESSES_PER_SERVER" in caplog.text
    wait_until(lambda: "had to wait" in browse(people.owner).get(program.get_absolute_url()).text)


def test_more_callers_than_processes_take_turns(program, people, endpoint, url, monkeypatch, settings):
    settings.PROCESSES_PER_SERVER = 1
    monkeypatch.setattr(pool, "QUEUE_SECONDS", 60)
    tokens = [endpoints.create_token(people.owner, endpoint, name) for name in "abc"]
    with ThreadPoolExecutor() as callers:
        assert list(callers.map(partial(call, url), tokens)) == [["1"]] * 3


def test_a_caller_who_waits_for_a_process_holds_no_slot(program, people, session, token, monkeypatch, settings):
    settings.PROCESSES_PER_SERVER = 1
    monkeypatch.setattr(pool, "QUEUE_SECONDS", 60)
    mark_stateful(people, program)
    with ThreadPoolExecutor() as callers, session(token) as second:
        with session(token) as first:
            assert first.text_of("count") == "1"
            waiting = callers.submit(second.text_of, "count")
            wait_until(lambda: pool.pool._waiting_for_a_process, "the second caller to wait")
            assert pool.pool._slots[program.pk].borrowed_tokens == 0
        assert waiting.result() == "1"


def test_a_question_on_a_shared_connection_is_relayed_only_if_it_can_be_for_just_one_session(program, session, token):
    asked = []

    def answering(name):
        async def answer(context, params):
            asked.append(name)
            return ElicitResult(action="accept", content={"name": name})

        return answer

    def hold(client, **options):
        is_held = threading.Event()

        async def on_progress(*_):
            is_held.set()

        holding = callers.submit(client.call_tool, "hold", progress_callback=on_progress, **options)
        assert is_held.wait(60)
        return holding

    with (
        session(token, elicitation_callback=answering("a")) as a,
        session(token, elicitation_callback=answering("b")) as b,
        ThreadPoolExecutor() as callers,
    ):
        assert [a.text_of("count"), b.text_of("count"), a.text_of("ask"), b.text_of("ask")] == ["1", "2", "a", "b"]
        holding = hold(a)
        assert a.text_of("ask") == "a"
        holding.result()

        holding = hold(a)
        assert "requests from several sessions" in b.text_of("ask")
        assert holding.result().content[0].text == "held"

        with pytest.raises(MCPError, match=r"(?i)timed out"):  # The server may still be working on this one.
            hold(a, read_timeout_seconds=1).result()
        assert "requests from several sessions" in b.text_of("ask")
    assert asked == ["a", "b", "a"]


def test_an_open_session_keeps_its_process_longest_and_whoever_loses_one_is_told_once(
    program, people, endpoint, session, url, token, other_token, settings
):
    settings.PROCESSES_PER_SERVER = 2
    third_token = endpoints.create_token(people.owner, endpoint, "Third")
    with session(token) as client:
        assert [client.text_of("count"), call(url, other_token), call(url, third_token)] == ["1", ["1"], ["1"]]
        assert client.text_of("count") == "2"
        number, notice = call(url, other_token)
        assert (number, LOST in notice, call(url, other_token)) == ("1", True, ["2"])

        assert "ended without answering" in client.text_of("exit")
        assert LOST in client.text_of("count")
        assert client.text_of("count") == "2"


def test_an_idle_connection_closes_only_once_its_sessions_have_ended(
    program, session, url, token, other_token, monkeypatch
):
    monkeypatch.setattr(connection, "IDLE_SECONDS", 0.05)

    def open_connections():
        return sum(each.is_usable for each in list(pool.pool._connections.values()))

    with session(token) as client:
        assert [client.text_of("count"), call(url, other_token)] == ["1", ["1"]]
        wait_until(lambda: open_connections() == 1, "the later connection to close")
        assert client.text_of("count") == "2"
    wait_until(lambda: not open_connections())


def test_a_stateful_server_gets_no_call_whose_caller_counts_on_lost_state(server, upstream, people, url, token):
    mark_stateful(people, server)
    assert call(url, token, "echo") == ["ran"]
    upstream.sessions.clear()
    [refusal] = call(url, token, "echo")
    assert (LOST in refusal, "was not sent" in refusal, len(upstream.calls)) == (True, True, 1)
    assert call(url, token, "echo") == ["ran"]
