"""Which model a team uses, and its limits and usage."""

from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime

from django.conf import settings

from genui.llm.providers import ModelConfig
from studio.models import ModelAccount, Team
from studio.secrets.encryption import UnreadableSecretError, decrypt


@dataclass(frozen=True)
class Limits:
    concurrency: int
    monthly_tokens: int | None
    """The monthly token budget, or None for no limit."""


def account_of(team: Team) -> ModelAccount | None:
    return ModelAccount.objects.filter(team=team).first()


def model_of(team: Team) -> ModelConfig | None:
    """The team's own model, or else the environment's. Mixing them would send one's key to the other's URL."""
    account = account_of(team)
    return config_of(account) if account else environment_model()


def config_of(account: ModelAccount) -> ModelConfig:
    """The account's model settings. An unreadable key is left empty, so that pages and endpoints still work."""
    key = ""
    with suppress(UnreadableSecretError):
        key = decrypt(account.encrypted_key)
    return ModelConfig(account.name, account.provider, account.base_url, key, settings.LLM_TIMEOUT_SECONDS)


def has_lost_key(account: ModelAccount) -> bool:
    """Whether the account's API key was encrypted under another GENUI_SECRET_KEY."""
    return bool(account.encrypted_key) and not config_of(account).api_key


def environment_model() -> ModelConfig | None:
    if not settings.LLM_MODEL:
        return None
    config = ModelConfig.parse(settings.LLM_MODEL, settings.LLM_PROVIDER, settings.LLM_BASE_URL, settings.LLM_API_KEY)
    return replace(config, timeout=settings.LLM_TIMEOUT_SECONDS)


def default_limits() -> Limits:
    return Limits(settings.LLM_CONCURRENCY, settings.LLM_MONTHLY_TOKENS)


def limits_of(team: Team) -> Limits:
    """The team's limits. On the environment's model, the budget cannot exceed the operator's default."""
    default = default_limits()
    budget = default.monthly_tokens if team.monthly_token_budget is None else team.monthly_token_budget
    if budget and default.monthly_tokens and budget > default.monthly_tokens and not account_of(team):
        budget = default.monthly_tokens
    return Limits(team.concurrency_limit or default.concurrency, budget)


def this_month() -> date:
    return datetime.now(UTC).date().replace(day=1)


def tokens_used(team: Team) -> int:
    """The tokens that the team has used this month."""
    usage = team.token_usage.filter(month=this_month()).first()
    return usage.input_tokens + usage.output_tokens if usage else 0
