"""Every route against every kind of visitor. A route that is missing from the table fails."""

import pytest
from asgiref.sync import async_to_sync
from channels.db import database_sync_to_async
from channels.testing import WebsocketCommunicator
from django.urls import URLResolver, reverse

from studio.actions.endpoints import create_token
from studio.actions.samples import save_sample
from studio.infra import events
from studio.models import Role
from studio.web import urls
from studio.web.live import websockets
from tests.support.specs import titled

OPEN = {"login", "logout", "home", "setup", "sandbox", "elements", "healthz"}
LEAST_ROLE = {
    "GET team": Role.VIEWER,
    "GET gallery": Role.VIEWER,
    "GET gallery-example": Role.VIEWER,
    "GET server-add": Role.EDITOR,
    "POST server-add": Role.EDITOR,
    "GET server": Role.VIEWER,
    "GET server-generate": Role.EDITOR,
    "POST server-generate": Role.EDITOR,
    "POST server-generate-cancel": Role.EDITOR,
    "POST server-refresh": Role.EDITOR,
    "POST server-trust": Role.REVIEWER,
    "GET tool": Role.VIEWER,
    "GET tool-view": Role.VIEWER,
    "POST tool-call": Role.EDITOR,
    "POST tool-refine": Role.EDITOR,
    "POST tool-generate": Role.EDITOR,
    "POST generation-cancel": Role.EDITOR,
    "POST tool-check": Role.EDITOR,
    "GET screenshot": Role.VIEWER,
    "POST tool-edit": Role.EDITOR,
    "POST tool-make-latest": Role.EDITOR,
    "POST tool-approve": Role.REVIEWER,
    "POST tool-restore": Role.REVIEWER,
    "GET sample": Role.VIEWER,
    "POST sample-save": Role.EDITOR,
    "POST sample-delete": Role.EDITOR,
    "GET team-model": Role.VIEWER,
    "POST model-save": Role.OWNER,
    "POST model-remove": Role.OWNER,
    "POST model-test": Role.OWNER,
    "POST model-list": Role.OWNER,
    "POST model-authoring": Role.OWNER,
    "POST model-limits": Role.OWNER,
    "GET endpoint": Role.VIEWER,
    "POST endpoint-configure": Role.OWNER,
    "POST token-create": Role.OWNER,
    "POST token-revoke": Role.OWNER,
}


def routes(patterns=urls.urlpatterns, inherited=()):
    for pattern in patterns:
        parameters = (*inherited, *pattern.pattern.converters)
        if isinstance(pattern, URLResolver):
            yield from routes(pattern.url_patterns, parameters)
        else:
            yield pattern.name, parameters


def test_the_table_has_every_route():
    assert set(dict(routes())) == OPEN | {route.split()[1] for route in LEAST_ROLE}


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("route", LEAST_ROLE)
def test_a_route_admits_its_roles_only(route, client, people, team, tool, edit, ask, model):
    model.will_answer({"status": "ready"})
    version, endpoint = edit(tool, "Draft"), team.endpoints.get()
    version.screenshots.create(name="light", png=b"")
    create_token(people.owner, endpoint, "Token")
    ids = {"team": team.slug, "server": tool.server.slug, "tool": tool.uid, "endpoint": endpoint.slug, "number": 0}
    ids |= {"sample": save_sample(people.editor, tool, "", {}, {}).pk, "token": endpoint.tokens.get().pk}
    ids |= {"job": ask(tool, user=people.owner).pk, "name": "light"}
    fields = {"name": "echo", "arguments": "{}", "result": "{}", "instruction": "Do", "policy": "latest"}
    fields |= {"digest": version.digest, "spec": str(titled("New")).replace("'", '"')}
    method, name = route.split()
    parameters = dict(routes())[name]

    def status(user, **other_ids):
        client.logout()
        if user:
            client.force_login(user)
        url = reverse(name, kwargs={key: (ids | other_ids)[key] for key in parameters})
        response = client.post(url, fields) if method == "POST" else client.get(url)
        return "sign in" if "/accounts/login/" in response.get("location", "") else response.status_code

    assert status(None) == "sign in"
    assert status(people.outsider) == status(people.caller) == 404
    if {"server", "tool", "token"} & set(parameters):
        assert status(people.outsider, team="rival") == 404
    for role in Role:
        if Role.CALLER < role < LEAST_ROLE[route]:
            assert status(getattr(people, role.name.lower())) == 403
    assert status(getattr(people, LEAST_ROLE[route].name.lower())) in (200, 201, 302, 422)


@pytest.mark.django_db(transaction=True)
def test_live_updates_reach_the_teams_members_only(client, people, team):
    async def first_update(cookie, origin):
        headers = [(b"cookie", cookie.encode()), (b"origin", origin.encode())]
        socket = WebsocketCommunicator(websockets, "/t/acme/live/", headers)
        try:
            if not (await socket.connect(30))[0]:
                return "refused"
            await database_sync_to_async(events.pages_changed)(team.pk + 1, "theirs")
            await database_sync_to_async(events.pages_changed)(team.pk, "ours")
            return await socket.receive_json_from(30)
        finally:
            await socket.disconnect()

    def listen(user, origin="http://127.0.0.1"):
        client.logout()
        if user:
            client.force_login(user)
        return async_to_sync(first_update)(client.cookies.output(attrs=[], header="", sep=";"), origin)

    assert listen(people.viewer) == {"topic": "ours"}
    assert listen(None) == listen(people.outsider) == listen(people.caller) == "refused"
    assert listen(people.viewer, "https://elsewhere.test") == "refused"
