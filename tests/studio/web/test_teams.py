import pytest
from django.utils import timezone

from studio.actions.invitations import invite
from studio.actions.teams import set_role
from studio.models import Invitation, Role, Team, User
from tests.support.product import PASSWORD

NEWCOMER = {"username": "grace", "password": PASSWORD}


def test_an_invitation_makes_one_account_with_its_role(visit, client, team):
    link = visit("owner").post("/t/acme/invitations/", {"invitee": "Grace", "role": Role.REVIEWER}).context["link"]
    assert link not in client.get("/t/acme/people/").text
    client.logout()
    assert "is taken" in client.post(link, NEWCOMER | {"username": "OWNER"}).text
    assert "Welcome to Acme" in client.post(link, NEWCOMER, follow=True).text
    assert team.memberships.get(user__username="grace").role == Role.REVIEWER
    client.logout()
    assert client.post(link, NEWCOMER | {"username": "second"}).status_code == 410


@pytest.mark.parametrize("end", ["expiry", "revocation", "demotion"])
def test_an_invitation_ends(visit, client, people, team, end):
    link = f"/join/{invite(people.owner, team, 'Grace', Role.OWNER)}/"
    if end == "expiry":
        Invitation.objects.update(expires_at=timezone.now())
    elif end == "revocation":
        visit("owner").post(f"/t/acme/invitations/{Invitation.objects.get().pk}/revoke/")
    else:
        set_role(people.operator, team, people.owner, Role.VIEWER)
        assert "Grace" not in visit("operator").get("/t/acme/people/").text
        set_role(people.operator, team, people.owner, Role.OWNER)
    client.logout()
    assert client.post(link, NEWCOMER).status_code == 410
    assert not User.objects.filter(username="grace").exists()


def test_a_person_joins_a_second_team_and_switches_between_them(visit, people, team):
    client, link = visit("outsider"), f"/join/{invite(people.owner, team, 'Neighbour', Role.VIEWER)}/"
    assert "Join as outsider" in client.get(link).text
    assert client.get("/t/acme/").status_code == 404
    assert "Switch to Rival" in client.post(link, follow=True).text


def test_the_last_owner_can_neither_leave_nor_step_down(visit, people):
    client, own = visit("owner"), people.owner.memberships.get()
    for url in (f"/leave/{own.pk}/", f"/t/acme/people/{own.pk}/role/", f"/t/acme/people/{own.pk}/remove/"):
        assert "the only owner" in client.post(url, {"role": Role.VIEWER}, follow=True).text
    client.post(f"/t/acme/people/{people.editor.memberships.get().pk}/role/", {"role": Role.OWNER})
    client.post(f"/leave/{own.pk}/")
    assert not people.owner.memberships.exists()


def test_settings_are_checked_and_the_webhook_is_never_shown_again(visit):
    client, url = visit("owner"), "/t/acme/settings/"
    assert "ada@acme.test is not a domain" in client.post(url, {"name": "Acme", "caller_domains": "ada@acme.test"}).text
    client.post(url, {"name": "Acme Inc", "caller_domains": "@Acme.test; acme.example", "requires_second_person": "on"})
    team = Team.objects.get(slug="acme")
    assert (team.name, team.caller_domains, team.requires_second_person) == (
        "Acme Inc",
        ["acme.test", "acme.example"],
        True,
    )
    page = client.post("/t/acme/webhook/", {"url": "https://hooks.test/secret"}, follow=True).text
    assert ("hooks.test" in page, "/secret" in page + client.get("/t/acme/audit/").text) == (True, False)
