"""Clients signing in to an endpoint."""

import asyncio
import re
import threading
from datetime import timedelta
from urllib.parse import urlencode

import httpx2
import pytest
from django.db.models import F
from django.utils import timezone
from oauth2_provider.models import AccessToken as OAuthToken
from oauth2_provider.models import Application, RefreshToken

from genui.host_profiles import HOST_PROFILES
from studio.actions import endpoints, grants, teams
from studio.models import Role
from studio.queries.grants import live_grants
from tests.studio.playground.conftest import AgentClient
from tests.support.clients import MODES, mcp_client, post, signing_in
from tests.support.connector import Connector
from tests.support.model import Stream
from tests.support.waiting import wait_until

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.slow]

WAY_BACK = "cursor://anysphere.cursor-mcp/oauth/callback"


@pytest.fixture(autouse=True)
def _with_oauth(people, endpoint):
    endpoints.configure_endpoint(people.owner, endpoint, access="oauth")


@pytest.fixture
def access_token(browse, people, url):
    with mcp_client(url, auth=(auth := signing_in(url, browse(people.caller)))):
        return asyncio.run(auth.get_tokens()).access_token


@pytest.fixture
def authorization(origin, url):
    grants = ["authorization_code", "refresh_token", "urn:ietf:params:oauth:grant-type:device_code"]
    client = {"redirect_uris": [WAY_BACK], "token_endpoint_auth_method": "none", "grant_types": grants}
    client_id = httpx2.post(f"{origin}/oauth/register/", json=client, trust_env=False).json()["client_id"]
    asked = {"client_id": client_id, "response_type": "code", "redirect_uri": WAY_BACK, "resource": url}
    asked |= {"code_challenge": "c" * 43, "code_challenge_method": "S256"}
    return lambda **other: (
        "/oauth/authorize/?" + urlencode({key: value for key, value in (asked | other).items() if value})
    )


@pytest.mark.parametrize("revision", MODES)
def test_the_official_client_registers_signs_in_calls_and_refreshes(server, upstream, browse, people, url, revision):
    auth = signing_in(url, browse(people.caller))
    with mcp_client(url, revision=revision, auth=auth) as client:
        assert client.text_of("echo", text="Hi") == "Hi"
        first = asyncio.run(auth.get_tokens()).access_token
        assert asyncio.run(auth.refresh()).access_token != first
        assert client.text_of("echo", text="Again") == "Again"
    assert first not in str(list(OAuthToken.objects.values()))
    assert not any(request.headers["authorization"] for request in upstream.requests)


@pytest.fixture
def claude(browse, people, url):
    with httpx2.Client(trust_env=False, timeout=60) as http:
        yield Connector(HOST_PROFILES["claude"], http, url).sign_in(browse(people.caller))


def let_time_pass(seconds):
    RefreshToken.objects.update(revoked=F("revoked") - timedelta(seconds=seconds))


@pytest.mark.database_engine
def test_a_refresh_can_be_repeated_for_two_minutes_and_then_ends_the_sign_in(claude):
    def repeat():
        return claude.trade("refresh_token", refresh_token=first)

    first, answers = claude.tokens["refresh_token"], claude.refresh()
    let_time_pass(90)
    assert [claude.post("ping", tokens=each).status_code for each in [*answers, repeat()]] == [200] * 5
    claude.refresh()
    assert repeat()["refresh_token"] == claude.tokens["refresh_token"]
    assert live_grants().count() == 1
    stored = str([*OAuthToken.objects.values(), *RefreshToken.objects.values()])
    assert not any(claude.tokens[kind] in stored for kind in ("access_token", "refresh_token"))

    let_time_pass(31)
    assert (repeat(), live_grants().count()) == ({"error": "invalid_grant"}, 0)
    assert claude.refresh()[0] == {"error": "invalid_grant"}


def test_the_grace_is_not_for_another_client_or_after_signing_out(claude, authorization):
    first, own_id = claude.tokens["refresh_token"], claude.client_id
    claude.refresh()
    claude.client_id = Application.objects.exclude(client_id=own_id).get().client_id
    assert claude.trade("refresh_token", refresh_token=first) == {"error": "invalid_grant"}
    claude.client_id = own_id
    grants.end_own_grant(live_grants().get())
    for token in (first, claude.tokens["refresh_token"]):
        assert claude.trade("refresh_token", refresh_token=token) == {"error": "invalid_grant"}


def test_revoking_a_token_that_can_still_be_repeated_ends_the_sign_in(claude, origin):
    first = claude.tokens["refresh_token"]
    claude.refresh()
    claude.http.post(f"{origin}/oauth/revoke/", data={"token": first, "client_id": claude.client_id}).raise_for_status()
    assert (claude.trade("refresh_token", refresh_token=first), live_grants().count()) == (
        {"error": "invalid_grant"},
        0,
    )


