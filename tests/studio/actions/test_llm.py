"""Every URL here is the scripted server's, on loopback, which the guard counts as private."""

from datetime import timedelta
from ipaddress import ip_network

import pytest
from django.core.exceptions import PermissionDenied

from genui.llm.errors import ModelError
from studio.actions import llm
from studio.actions.errors import RefusedError
from studio.messaging import events
from studio.models import AuditEntry, Job, ModelAccount, Team
from studio.queries.llm import Limits, limits_of, model_of, this_month, tokens_used
from tests.support.model import KEY, ScriptedModel, Stream

TEAMS_KEY = "teams-own-key"


@pytest.fixture
def own():
    """The server of the team's own model. `model` is the environment's."""
    with ScriptedModel() as scripted:
        yield scripted


def ask(team):
    with llm.open_model(team) as model:
        return model.ask([{"role": "user", "content": "Hello"}])


def test_without_a_model_the_refusal_says_where_to_set_one(team):
    assert model_of(team) is None
    with pytest.raises(RefusedError, match="Model page"):
        ask(team)


@pytest.mark.parametrize("key", [TEAMS_KEY, ""])
def test_a_teams_model_replaces_the_environments_key_and_all(team, people, model, own, key):
    llm.set_model(people.operator, team, own.config(api_key=key))
    own.will_answer("Ours")
    model.will_answer("Theirs", "Theirs")
    assert ask(team) == "Ours"
    assert own.requests[0].headers["authorization"] == (f"Bearer {key}" if key else None)
    assert ask(Team.objects.get(name="Rival")) == "Theirs"
    llm.remove_model(people.owner, team)
    assert ask(team) == "Theirs"
    assert {request.headers["authorization"] for request in model.requests} == {f"Bearer {KEY}"}


def test_the_key_is_in_no_row(team, people, own):
    llm.set_model(people.owner, team, own.config(api_key=TEAMS_KEY))
    assert model_of(team).api_key == TEAMS_KEY
    assert TEAMS_KEY not in str([*ModelAccount.objects.values(), *AuditEntry.objects.values()])


def test_a_key_under_another_secret_stops_only_the_model(team, people, own, settings):
    llm.set_model(people.operator, team, own.config())
    settings.SECRET_KEY = "another"
    assert model_of(team).name == "scripted"
    with pytest.raises(RefusedError, match="Enter it again"):
        ask(team)


def test_an_owners_url_is_guarded_until_its_network_is_allowed(team, people, own, settings):
    llm.set_model(people.owner, team, own.config())
    for use in (
        lambda: ask(team),
        lambda: llm.try_model(people.owner, team, own.config()),
        lambda: llm.list_models(people.owner, team, own.config()),
    ):
        with pytest.raises(ModelError, match=r"private address.*GENUI_ALLOWED_NETWORKS"):
            use()
    assert own.requests == []
    settings.ALLOWED_NETWORKS = [ip_network("127.0.0.1/32")]
    own.will_answer("Hello")
    assert ask(team) == "Hello"


def test_an_operators_leave_covers_that_url_alone(team, people, own):
    llm.set_model(people.operator, team, own.config())
    llm.set_model(people.owner, team, own.config(name="another"))
    own.will_answer("Hello")
    assert ask(team) == "Hello"
    llm.set_model(people.owner, team, own.config(base_url=f"{own.origin}/elsewhere"))
    with pytest.raises(ModelError, match="private address"):
        ask(team)


def test_failures_use_the_budget_and_the_next_request_is_refused(team, people, model):
    llm.set_limits(people.owner, team, concurrency=None, monthly_tokens=1000)
    team.token_usage.create(month=(this_month() - timedelta(days=1)).replace(day=1), input_tokens=5000)
    model.will_answer(Stream("Ha", finish_reason="length"), "Done")
    question = [{"role": "user", "content": "Hello"}]
    with llm.open_model(team) as opened:
        with pytest.raises(ModelError):
            opened.ask(question)
        assert tokens_used(team) == 940
        opened.ask(question)
        with pytest.raises(RefusedError, match="budget of 1,000 tokens"):
            opened.ask(question)
    assert (tokens_used(team), tokens_used(Team.objects.get(name="Rival")), len(model.requests)) == (1880, 0, 2)


def test_a_changed_budget_holds_for_work_that_has_begun(team, people, model):
    model.will_answer("Done")
    question = [{"role": "user", "content": "Hello"}]
    with llm.open_model(Team.objects.get(pk=team.pk)) as opened:
        llm.set_limits(people.owner, team, concurrency=None, monthly_tokens=0)
        with pytest.raises(RefusedError, match="budget of 0"):
            opened.ask(question)
        llm.set_limits(people.owner, team, concurrency=None, monthly_tokens=1000)
        assert opened.ask(question) == "Done"


def test_the_operators_budget_is_a_ceiling_on_their_model_only(team, people, own, settings):
    settings.LLM_MONTHLY_TOKENS = 1000
    assert limits_of(team) == Limits(2, 1000)
    llm.set_limits(people.owner, team, concurrency=1, monthly_tokens=5000)
    assert limits_of(team) == Limits(1, 1000)
    llm.set_model(people.owner, team, own.config())
    assert limits_of(team) == Limits(1, 5000)
    llm.set_limits(people.owner, team, concurrency=None, monthly_tokens=0)
    with pytest.raises(RefusedError, match="budget of 0"):
        llm.require_budget(team)


def test_only_an_operator_raises_concurrency_and_waiting_jobs_then_start(team, people, tool):
    waiting = {"server": tool.server, "tool": tool, "kind": Job.Kind.GENERATE, "status": Job.Status.WAITING}
    jobs = [team.jobs.create(key=str(number), **waiting).pk for number in range(5)]
    with pytest.raises(RefusedError, match="only an operator"):
        llm.set_limits(people.owner, team, concurrency=4, monthly_tokens=None)
    llm.set_limits(people.operator, team, concurrency=4, monthly_tokens=None)
    llm.set_limits(people.owner, team, concurrency=4, monthly_tokens=10)
    assert Job.objects.filter(pk__in=jobs, status=Job.Status.QUEUED).count() == 4


@pytest.mark.parametrize("action", ["model.set", "model.remove", "team.set_authoring", "team.set_limits"])
@pytest.mark.database_engine
def test_a_change_needs_an_owner_and_is_audited(team, people, own, monkeypatch, action):
    llm.set_model(people.operator, team, own.config())
    change = {
        "model.set": lambda actor: llm.set_model(actor, team, own.config()),
        "model.remove": lambda actor: llm.remove_model(actor, team),
        "team.set_authoring": lambda actor: llm.set_authoring(actor, team, style_guide="", allows_custom_code=False),
        "team.set_limits": lambda actor: llm.set_limits(actor, team, concurrency=1, monthly_tokens=None),
    }[action]
    published = []
    monkeypatch.setattr(events, "publish", lambda group, _: published.append(group))
    for actor in (people.reviewer, people.outsider):
        with pytest.raises(PermissionDenied):
            change(actor)
    change(people.owner)
    assert [entry.action for entry in AuditEntry.objects.filter(user=people.owner)] == [action]
    assert events.ENDPOINTS in published
