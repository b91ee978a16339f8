"""Every route against every kind of visitor. A route that is missing from the table fails."""

import json
import uuid
from contextlib import contextmanager
from dataclasses import replace
from http.cookies import SimpleCookie

import pytest
from asgiref.sync import async_to_sync
from channels.db import database_sync_to_async
from channels.layers import channel_layers
from channels.testing import WebsocketCommunicator
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import transaction
from django.test import Client
from django.urls import URLResolver, resolve, reverse

from studio.actions import teams
from studio.actions.apps import create_app
from studio.actions.endpoints import create_token
from studio.actions.invitations import invite
from studio.actions.packs import upload_pack
from studio.actions.samples import save_sample
from studio.config import urls
from studio.messaging import events
from studio.models import AuditEntry, Endpoint, Role, Team
from studio.upstream.target import OAuthSettings
from studio.web import live
from tests.support.answers import passed_trial
from tests.support.grants import store_grant
from tests.support.packs import MAPS_TEXT
from tests.support.specs import titled

PUBLIC = {
    *("login", "logout", "account_login", "setup", "join", "sandbox", "elements", "healthz"),
    *("spec-schema", "view-schema"),
    *("readyz", "metrics"),
    *("account_reset_password", "account_reset_password_done"),
    *("account_reset_password_from_key", "account_reset_password_from_key_done"),
    *("openid_connect_login", "openid_connect_callback"),
    *(f"oauth2_provider:{name}" for name in ("oauth-server-metadata", "resource-metadata", "token", "revoke-token")),
    *("oauth2_provider:dcr-register", "oauth2_provider:dcr-register-management"),
}
SIGNED_IN = {"home", "account", "account_change_password", "connections", "connection-finish"}
OWN_THINGS = {"leave", "grant-end", "connection-start", "connection-end", "oauth2_provider:authorize"}
OWN_THINGS |= {"thread", "thread-rename", "thread-disallow", "thread-delete"}
OWN_THINGS |= {"turn", "turn-stop", "turn-show", "turn-sample"}
OPERATORS = {"team-create"}
SOCKETS = {"live"}
TABLE = {
    Role.VIEWER: """
        GET team, GET tools, POST tools-export, GET reviews, GET servers, GET server, GET team-model, GET endpoint,
        POST tool-view, POST tool-stand-ins,
        GET people, GET gallery, GET gallery-example, GET tool, GET tool-view, GET tool-review, GET tool-history,
        GET tool-definition, GET export-spec, GET export-page, GET screenshot, GET sample, GET endpoints,
        GET endpoint-tools, GET endpoint-activity, GET tool-dialects, GET server-changes, GET tool-stand-ins,
        GET packs, GET pack, GET pack-example, GET pack-export,
        GET playground, GET playground-endpoint, GET playground-form, GET playground-standard-view""",
    Role.EDITOR: """
        GET server-add, POST server-add, GET servers-import, POST servers-import, GET server-edit, POST server-edit,
        POST server-refresh, POST server-pause, GET server-generate, POST server-generate, POST server-generate-cancel,
        POST tools-check, POST tools-seen, POST tools-generate, GET tools-import, POST tools-import,
        GET tools-imported, POST tools-imported,
        GET app-create, POST app-create, GET app-settings, POST app-settings, POST app-remove,
        POST tool-call,
        POST tool-refine, POST tool-generate, POST generation-cancel, POST tool-check, POST tool-edit,
        POST tool-controls, POST tool-adjust, POST tool-make-latest, POST tool-comment, POST tool-seen,
        POST sample-save,
        GET sample-paste, POST sample-paste, GET sample-edit, POST sample-edit, POST sample-delete,
        POST server-traffic, GET tool-widget, POST tool-widget, POST pack-upload""",
    Role.REVIEWER: """
        POST server-trust, POST reviews-approve, POST tool-approve, POST tool-restore, POST tool-request-changes,
        POST tool-reject, POST tool-withdraw, POST endpoint-choose, POST endpoint-share, GET endpoint-tool,
        POST endpoint-tool, POST server-decide, POST tool-mark,
        POST pack-approve, POST pack-reject, POST pack-withdraw""",
    Role.OWNER: """
        POST server-share,
        POST server-capture, GET server-remove, POST server-remove, POST model-save, POST model-remove, POST model-test,
        POST model-list, POST model-authoring, POST model-limits, POST endpoint-configure, POST token-create,
        POST token-revoke, POST member-role, POST member-remove, POST invitation-create, POST invitation-revoke,
        GET team-settings, POST team-settings, POST webhook-set, POST webhook-test, POST webhook-remove, GET audit,
        GET endpoint-configure, POST endpoint-create, POST endpoint-remove, POST endpoint-try,
        POST endpoint-grant-end""",
}
LEAST_ROLE = {route.strip(): role for role, listed in TABLE.items() for route in listed.split(",")}
ASYNCHRONOUS = {"server-add", "server-edit", "tool-call", "endpoint-try"}
ADMITTED = (200, 201, 302, 422)


