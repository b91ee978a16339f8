import email
import re

import httpx2
import pytest
from aiosmtpd.controller import Controller

from studio.actions.invitations import invite
from studio.actions.teams import remove_member
from studio.config import sign_in
from studio.config.environment import read_environment
from studio.models import Role, Team, User
from tests.support.identity import IdentityProvider
from tests.support.loopback import free_port
from tests.support.product import PASSWORD

LOGIN, RESET, START = "/accounts/login/", "/accounts/password/reset/", "/accounts/oidc/sso/login/"


@pytest.fixture
def ada(db):
    return User.objects.create_user("Ada", "ada@acme.test", PASSWORD)


def signed_in(client):
    return User.objects.filter(pk=client.session.get("_auth_user_id")).first()


@pytest.fixture
def mailbox(settings):
    class Mailbox(list):
        async def handle_DATA(self, server, session, envelope):  # noqa: N802 - aiosmtpd's name for the hook
            self.append(email.message_from_bytes(envelope.content).get_payload(decode=True).decode())
            return "250 OK"

    server = Controller(received := Mailbox(), "127.0.0.1", free_port(), ready_timeout=60)
    environment = read_environment(
        {"GENUI_EMAIL_URL": f"smtp://127.0.0.1:{server.port}", "GENUI_EMAIL_FROM": "a@b.test"}
    )
    for name, value in sign_in.mail_settings(environment).items():
        setattr(settings, name, value)
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    server.start()
    yield received
    server.stop()


@pytest.fixture
def provider(settings, team):
    Team.objects.update(caller_domains=["acme.test"])
    with IdentityProvider() as running:
        environment = read_environment({f"GENUI_{name}": value for name, value in running.settings.items()})
        settings.SOCIALACCOUNT_PROVIDERS = sign_in.identity_providers(environment)
        yield running


def single_sign_on(client, **fields):
    authorization = client.post(START, fields)["Refresh"].removeprefix("0; url=")
    return client.get(httpx2.get(authorization, trust_env=False).headers["location"], follow=True)


def test_guessing_is_throttled_whatever_the_host_and_address_and_the_admin_is_no_way_round(client, ada):
    for n in range(5):
        guess = client.post(
            LOGIN, {"login": "ada", "password": "guess"}, HTTP_HOST=f"localhost:{n + 1}", REMOTE_ADDR=f"192.0.2.{n}"
        )
        assert "not correct" in guess.text
    assert "Too many failed" in client.post(LOGIN, {"login": "ADA", "password": PASSWORD}).text
    User.objects.update(is_staff=True, is_superuser=True)
    assert client.post("/admin/login/", {"username": "Ada", "password": PASSWORD})["location"].startswith(LOGIN)
    assert signed_in(client) is None


def test_a_deactivated_account_is_told_so(client, ada):
    User.objects.update(is_active=False)
    assert "deactivated" in client.post(LOGIN, {"login": "ada", "password": PASSWORD}).text
    assert signed_in(client) is None


def test_a_password_is_reset_by_a_link_that_works_once(client, ada, mailbox, settings):
    settings.PUBLIC_URL = "https://studio.test"
    pages = [client.post(RESET, {"email": address}, follow=True).text for address in ("ADA@acme.test", "bo@acme.test")]
    assert all("Check your mail" in page for page in pages)
    [message] = mailbox
    link = re.search(r"https://studio\.test(\S+)", message)[1]
    client.post(client.get(link)["location"], dict.fromkeys(["password1", "password2"], "a new long phrase"))
    assert "no longer works" in client.get(link, follow=True).text
    client.post(LOGIN, {"login": "ada", "password": "a new long phrase"})
    assert signed_in(client) == ada


def test_a_former_address_resets_nothing(client, ada, mailbox):
    client.post(RESET, {"email": "ada@acme.test"})
    client.force_login(ada)
    client.post("/accounts/", {"email": "new@acme.test", "password": PASSWORD})
    client.logout()
    client.post(RESET, {"email": "ada@acme.test"})
    assert len(mailbox) == 1


def test_an_open_session_gets_few_guesses_at_its_password(client, ada):
    client.force_login(ada)
    statuses = [client.post("/accounts/", {"password": "guess"}).status_code for _ in range(6)]
    assert statuses == [422] * 5 + [429]


def test_without_a_mail_server_the_page_says_whom_to_ask(client, db):
    assert "An operator can set a new password" in client.get(RESET).text


def test_changing_the_address_takes_the_password(client, ada):
    client.force_login(ada)
    assert client.post("/accounts/", {"email": "thief@else.test", "password": "guess"}).status_code == 422
    client.post("/accounts/", {"email": "Ada@Home.test", "password": PASSWORD})
    assert User.objects.get().email == "ada@home.test"


def test_a_verified_address_of_an_admitted_domain_becomes_a_caller_with_no_password(client, provider, mailbox):
    assert "/mcp/acme/default" in single_sign_on(client).text
    assert signed_in(client).memberships.get().role == Role.CALLER
    assert client.get("/accounts/password/change/")["location"] == "/accounts/"
    client.post(RESET, {"email": "grace@acme.test"})
    assert mailbox == []


@pytest.mark.parametrize(
    ("claims", "reason"),
    [
        ({"email_verified": False}, "not verified"),
        ({"email_verified": "false"}, "not verified"),
        ({"email": "grace@evil-acme.test"}, "No team allows"),
        ({"email": "grace@sub.acme.test"}, "No team allows"),
        ({"email": "ADA@acme.test"}, "Sign in with its password"),
    ],
)
def test_anyone_else_gets_no_account(client, provider, ada, claims, reason):
    provider.claims |= claims
    assert reason in single_sign_on(client).text
    assert (signed_in(client), list(User.objects.all())) == (None, [ada])


def test_a_token_for_another_client_and_a_provider_that_is_down_are_explained(client, provider):
    provider.audience = "another"
    assert "did not confirm" in single_sign_on(client).text
    provider.answer = lambda _: (503, "")
    assert "cannot be reached" in client.post(START).text
    assert not User.objects.exists()


def test_an_invitation_admits_an_address_of_any_domain(client, provider, people, team):
    provider.claims["email"] = "grace@else.test"
    link = f"/join/{invite(people.owner, team, 'Grace', Role.EDITOR)}/"
    assert "Join as grace" in single_sign_on(client, next=link).text
    client.post(link)
    assert signed_in(client).memberships.get().role == Role.EDITOR


def test_a_removed_member_returns_only_by_invitation(client, provider, people, team):
    single_sign_on(client)
    remove_member(people.owner, signed_in(client).memberships.get())
    client.logout()
    single_sign_on(client)
    assert not signed_in(client).memberships.exists()
    client.post(f"/join/{invite(people.owner, team, 'Grace', Role.VIEWER)}/")
    assert signed_in(client).memberships.get().role == Role.VIEWER


def test_someone_with_a_password_links_their_identity(client, provider, ada):
    client.force_login(ada)
    single_sign_on(client, process="connect")
    client.logout()
    single_sign_on(client)
    assert signed_in(client) == ada