def test_a_hosts_own_origin_is_let_in_only_where_its_connector_can_be_used(people, endpoint, url, settings):
    def status(origin="https://claude.ai"):
        return post(url, origin=origin).status_code

    assert (status(), status("https://claude.ai.elsewhere.test")) == (401, 403)
    endpoints.configure_endpoint(people.owner, endpoint, access="open")
    wait_until(lambda: status() == 403)
    settings.EXTERNAL_URL = "https://studio.test"
    assert status() == 200


def test_a_token_opens_exactly_its_endpoint(access_token, people, team, url):
    longer = endpoints.create_endpoint(people.owner, team, "default-2")
    endpoints.configure_endpoint(people.owner, longer, access="oauth")
    assert [post(to, access_token).status_code for to in (url, f"{url}/?v=2", f"{url}-2")] == [200, 200, 401]


@pytest.mark.parametrize("ending", ["leaving", "revocation", "tokens only for a while", "expiry"])
@pytest.mark.database_engine
def test_access_ends(access_token, people, endpoint, origin, url, ending):
    assert post(url, access_token).status_code == 200
    grant = OAuthToken.objects.get(user=people.caller)
    if ending == "leaving":
        teams.remove_member(people.caller, people.caller.memberships.get())
        teams.set_role(people.owner, endpoint.team, people.caller, Role.CALLER)
    elif ending == "tokens only for a while":
        for access in ("token", "oauth"):
            endpoints.configure_endpoint(people.owner, endpoint, access=access)
        assert not OAuthToken.objects.filter(user=people.caller).exists()
    elif ending == "revocation":
        revoked = {"token": access_token, "client_id": grant.application.client_id}
        httpx2.post(f"{origin}/oauth/revoke/", data=revoked, trust_env=False).raise_for_status()
    else:
        OAuthToken.objects.update(expires=timezone.now())
        endpoints.configure_endpoint(people.owner, endpoint, street_tiles=True)
    wait_until(lambda: post(url, access_token).status_code == 401)


@pytest.mark.parametrize(("role", "page"), [("caller", "/connections/"), ("owner", "/t/acme/endpoints/default/")])
@pytest.mark.database_engine
def test_a_sign_in_and_its_run_outlast_a_refresh_but_not_sign_out(browse, people, endpoint, url, model, role, page):
    with mcp_client(url, auth=(auth := signing_in(url, browse(people.caller)))):
        first = asyncio.run(auth.get_tokens()).access_token
    shown = (visitor := browse(getattr(people, role))).get(page).text
    assert "Test client" in shown
    assert "Test client" not in browse(people.reviewer).get(page).text
    model.will_answer(Stream("Begun", go_on := threading.Event(), " and going", never := threading.Event()))
    with AgentClient(visitor, f"{url}/agui", authorization=f"Bearer {first}").begun() as rest:
        second = asyncio.run(auth.refresh()).access_token
        endpoints.configure_endpoint(people.owner, endpoint, street_tiles=True)
        wait_until(lambda: post(url, first).status_code == 401, "the endpoint to be read again")
        go_on.set()
        assert next(rest)["delta"] == " and going"
        for _ in range(2):
            assert visitor.submit(re.search(r'action="([^"]+/end/)"', shown)[1]).is_redirect
        assert list(rest)[-1]["code"] == "refused"
    never.set()
    assert post(url, second).status_code == 401
    assert "Test client" not in visitor.get(page).text


def test_consent_takes_a_member_an_endpoint_and_pkce(authorization, browse, people, origin, url):
    member = browse(people.caller)
    assert member.consent(authorization()).startswith(f"{WAY_BACK}?code=")
    assert "error=access_denied" in member.consent(authorization(), allow="")
    assert browse(people.outsider).get(authorization()).status_code == 403
    assert "must name the one endpoint" in member.get(authorization(resource="")).text
    assert member.get(authorization(resource=f"{origin}/mcp/acme")).status_code == 403
    assert "faulty" in member.get(authorization(redirect_uri="https://elsewhere.test/")).text
    assert "error=invalid_request" in member.get(authorization(code_challenge="")).headers["location"]
    assert "error=invalid_request" in member.consent(authorization(code_challenge_method="plain"))
    with pytest.raises(httpx2.HTTPStatusError, match="403"):
        member.consent(authorization(), allow="yes", resource=f"{origin}/mcp/rival/default")


@pytest.mark.database_engine
def test_a_client_id_on_a_private_address_is_not_fetched(authorization, browse, people, upstream):
    assert (
        "faulty" in browse(people.caller).get(authorization(client_id=f"https://127.0.0.1:{upstream.port}/c.json")).text
    )
    assert upstream.requests == []


def test_faulty_requests_are_refused_as_such(origin):
    bodies = [b"[" * 9000, b'{"client_name": "\\ud800"}', b'{"client_name": "a\\u0000"}', b'{"client_name": 1}', b"[]"]
    assert {httpx2.post(f"{origin}/oauth/register/", content=body, trust_env=False).status_code for body in bodies} == {
        400
    }
    device = {"grant_type": "urn:ietf:params:oauth:grant-type:device_code"}
    assert (
        httpx2.post(f"{origin}/oauth/token/", data=device, trust_env=False).json()["error"] == "unsupported_grant_type"
    )
