"""Setting a team's model and limits, and using the model within them."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

import httpx2
from django.conf import settings
from django.db import transaction
from django.db.models import F
from django.utils import timezone

from genui.author import Prompts
from genui.author.trial import Trial, run_trial
from genui.llm.providers import ModelConfig
from genui.llm.streamed_completion import StreamedCompletion
from genui.llm.tokens import Cost
from genui.llm.tool_calling import ToolCallingModel
from studio.actions import jobs
from studio.actions.audit import audit
from studio.actions.errors import RefusedError
from studio.database.state import release_connection
from studio.messaging import events
from studio.models import ModelAccount, Role, Team, TokenUsage, Tool
from studio.queries.access import Actor, is_operator, require_role
from studio.queries.llm import (
    account_of,
    config_of,
    default_limits,
    environment_model,
    has_lost_key,
    limits_of,
    this_month,
    tokens_used,
)
from studio.secrets.encryption import encrypt
from studio.upstream.guard import guarded_client, ssl_context

# Someone is waiting at the page, but a local model may have to be loaded first, and then reads a whole prompt.
TRIAL_SECONDS = 180


@transaction.atomic
def set_model(actor: Actor, team: Team, config: ModelConfig) -> None:
    require_role(actor, team, Role.OWNER)
    shown = {"provider": config.provider, "name": config.name}
    account, _ = ModelAccount.objects.update_or_create(
        team=team,
        defaults={
            **shown,
            "base_url": config.base_url,
            "encrypted_key": encrypt(config.api_key) if config.api_key else "",
            "allow_private": _may_be_private(actor, team, config),
        },
    )
    audit(actor, team, "model.set", account, **shown, host=config.host, has_key=bool(config.api_key))
    _reset_back_off(team)


@transaction.atomic
def remove_model(actor: Actor, team: Team) -> None:
    require_role(actor, team, Role.OWNER)
    if (account := account_of(team)) is None:
        return
    audit(actor, team, "model.remove", account)
    account.delete()
    _reset_back_off(team)


@transaction.atomic
def set_authoring(actor: Actor, team: Team, *, style_guide: str, allows_custom_code: bool) -> None:
    require_role(actor, team, Role.OWNER)
    team.style_guide, team.allows_custom_code = style_guide, allows_custom_code
    team.save(update_fields=["style_guide", "allows_custom_code"])
    audit(actor, team, "team.set_authoring", team, style_guide=style_guide, allows_custom_code=allows_custom_code)
    events.endpoints_changed(team.pk)


@transaction.atomic
def set_limits(actor: Actor, team: Team, *, concurrency: int | None, monthly_tokens: int | None) -> None:
    """Sets the team's limits. None selects the operator's default."""
    require_role(actor, team, Role.OWNER)
    most = max(default_limits().concurrency, limits_of(team).concurrency)
    if concurrency and concurrency > most and not is_operator(actor):
        raise RefusedError(f"Teams share the workers, so only an operator may allow more than {most} at once.")
    team.concurrency_limit, team.monthly_token_budget = concurrency, monthly_tokens
    team.save(update_fields=["concurrency_limit", "monthly_token_budget"])
    audit(actor, team, "team.set_limits", team, concurrency=concurrency, monthly_tokens=monthly_tokens)
    jobs.queue_waiting_generations(team.pk)
    _reset_back_off(team)


def require_budget(team: Team) -> None:
    budget = limits_of(team).monthly_tokens
    if budget is not None and tokens_used(team) >= budget:
        raise RefusedError(
            f"{team} has used its budget of {budget:,} tokens for this month. The team's Model page sets the budget."
        )


@contextmanager
def open_model(team: Team) -> Iterator[ToolCallingModel]:
    """Yields the team's model. Requests are refused once the budget is used, and even failed ones are counted."""
    account = account_of(team)
    if account and has_lost_key(account):
        raise RefusedError("The model's key cannot be read, since GENUI_SECRET_KEY has changed. Enter it again.")
    config = config_of(account) if account else _require_environment_model()
    with guarded_client(account.allow_private) if account else _operators_client() as http_client:
        yield _MeteredModel(team, config, http_client)


def try_model(actor: Actor, team: Team, config: ModelConfig | None) -> Trial:
    """Tests a model's settings with real requests. None tests the environment's model. Raises ModelError."""
    with _open_for_test(actor, team, config) as model:
        return run_trial(model, Prompts(settings.PROMPTS_DIR))


def list_models(actor: Actor, team: Team, config: ModelConfig) -> list[str]:
    with _open_for_test(actor, team, config) as model:
        return model.list_models()


class _MeteredModel(ToolCallingModel):
    def __init__(self, team: Team, config: ModelConfig, http_client: httpx2.Client) -> None:
        super().__init__(config, http_client)
        self._team = team

    def ask(self, *arguments: Any, **options: Any) -> str:
        with self._metered():
            return super().ask(*arguments, **options)

    def converse(self, *arguments: Any, **options: Any) -> StreamedCompletion:
        with self._metered():
            return super().converse(*arguments, **options)

    @contextmanager
    def _metered(self) -> Iterator[None]:
        require_budget(Team.objects.get(pk=self._team.pk))  # Read anew, since an owner may have changed the budget.
        release_connection()  # The model may take minutes.
        before = self.spent
        try:
            yield
        finally:
            _record(self._team, self.spent - before)


def _reset_back_off(team: Team) -> None:
    """Lets generation on demand retry at once, since what failed with the old model or budget may work now."""
    now = timezone.now()
    Tool.objects.filter(server__team=team, generate_after__gt=now).update(generate_after=now, failed_generations=0)
    events.endpoints_changed(team.pk)


def _record(team: Team, cost: Cost) -> None:
    if cost.input_tokens or cost.output_tokens:
        usage, _ = TokenUsage.objects.get_or_create(team=team, month=this_month())
        TokenUsage.objects.filter(pk=usage.pk).update(
            input_tokens=F("input_tokens") + cost.input_tokens, output_tokens=F("output_tokens") + cost.output_tokens
        )


@contextmanager
def _open_for_test(actor: Actor, team: Team, config: ModelConfig | None) -> Iterator[ToolCallingModel]:
    require_role(actor, team, Role.OWNER)
    chosen = config or _require_environment_model()
    with guarded_client(_may_be_private(actor, team, config)) if config else _operators_client() as http_client:
        yield _MeteredModel(team, replace(chosen, timeout=min(chosen.timeout, TRIAL_SECONDS), retries=0), http_client)


def _require_environment_model() -> ModelConfig:
    if (config := environment_model()) is None:
        raise RefusedError("No model is set. An owner can set one on the team's Model page.")
    return config


def _may_be_private(actor: Actor, team: Team, config: ModelConfig) -> bool:
    """Whether the model's URL may be a private address: only if an operator entered that URL."""
    account = account_of(team)
    return is_operator(actor) or bool(account and account.allow_private and config_of(account).url == config.url)


def _operators_client() -> httpx2.Client:
    """The client for the environment's model. An operator set the URL, so it has no address guard."""
    return httpx2.Client(verify=ssl_context())
