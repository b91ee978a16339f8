from datetime import timedelta

import pytest
from django.utils import timezone

from studio.actions.setup import issue_setup_token
from studio.models import Membership, Role, SetupLink, User

pytestmark = pytest.mark.django_db

FORM = {"username": "ada", "password": "correct horse battery", "team_name": "Kitchen shop"}


def test_the_link_makes_one_operator_and_then_stops_working(client):
    link = f"/setup/{issue_setup_token()}/"
    assert "Kitchen shop" in client.post(link, FORM, follow=True).text
    membership = Membership.objects.get()
    assert (membership.user.is_superuser, membership.role) == (True, Role.OWNER)
    assert client.post(link, FORM | {"username": "mallory"}).status_code == 410
    assert User.objects.count() == 1
    assert issue_setup_token() is None


def test_a_guessed_replaced_or_expired_link_does_not_work(client):
    replaced, current = issue_setup_token(), issue_setup_token()
    assert [client.get(f"/setup/{token}/").status_code for token in ("guess", replaced, current)] == [410, 410, 200]
    SetupLink.objects.update(expires_at=timezone.now() - timedelta(seconds=1))
    assert client.get(f"/setup/{current}/").status_code == 410


def test_a_weak_password_does_not_use_up_the_link(client):
    link = f"/setup/{issue_setup_token()}/"
    assert "too common" in client.post(link, FORM | {"password": "password"}).text
    assert client.post(link, FORM).status_code == 302


def test_the_operator_takes_over_the_team_that_the_demo_made(client, server):
    client.post(f"/setup/{issue_setup_token()}/", FORM)
    server.refresh_from_db()
    assert server.team == Membership.objects.get().team
    assert server.team.slug == "kitchen-shop"
