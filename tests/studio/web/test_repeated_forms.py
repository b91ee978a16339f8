"""A form that is sent twice acts once, and both requests get its response."""

import asyncio
import copy
import json
import re
import threading
from urllib.parse import urlencode

import pytest
from asgiref.testing import ApplicationCommunicator
from django.core.asgi import get_asgi_application
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from studio.actions import submissions, teams
from studio.actions.invitations import invite, join_with_new_account
from studio.database.tables import Submission
from studio.models import AccessToken, Role, Team, User
from studio.web import repeated_forms
from tests.support.product import PASSWORD
from tests.support.waiting import PATIENCE_SECONDS

TOKENS = "/t/acme/endpoints/default/tokens/"


def form_on(page):
    """The hidden fields that a browser would send from this page."""
    return dict(re.findall(r'<input type="hidden" name="(csrfmiddlewaretoken|sealed)" value="([^"]+)"', page.text))


@pytest.fixture
def owner(people):
    (client := Client(enforce_csrf_checks=True)).force_login(people.owner)
    return client


@pytest.mark.database_engine
def test_joining_twice_signs_in_that_browser_and_no_other(people, team):
    link, guest = f"/join/{invite(people.owner, team, 'Grace', Role.VIEWER)}/", Client(enforce_csrf_checks=True)
    fields = form_on(guest.get(link)) | {"username": "grace", "password": PASSWORD}
    before = copy.deepcopy(guest.cookies)
    guest.post(link, fields)
    for cookies in (guest.cookies, before):  # The first response, with its new cookies, may or may not have arrived.
        guest.cookies = cookies
        assert "Welcome to Acme" in guest.get(guest.post(link, fields)["Location"]).text
    (other := Client(enforce_csrf_checks=True)).get("/accounts/login/")
    assert other.post(link, fields).status_code == 403


@pytest.mark.database_engine
def test_a_username_that_is_taken_at_the_last_moment_is_an_error_in_the_form(client, people, team, monkeypatch):
    def too_late(*arguments, **fields):
        User.objects.create_user("grace")
        return join_with_new_account(*arguments, **fields)

    monkeypatch.setattr("studio.actions.invitations.join_with_new_account", too_late)
    link = f"/join/{invite(people.owner, team, 'Grace', Role.VIEWER)}/"
    assert "is taken" in client.post(link, {"username": "grace", "password": PASSWORD}).text


@pytest.mark.database_engine
def test_importing_twice_adds_each_server_once(owner, team):
    url, config = "/t/acme/import-servers/", json.dumps({"mcpServers": {"shop": {"url": "https://shop.invalid/mcp"}}})
    fields = form_on(owner.get(url))
    previews = [
        owner.post(url, fields | {"file": SimpleUploadedFile("mcp.json", text.encode())})
        for text in (config.replace("shop", "bank"), config)
    ]
    assert ["bank.invalid" in each.text for each in previews] == [True, False]
    chosen = form_on(previews[1]) | {field.html_name: field.value() or "" for field in previews[1].context["form"]}
    for _ in range(2):
        assert "Added 1 server." in owner.get(owner.post(url, chosen)["Location"]).text
    assert team.servers.count() == 1


def test_a_repeat_shows_the_same_token_which_is_not_stored_and_a_new_attempt_makes_another(owner, monkeypatch):
    def create(fields, attempt="0"):
        page = owner.post(
            TOKENS, fields | {"name": "Laptop"}, headers={"HX-Request": "true", "X-Form-Attempt": attempt}
        )
        return re.search(r'id="new-token">([^<]+)', page.text)[1]

    fields = form_on(owner.get("/t/acme/"))
    assert (first := create(fields)) == create(fields)
    assert Submission.objects.get().sealed_response.startswith("gAAAA")
    assert len({first, create(fields, "1"), create(form_on(owner.get("/t/acme/")))}) == AccessToken.objects.count() == 3
    monkeypatch.setattr(submissions, "LIFETIME", submissions.LIFETIME * 0)
    submissions.delete_old_submissions()
    assert not Submission.objects.exists()


@pytest.mark.database_engine
def test_going_back_to_a_value_and_a_scripts_own_token_are_no_repeats(owner, settings):
    fields = form_on(owner.get("/t/acme/"))
    for name in ("First", "Second", "First"):
        owner.post("/t/acme/settings/", fields | {"name": name})
        assert Team.objects.get(slug="acme").name == name
    for _ in range(2):
        owner.post(TOKENS, {"csrfmiddlewaretoken": owner.cookies[settings.CSRF_COOKIE_NAME].value, "name": "Script"})
    assert AccessToken.objects.count() == 2


def test_a_refused_form_can_be_sent_again(owner, people, team):
    fields = form_on(owner.get("/t/acme/")) | {"name": "Laptop"}
    for role, status in [(Role.VIEWER, 403), (Role.OWNER, 200)]:
        teams.set_role(people.operator, team, people.owner, role)
        assert owner.post(TOKENS, fields).status_code == status


@pytest.mark.django_db(transaction=True)
@pytest.mark.database_engine
def test_a_repeat_waits_for_a_first_request_that_the_browser_has_dropped(client, people, monkeypatch):
    client.force_login(people.operator)
    body = urlencode(form_on(client.get("/new-team/")) | {"name": "Twice"}).encode()
    cookies = client.cookies.output(attrs=[], header="", sep=";").encode()
    headers = [(b"host", b"127.0.0.1"), (b"cookie", cookies), (b"content-type", b"application/x-www-form-urlencoded")]
    has_begun, is_waiting, create_team = threading.Event(), threading.Event(), teams.create_team

    def slowly(*arguments):
        has_begun.set()
        assert is_waiting.wait(PATIENCE_SECONDS)
        return create_team(*arguments)

    monkeypatch.setattr(teams, "create_team", slowly)
    monkeypatch.setattr(repeated_forms, "release_connection", is_waiting.set)

    async def send():
        scope = {"type": "http", "method": "POST", "path": "/new-team/", "headers": headers}
        request = ApplicationCommunicator(get_asgi_application(), scope)
        await request.send_input({"type": "http.request", "body": body})
        return request

    async def click_twice():
        first = await send()
        assert await asyncio.to_thread(has_begun.wait, PATIENCE_SECONDS)
        await first.send_input({"type": "http.disconnect"})
        response = await (second := await send()).receive_output(PATIENCE_SECONDS)
        for request in (first, second):
            await request.wait(PATIENCE_SECONDS)
        return response

    assert dict(asyncio.run(click_twice())["headers"])[b"Location"].startswith(b"/t/twice/")
    assert Team.objects.filter(name="Twice").count() == 1
