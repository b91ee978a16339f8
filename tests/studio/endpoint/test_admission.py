"""Tokens, origins, limits and sessions."""

from datetime import timedelta

import httpx2
import pytest

from studio.actions import endpoints, servers, teams
from studio.endpoint import transport
from studio.gateway import admission
from studio.models import Role
from tests.support.clients import ACCEPT, answer_in, mcp_client, post
from tests.support.upstreams import tool as definition
from tests.support.waiting import wait_until

pytestmark = pytest.mark.django_db(transaction=True)

HELLO = {"protocolVersion": "2025-11-25", "capabilities": {}, "clientInfo": {"name": "test", "version": "1"}}


def open_session(url, token):
    return {"mcp-session-id": post(url, token, "initialize", HELLO).headers["mcp-session-id"]}


def test_a_read_only_token_gets_read_only_tools(register, upstream, people, endpoint, url):
    upstream.tools = [definition("look", annotations={"readOnlyHint": True}), definition("change")]
    register(upstream)
    token = endpoints.create_token(people.owner, endpoint, "Reader", is_read_only=True)
    assert [tool["name"] for tool in answer_in(post(url, token))["result"]["tools"]] == ["look"]
    assert "no tool change" in answer_in(post(url, token, "tools/call", {"name": "change"}))["error"]["message"]
    assert upstream.calls == []


def test_a_token_ends_when_it_expires_or_its_maker_leaves(people, team, endpoint, url, token):
    brief = endpoints.create_token(people.operator, endpoint, "Brief", lifetime=timedelta(seconds=1))
    wait_until(lambda: post(url, brief).status_code == 401)
    assert post(url, token).status_code == 200
    teams.set_role(people.owner, team, people.editor, Role.OWNER)
    teams.remove_member(people.owner, people.owner.memberships.get())
    wait_until(lambda: post(url, token).status_code == 401)


def test_an_open_endpoint_takes_anyone_up_to_its_rate_and_size(people, endpoint, url):
    endpoints.configure_endpoint(people.owner, endpoint, access="open", requests_per_minute=2)
    too_large = post(url, None, "tools/call", {"name": "x" * admission.MAX_MCP_REQUEST_BYTES})
    assert (too_large.status_code, "4,194,304 bytes" in too_large.text) == (413, True)
    assert post(url).status_code == 200
    refused = post(url)
    assert (refused.status_code, "2 requests a minute" in refused.text) == (429, True)
    assert 0 < int(refused.headers["retry-after"]) <= 30
    assert post(url, endpoints.create_token(people.owner, endpoint, "Another caller")).status_code == 200


def test_a_listed_origin_gets_cors_and_no_other_does(people, endpoint, url, token):
    endpoints.configure_endpoint(people.owner, endpoint, allowed_origins=["https://App.test/"])
    asking = {"access-control-request-method": "POST", "access-control-request-headers": "authorization"}
    listed, other = (
        httpx2.options(url, headers=asking | {"origin": origin}, trust_env=False)
        for origin in ("https://app.test", "https://app.test.evil.test")
    )
    assert (listed.status_code, listed.headers["access-control-allow-origin"], other.status_code) == (
        200,
        "https://app.test",
        403,
    )
    for given, status in [(token, 200), (None, 401)]:
        answer = post(url, given, origin="https://app.test")
        assert (answer.status_code, answer.headers["access-control-allow-origin"]) == (status, "https://app.test")


def test_a_session_is_its_callers_until_it_is_deleted(people, endpoint, url, token):
    session, other = open_session(url, token), endpoints.create_token(people.owner, endpoint, "Other")
    assert [post(url, given, **session).status_code for given in (token, other)] == [200, 404]
    httpx2.delete(url, headers=session | {"authorization": f"Bearer {token}"}, trust_env=False).raise_for_status()
    assert post(url, token, **session).status_code == 404


def test_an_idle_session_expires(url, token, monkeypatch):
    monkeypatch.setattr(transport, "SESSION_IDLE_SECONDS", 0.02)
    session = open_session(url, token)
    wait_until(lambda: post(url, token, **session).status_code == 404)


def test_a_stream_ends_with_its_token(people, endpoint, url, token):
    headers = ACCEPT | open_session(url, token) | {"authorization": f"Bearer {token}"}
    with httpx2.stream("GET", url, headers=headers, trust_env=False, timeout=60) as stream:
        assert stream.status_code == 200
        endpoints.revoke_token(people.owner, endpoint.tokens.get())
        assert b"data:" not in stream.read()


def test_without_sessions_a_handshake_client_still_calls(server, settings, url, token):
    settings.STATELESS = True
    assert "mcp-session-id" not in post(url, token, "initialize", HELLO).headers
    with mcp_client(url, token, "2025-11-25") as client:
        assert client.text_of("echo") == "ran"
        assert not client.client.server_capabilities.tools.list_changed


def test_a_caller_with_too_many_sessions_gets_none_and_costs_others_nothing(people, endpoint, url, token, monkeypatch):
    monkeypatch.setattr(transport, "MAX_SESSIONS_PER_CALLER", 1)
    session, second = open_session(url, token), post(url, token, "initialize", HELLO)
    assert (second.status_code, "mcp-session-id" in second.headers) == (200, False)
    assert open_session(url, endpoints.create_token(people.owner, endpoint, "Other"))
    httpx2.delete(url, headers=session | {"authorization": f"Bearer {token}"}, trust_env=False)
    wait_until(lambda: "mcp-session-id" in post(url, token, "initialize", HELLO).headers)


def test_an_address_neither_owns_a_session_nor_shares_a_servers_state(server, people, endpoint, url, settings):
    settings.PROXY_COUNT = 1
    servers.set_call_limits(people.editor, server, is_stateful=True, timeout_seconds=60, concurrency=8)
    endpoints.configure_endpoint(people.owner, endpoint, access="open")
    session, call = open_session(url, None), {"name": "echo"}
    assert '"ran"' in post(url, None, "tools/call", call, **session, **{"x-forwarded-for": "203.0.113.9"}).text
    assert "needs a token, a sign-in or a session" in post(url, None, "tools/call", call).text