def routes(patterns=urls.urlpatterns, inherited=(), namespace=""):
    for pattern in patterns:
        parameters = (*inherited, *pattern.pattern.regex.groupindex)
        if isinstance(pattern, URLResolver):
            yield from routes(
                pattern.url_patterns, parameters, f"{pattern.namespace}:" if pattern.namespace else namespace
            )
        elif pattern.name or not namespace:  # The admin has unnamed redirects to its named pages.
            yield f"{namespace}{pattern.name}", parameters


ROUTES = dict(routes())
ADMIN = {name for name in ROUTES if name.startswith("admin:")}


@pytest.fixture
def status(client, people, settings):
    sessions = {}
    for user in vars(people).values():
        (signing_in := Client()).force_login(user)
        sessions[user] = signing_in.session.session_key

    def status(user, method, url, fields=None):
        client.cookies = SimpleCookie({settings.SESSION_COOKIE_NAME: sessions[user]} if user else {})
        response = client.post(url, fields) if method == "POST" else client.get(url)
        return "sign in" if "/login/" in response.get("location", "") else response.status_code

    return status


def key_of_an_import(editor):
    (client := Client()).force_login(editor)
    return resolve(client.post("/t/acme/tools/import/", {"files": SimpleUploadedFile("a", b"{}")}).url).kwargs["key"]


def test_the_table_has_every_route():
    assert set(ROUTES) == PUBLIC | SIGNED_IN | OWN_THINGS | OPERATORS | ADMIN | {
        route.split()[1] for route in LEAST_ROLE
    }
    assert {route.name for route in live.routes} == SOCKETS


@pytest.mark.slow
@pytest.mark.django_db(transaction=True)  # Asynchronous views close a connection that is inside a transaction.
@pytest.mark.parametrize("name", sorted(ASYNCHRONOUS))
def test_an_asynchronous_route_admits_its_roles_only(name, check_route):
    check_route(name)


@pytest.mark.slow
def test_a_route_admits_its_roles_only(check_route, subtests):
    for name in sorted({route.split()[1] for route in LEAST_ROLE} - ASYNCHRONOUS):
        with subtests.test(name), undone(name):
            check_route(name)


@pytest.fixture
def check_route(status, people, team, tool, edit, ask, model, register, upstream, settings):
    settings.EXTERNAL_URL = upstream.origin  # Where the connection test goes.
    model.will_answer(*passed_trial(), *passed_trial())
    rival = Team.objects.get(slug="rival")
    version, endpoint = edit(tool, "Draft"), Endpoint.objects.create(team=team, slug="ours")
    endpoint.entries.create(tool=tool, name="echo")
    version.screenshots.create(name="light", png=b"")
    create_token(people.owner, endpoint, "Token")
    invite(people.owner, team, "Someone", Role.VIEWER)
    ids = {"team": team.slug, "server": tool.server.slug, "tool": tool.uid, "endpoint": endpoint.slug, "number": 0}
    ids |= {
        "sample": save_sample(people.editor, tool, "", {}, {}).pk,
        "token": endpoint.tokens.get().pk,
        "name": "light",
        "key": key_of_an_import(people.editor),
        "grant": store_grant(people.caller, f"/mcp/{endpoint.address}").token_family,
    }
    ids |= {"job": ask(tool, user=people.owner).pk, "invitation": team.invitations.get().pk}
    ids |= {
        "member": team.memberships.get(user=people.caller).pk,
        "pack": upload_pack(people.editor, team, MAPS_TEXT).pk,
    }
    theirs = {"team": rival.slug, "endpoint": "default", "tool": register(upstream, "Theirs", rival).tools.get().uid}
    fields = {"name": "echo", "arguments": "{}", "result": "{}", "instruction": "Do", "policy": "latest", "role": 10}
    fields |= {"digest": version.digest, "spec": json.dumps(titled("New")), "tool": tool.uid, "comment": "Hm"}

    app = create_app(people.editor, team, "desk", "The desk.")

    def check(name):
        def url(**other_ids):
            other_ids = ({"tool": app.uid} if name.startswith("app-") else {}) | other_ids
            return reverse(name, kwargs={key: (ids | other_ids)[key] for key in ROUTES[name]})

        nested, last = set(ROUTES[name]) - {"team", "number"}, ROUTES[name][-1]
        for method in ("GET", "POST"):
            changes = AuditEntry.objects.count()
            assert status(None, method, url(), fields) == "sign in"
            if (least := LEAST_ROLE.get(f"{method} {name}")) is None:
                assert status(people.owner, method, url(), fields) == 405
                continue
            assert status(people.outsider, method, url(), fields) == status(people.caller, method, url(), fields) == 404
            if nested:
                assert status(people.outsider, method, url(team=rival.slug), fields) == 404
            if len(nested) > 1:  # Our sample, token or job, under their own tool or endpoint.
                assert status(people.outsider, method, url(**theirs | {last: ids[last]}), fields) == 404
            members = {role: getattr(people, role.name.lower()) for role in Role if role > Role.CALLER}
            assert {status(user, method, url(), fields) for role, user in members.items() if role < least} <= {403}
            assert AuditEntry.objects.count() == changes
            for user in [people.operator, *(user for role, user in members.items() if role >= least)]:
                with undone(name):
                    assert status(user, method, url(), fields) in ADMITTED

    return check


