from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from ipaddress import ip_network
from urllib.parse import parse_qsl

import httpx2
import pytest
from django.core.exceptions import PermissionDenied

from studio.actions import servers, teams
from studio.actions.acceptance import mark_tool
from studio.actions.endpoints import configure_endpoint
from studio.actions.errors import RefusedError
from studio.actions.samples import save_sample
from studio.gateway.revisions import STUDIO_KEY
from studio.models import Server, Tool, UpstreamSecret
from studio.queries.servers import stored_target
from studio.upstream.oauth import AUTHORIZATION_PARAMS
from tests.support.clients import mcp_client, signing_in
from tests.support.oauth_upstream import MACHINE, OAuthUpstream
from tests.support.upstreams import text
from tests.support.waiting import wait_until

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.slow]


@pytest.fixture
def shop():
    with OAuthUpstream() as running:
        yield running


@pytest.fixture
def add(browse, people, shop):
    def add(sign_in, **fields):
        form = {"name": "Shop", "transport": "http", "url": shop.url, "sign_in": sign_in} | fields
        browse(people.operator).submit("/t/acme/add-server/", **form)
        return Server.objects.get()

    return add


@pytest.fixture
def sign_in(browse, shop):
    def sign_in(user, server):
        shop.person, visitor = user.username, browse(user)
        away = visitor.submit(f"/connections/servers/{server.pk}/").headers["refresh"].removeprefix("0; url=")
        back = httpx2.get(away, trust_env=False).headers["location"]
        assert "Connected to Shop" in visitor.get(back, follow_redirects=True).text

    return sign_in


@pytest.mark.database_engine
def test_the_team_connects_once_refreshes_once_and_is_told_when_to_reconnect(
    add, sign_in, shop, people, browse, url, token
):
    sign_in(people.editor, server := add("team"))
    with mcp_client(url, token) as client:
        wait_until(client.tools, "discovery")
        assert client.text_of("echo") == "editor"
        stored = str(list(UpstreamSecret.objects.values()))
        assert not any(secret in stored for secret in (*shop.access, *shop.refresh))

        shop.access.clear()
        with ThreadPoolExecutor(8) as callers:
            assert set(callers.map(client.text_of, ["echo"] * 8)) == {"editor"}
        assert (shop.grants, len(shop.calls)) == (["authorization_code", "refresh_token"], 9)

        shop.access.clear()
        shop.refresh.clear()
        assert "An editor must connect it" in client.text_of("echo")
        page = browse(people.viewer).get(server.get_absolute_url()).text
        assert ("Needs reconnecting" in page, "Healthy" in page) == (True, False)
        sign_in(people.owner, server)
        wait_until(lambda: client.text_of("echo") == "owner")


@pytest.mark.database_engine
def test_each_person_calls_with_their_own_account_or_not_at_all(
    add, sign_in, people, browse, endpoint, url, editing_token
):
    configure_endpoint(people.owner, endpoint, access="oauth")
    sign_in(people.operator, server := add("user"))
    with (
        mcp_client(url, auth=signing_in(url, browse(people.operator))) as registrant,
        mcp_client(url, auth=signing_in(url, browse(people.caller))) as caller,
        mcp_client(url, editing_token) as program,
    ):
        wait_until(caller.tools, "discovery")
        assert "Connect your account at /connections/" in caller.text_of("echo")
        sign_in(people.caller, server)
        wait_until(lambda: caller.text_of("echo") == "caller")
        assert registrant.text_of("echo") == "operator"
        assert "Sign in to the endpoint by OAuth" in program.text_of("echo")
        mark_tool(people.reviewer, server.tools.get(), Tool.Mark.READ_ONLY)
        wait_until(lambda: caller.tools()["echo"].annotations)
        queries = [
            each.call_tool("echo", {}, meta={STUDIO_KEY: {"purpose": "query"}})
            for each in (caller, registrant, program)
        ]
        assert [each.is_error or each.content[0].text for each in queries] == ["caller", "operator", True]
        configure_endpoint(people.owner, endpoint, offers_ui_tools=True)
        wait_until(lambda: "_ui_sample" in registrant.tools())
        assert registrant.call_tool("_ui_sample", {"toolName": "echo"}).structured_content["excerpt"] == "operator"
        assert "Sign in to the endpoint by OAuth" in program.text_of("_ui_sample", toolName="echo")
        assert not server.tools.get().samples.exists()
        save_sample(people.operator, server.tools.get(), "Mine", {}, text("operator"))
        assert "operator" in registrant.text_of("_ui_inspect", toolName="echo")
        assert "operator" not in program.text_of("_ui_inspect", toolName="echo")
    with pytest.raises(RefusedError, match="cannot be kept"):
        servers.set_capturing(people.owner, server, capturing=True)
    teams.remove_member(people.owner, people.caller.memberships.get())
    assert {secret.account for secret in server.secrets.exclude(account="")} == {f"user-{people.operator.pk}"}


