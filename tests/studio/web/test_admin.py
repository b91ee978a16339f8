import pytest
from django.apps import apps
from django.core.management import CommandError, call_command
from django.urls import reverse
from django.utils import timezone
from oauth2_provider.models import Application

from studio.actions import samples
from studio.actions.endpoints import create_token
from studio.actions.generations import cancel_generation, request_in_bulk
from studio.actions.invitations import invite
from studio.actions.llm import set_model
from studio.actions.packs import upload_pack
from studio.actions.webhooks import set_webhook
from studio.database.tables import Process, Submission
from studio.models import (
    CacheEntry,
    Event,
    Job,
    Membership,
    QueuedMessage,
    Rerun,
    Role,
    SetupLink,
    Team,
    Thread,
    Tool,
    Turn,
)
from studio.observability.processes import Heartbeat
from studio.secrets.tokens import token_digest
from studio.web.admin import site
from tests.support import answers
from tests.support.jobs import work
from tests.support.packs import MAPS_TEXT
from tests.support.upstreams import tool as definition

pytestmark = pytest.mark.slow


@pytest.fixture
def act(as_operator):
    def act(action, row):
        url = reverse(f"admin:studio_{row._meta.model_name}_changelist")
        return as_operator.post(url, {"action": action, "_selected_action": row.pk}, follow=True).text

    return act


@pytest.fixture
def cached(register, upstream, refine):
    """Two tools of Shop and one of Bank, each with an entry, and none due for generation on demand."""
    bank = register(upstream, "Bank")
    upstream.tools = [definition("first"), definition("second")]
    tools = [*register(upstream).tools.all(), bank.tools.get()]
    for tool in tools:
        refine(tool, answers.retitle("Look"))
    Tool.objects.update(generate_after=None, failed_generations=3)
    return tools


def invalidated():
    rearmed = Tool.objects.filter(invalidations=1, failed_generations=0, generate_after__lte=timezone.now())
    assert not CacheEntry.objects.filter(tool__in=rearmed).exists()
    assert CacheEntry.objects.count() + rearmed.count() == 3
    return sorted(rearmed.values_list("name", flat=True))


def test_the_admin_shows_every_model_but_no_secret_and_changes_no_version(
    as_operator, people, team, tool, refine, approve, model
):
    approve(refine(tool, answers.retitle("Look")).version).screenshots.create(name="light", png=b"")
    set_model(people.operator, team, model.config(api_key="secret-key"))
    set_webhook(people.owner, team, "https://hooks.test/secret-path")
    samples.save_sample(people.editor, tool, "", {}, {})
    tokens = [create_token(people.owner, team.endpoints.get(), "Token"), invite(people.owner, team, "Bo", Role.VIEWER)]
    team.endpoints.get().retired_tools.create(uid=tool.uid, name="gone")
    SetupLink.objects.create(digest="secret-digest", expires_at=team.created_at)
    team.endpoints.get().calls.create(tool="echo", outcome="ok", milliseconds=1, called_at=timezone.now())
    tool.server.accounts.create(name="team", connected_by=people.editor, connected_at=timezone.now())
    tool.server.secrets.create(key="tokens", encrypted_value="secret-tokens")
    Application.objects.create(name="Client", client_secret="secret-of-client", hash_client_secret=False)
    upload_pack(people.editor, team, MAPS_TEXT)
    Event.objects.create(group="g", message={})
    Heartbeat(Process.Role.WEB).beat()
    QueuedMessage.objects.create(queue="q", body="")
    Submission.objects.create(key="secret-key", sealed_response="secret-response")
    team.former_members.create(user=people.outsider)
    secrets = ["secret-", "gAAAA", *tokens, *map(token_digest, tokens)]
    private = {Thread, Turn, Rerun}
    assert not any(map(site.is_registered, private))
    for each in set(apps.get_app_config("studio").get_models()) - private:
        assert site.get_model_admin(each).search_fields
        assert site.get_model_admin(each).list_filter
        listing = reverse(f"admin:studio_{each._meta.model_name}_changelist")
        for url in (listing, f"{listing}?q=x", f"{listing}{each.objects.first().pk}/change/"):
            response = as_operator.get(url)
            assert (url, response.status_code, [secret for secret in secrets if secret in response.text]) == (
                url,
                200,
                [],
            )
    for deed in ("change", "delete"):
        assert as_operator.post(reverse(f"admin:studio_version_{deed}", args=[tool.latest_id]), {}).status_code == 403


def test_an_operator_adds_teams_and_members_in_the_admin(as_operator, people):
    assert as_operator.post("/admin/studio/team/add/", {"name": "Support"}).status_code == 302
    team = Team.objects.get(slug="support")
    as_operator.post("/admin/studio/membership/add/", {"team": team.pk, "user": people.viewer.pk, "role": Role.EDITOR})
    assert Membership.objects.get(team=team).role == Role.EDITOR
    assert team.endpoints.exists()
    assert [entry.action for entry in team.audit_entries.order_by("pk")] == ["team.create", "member.set_role"]


@pytest.mark.parametrize(
    ("subject", "names"),
    [
        (lambda tool: tool.cache_entries.get(), ["first"]),
        (lambda tool: tool, ["first"]),
        (lambda tool: tool.server, ["first", "second"]),
        (lambda tool: tool.server.team, ["echo", "first", "second"]),
    ],
    ids=["entry", "tool", "server", "team"],
)
def test_invalidation_reaches_as_far_as_its_subject(act, cached, team, subject, names):
    assert "done for 1 of 1" in act("invalidate", subject(cached[0]))
    assert invalidated() == names
    assert team.audit_entries.last().action == "cache.invalidate"


def test_the_command_invalidates_too(cached):
    with pytest.raises(CommandError, match="Acme has no tool first there"):
        call_command("invalidate", "acme", server="bank", tool="first")
    with pytest.raises(CommandError, match="The teams are: acme, rival"):
        call_command("invalidate", "acne")
    call_command("invalidate", "acme", server="shop")
    assert invalidated() == ["first", "second"]


def test_regenerating_bypasses_the_cache_and_only_a_failed_job_is_retried(act, tool, refine, model):
    done = refine(tool, answers.retitle("First"))
    assert "Only a job that failed" in act("retry", done)
    model.will_answer((401, {}))
    act("regenerate", tool.cache_entries.get())
    work()
    model.will_answer(answers.retitle("Second"))
    act("retry", Job.objects.get(status=Job.Status.FAILED))
    work()
    assert Tool.objects.get().latest.spec["title"] == "Second"


def test_a_retried_automatic_job_replaces_no_view_that_a_person_made(act, tool, edit, people, model):
    [job] = request_in_bulk(people.editor, tool.server, [tool])
    cancel_generation(people.editor, job)
    mine = edit(tool, "Mine")
    model.will_answer(answers.retitle("Generated"))
    act("retry", job)
    work()
    assert (tool.versions.count(), Tool.objects.get().latest) == (2, mine)