@contextmanager
def undone(name):
    """So that the next visitor finds what this one removed."""
    if name in ASYNCHRONOUS:
        yield
        return
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


def test_ids_in_a_form_reach_nothing_of_another_team(client, people, tool, edit, model):
    version = edit(tool, "Draft")
    tool.server.tools.update(changed_at=version.created_at)
    client.force_login(people.outsider)
    changes = AuditEntry.objects.count()
    fields = {"tool": tool.uid, "version": f"{version.pk}:{version.digest}:", "which": "all"}
    for name in ("tools-export", "tools-check", "tools-seen", "tools-generate", "reviews-approve"):
        assert "echo" not in client.post(reverse(name, args=["rival"]), fields, follow=True).text
    client.post(reverse("endpoint-choose", args=["rival", "default"]), fields)
    client.post(reverse("endpoint-share", args=["rival", "default"]), {"server": tool.server.slug})
    assert client.post(reverse("leave", args=[people.owner.memberships.get().pk])).status_code == 404
    assert AuditEntry.objects.count() == changes


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("name", ["connection-start", "connection-end"])
def test_the_teams_connection_takes_an_editor_and_a_personal_one_any_member(status, people, server, name):
    url, cast = reverse(name, args=[server.pk]), vars(people)
    for holder, refused in [("team", {"caller": 403, "viewer": 403}), ("user", {})]:
        server.set_target(replace(server.read_target(), oauth=OAuthSettings(holder)))
        server.save()
        expected = dict.fromkeys(cast, 302) | refused | {"outsider": 404}
        assert {role: status(user, "POST", url, {}) for role, user in cast.items()} == expected


def test_only_its_person_signs_a_client_out(status, people):
    url = reverse("grant-end", args=[store_grant(people.caller, "/mcp/acme/default").token_family])
    assert [status(user, "POST", url, {}) for user in (people.operator, people.outsider, people.caller)] == [
        404,
        404,
        302,
    ]


@pytest.mark.slow
@pytest.mark.django_db(transaction=True)
def test_routes_outside_a_team(status, people):
    cast = [None, *vars(people).values()]

    def url(name):
        value = {"admin:app_list": "studio", "grant-end": uuid.uuid4()}.get(name, 1)
        return reverse(name, kwargs=dict.fromkeys(ROUTES[name], value))

    assert "sign in" not in {status(None, "GET", url(name)) for name in PUBLIC - {"openid_connect_callback"}}
    assert {status(None, "GET", url(name)) for name in SIGNED_IN | OWN_THINGS | OPERATORS} == {"sign in"}
    assert {status(user, "GET", url(name)) for name in SIGNED_IN for user in cast[1:]} == {200, 302}
    for name in OPERATORS:
        assert [user for user in cast[1:] if status(user, "POST", url(name), {}) != 403] == [people.operator]
    for user in cast[:-1]:
        assert {status(user, "GET", url(name)) for name in ADMIN - {"admin:login", "admin:logout"}} == {"sign in"}
        assert status(user, "GET", url("admin:login")) == (403 if user else "sign in")


@pytest.fixture
def listen(client, team):
    """What a socket hears first, once `change` has run and both teams have had an event."""

    async def first_update(cookie, origin, change):
        headers = [(b"cookie", cookie.encode()), (b"origin", origin.encode())]
        socket = WebsocketCommunicator(live.websockets, "/t/acme/live/", headers)
        try:
            if not (await socket.connect(30))[0]:
                return "refused"
            await database_sync_to_async(change)()
            await database_sync_to_async(events.pages_changed)(team.pk + 1, "theirs")
            await database_sync_to_async(events.pages_changed)(team.pk, "ours")
            heard = await socket.receive_output(30)
            return json.loads(heard["text"])["topic"] if "text" in heard else "closed"
        finally:
            await socket.disconnect()

    def listen(user, origin="http://127.0.0.1", change=lambda: None):
        client.logout()
        channel_layers.backends.clear()
        if user:
            client.force_login(user)
        return async_to_sync(first_update)(client.cookies.output(attrs=[], header="", sep=";"), origin, change)

    return listen


@pytest.mark.django_db(transaction=True)
def test_live_updates_reach_the_teams_members_only(listen, people):
    assert {
        listen(user) for user in (people.viewer, people.editor, people.reviewer, people.owner, people.operator)
    } == {"ours"}
    assert listen(None) == listen(people.outsider) == listen(people.caller) == "refused"
    assert listen(people.viewer, "https://elsewhere.test") == "refused"
    assert (
        listen(people.viewer, change=lambda: teams.remove_member(people.owner, people.viewer.memberships.get()))
        == "closed"
    )