def test_client_credentials_need_nobody_and_wrong_ones_store_nothing(add, url, token):
    with pytest.raises(httpx2.HTTPStatusError) as refused:
        add("machine", **MACHINE | {"client_secret": "not-the-secret"})
    assert "Signing in with OAuth failed" in refused.value.response.text
    add("machine", **MACHINE)
    with mcp_client(url, token) as client:
        wait_until(client.tools)
        assert client.text_of("echo") == "machine"


def test_only_google_is_asked_for_offline_access(add, browse, people, shop, monkeypatch):
    def asked():
        away = browse(people.editor).submit(f"/connections/servers/{server.pk}/").headers["refresh"]
        return {name: value for name, value in parse_qsl(away.partition("?")[2]) if name in ("access_type", "prompt")}

    server = add("team", client_id="ours")
    assert asked() == {}
    monkeypatch.setitem(AUTHORIZATION_PARAMS, shop.issuer, AUTHORIZATION_PARAMS["https://accounts.google.com"])
    assert asked() == {"access_type": "offline", "prompt": "consent"}


def test_a_mismatched_issuer_is_refused_until_an_owner_allows_it_for_that_url(shop, browse, people, sign_in, settings):
    settings.ALLOWED_NETWORKS, shop.issuer = [ip_network("127.0.0.1/32")], f"{shop.origin}/tenant"
    form = {"name": "Shop", "transport": "http", "url": shop.url, "sign_in": "team"}
    for user, allowed in [(people.owner, {}), (people.editor, {"allow_issuer_mismatch": "on"})]:
        with pytest.raises(httpx2.HTTPStatusError) as refused:
            browse(user).submit("/t/acme/add-server/", **form | allowed)
        assert "an owner can allow a mismatched issuer" in refused.value.response.text

    browse(people.owner).submit("/t/acme/add-server/", **form | allowed)
    sign_in(people.editor, server := Server.objects.get())
    browse(people.editor).submit(f"{server.get_absolute_url()}edit/", **form | {"scopes": "read"})
    target = stored_target(Server.objects.get())
    assert (target.oauth.scopes, target.oauth.allow_issuer_mismatch) == ("read", True)
    with pytest.raises(PermissionDenied):
        servers.change_target(people.editor, server, replace(target, url=f"{shop.url}2"))


@pytest.mark.database_engine
def test_the_address_guard_covers_oauth_metadata(browse, people, shop):
    form = {"name": "Shop", "transport": "http", "url": shop.url, "sign_in": "team"}
    with pytest.raises(httpx2.HTTPStatusError) as refused:
        browse(people.editor).submit("/t/acme/add-server/", **form)
    assert "a private address" in refused.value.response.text
    assert shop.requests == []


def test_a_sign_in_cannot_be_finished_in_another_browser(add, people, browse):
    server = add("user")
    starter, victim = browse(people.editor), browse(people.viewer)
    away = starter.submit(f"/connections/servers/{server.pk}/").headers["refresh"].removeprefix("0; url=")
    victim.submit(f"/connections/servers/{server.pk}/")
    back = httpx2.get(away, trust_env=False).headers["location"]
    assert "A different user started" in victim.get(back, follow_redirects=True).text
    assert not server.accounts.exists()
