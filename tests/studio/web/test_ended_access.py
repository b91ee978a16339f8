"""What was ended stays ended, and the studio keeps an operator."""

import pytest
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.test import Client
from django.utils import timezone
from oauth2_provider.models import AccessToken as OAuthToken
from oauth2_provider.models import Grant

from studio.actions import endpoints, teams
from studio.actions.audit import audit
from studio.actions.invitations import find_invitation, invite
from studio.models import AccessToken, FormerMember, Role, User
from studio.queries.endpoints import valid_tokens
from studio.queries.grants import grants_for, grants_of, live_grants
from tests.support.grants import store_grant

pytestmark = pytest.mark.database_engine


def save_in_admin(client, user, *ticked):
    fields = {"username": user.username} | dict.fromkeys(ticked, "on")
    return client.post(f"/admin/studio/user/{user.pk}/change/", fields)


@pytest.mark.parametrize("loss", ["removal", "deactivation", "no longer an operator"])
def test_nothing_works_again_for_someone_who_returns(as_operator, people, team, loss):
    user = User.objects.create_superuser("second") if loss == "no longer an operator" else people.owner
    endpoint, link = team.endpoints.get(), invite(user, team, "Grace", Role.OWNER)
    endpoints.create_token(user, endpoint, "Theirs")
    endpoints.create_token(people.operator, endpoint, "Another's")
    grant, others = (store_grant(each, "/mcp/acme/default") for each in (user, people.caller))
    Grant.objects.create(user=user, application=grant.application, resource=grant.resource, expires=timezone.now())
    (browser := Client()).force_login(user)
    if loss == "removal":
        teams.remove_member(people.operator, user.memberships.get())
        teams.set_role(people.operator, team, user, Role.OWNER)
    else:
        save_in_admin(as_operator, user, *([] if loss == "deactivation" else ["is_active"]))
        save_in_admin(as_operator, user, "is_active", "is_superuser")
    assert [token.name for token in valid_tokens(endpoint.pk)] == ["Another's"]
    assert (find_invitation(link), list(live_grants()), Grant.objects.exists()) == (None, [others], False)
    assert browser.get("/t/acme/").status_code == (302 if loss == "deactivation" else 200)


def test_an_endpoint_has_the_sign_ins_for_its_own_urls_only(people, team, settings):
    own = ["/mcp/acme/default", "/mcp/acme/default/?v=2", "/mcp", "/mcp/"]
    for path in [*own, "/mcp/acme/default-2", "/mcp/rival/default?next=/mcp/acme/default", "/mcp/mcp/acme"]:
        store_grant(people.caller, path)

    def paths(grants):
        return [grant.resource[0].removeprefix("http://127.0.0.1") for grant in grants.reverse()]

    assert paths(grants_for(team.endpoints.get())) == own[:2]
    settings.WRAPPED_ENDPOINT = "acme/default"
    assert paths(grants_for(team.endpoints.get())) == own
    teams.remove_member(people.owner, people.caller.memberships.get())
    assert paths(grants_of(people.caller)) == ["/mcp/rival/default?next=/mcp/acme/default", "/mcp/mcp/acme"]


def test_the_last_active_operator_stays_one(as_operator, people):
    second = User.objects.create_superuser("second", is_active=False)
    for ticked in ("is_active", "is_superuser"):
        assert "the only active operator" in save_in_admin(as_operator, people.operator, ticked).text
    save_in_admin(as_operator, second, "is_active", "is_superuser")
    assert save_in_admin(as_operator, people.operator, "is_superuser").status_code == 302
    assert list(User.objects.filter(is_superuser=True, is_active=True)) == [second]


def test_the_migration_ends_what_the_first_release_only_suspended(client, people, team):
    endpoint, paused = team.endpoints.get(), endpoints.create_endpoint(people.owner, team, "paused")
    endpoints.configure_endpoint(people.owner, endpoint, access="oauth")
    teams.set_role(people.owner, team, people.editor, Role.OWNER)
    for user in (people.owner, people.editor, people.operator):
        invite(user, team, user.username, Role.VIEWER)
        endpoints.create_token(user, endpoint, user.username)
    working = store_grant(people.caller, f"/mcp/{endpoint.address}")
    store_grant(people.caller, f"/mcp/{paused.address}")
    store_grant(people.owner, f"/mcp/{endpoint.address}")
    registration = OAuthToken.objects.create(application=working.application, token="r", expires=timezone.now())
    client.force_login(people.owner)
    User.objects.filter(pk=people.owner.pk).update(is_active=False)
    audit(people.operator, team, "member.remove", people.editor.memberships.get())
    people.editor.memberships.all().delete()

    loader = MigrationLoader(connection)
    [key] = (key for key in loader.disk_migrations if key[1].endswith("_ended_access"))
    apps = loader.project_state(key).apps
    for operation in loader.disk_migrations[key].operations[-2:]:
        operation.code(apps, None)

    User.objects.update(is_active=True)
    assert [each.name for each in AccessToken.objects.filter(revoked_at=None)] == ["operator"]
    assert [each.invitee for each in team.invitations.all()] == ["operator"]
    assert (list(live_grants()), FormerMember.objects.get().user) == ([working], people.editor)
    assert set(OAuthToken.objects.all()) == {working.access_token, registration}
    assert client.get("/t/acme/").status_code == 302
