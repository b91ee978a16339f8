"""The `GENUI_*` settings, read from the environment or from `.env` in the current folder."""

import re
import shutil
from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from ipaddress import IPv4Network, IPv6Network, ip_network
from pathlib import Path
from urllib.parse import urlsplit

from django.core.exceptions import ImproperlyConfigured
from platformdirs import user_data_path

from studio.config.variables import PREFIX, Variables, given_variables


@dataclass(frozen=True)
class Environment:
    data_dir: Path
    public_url: str
    sandbox_url: str
    allowed_networks: tuple[IPv4Network | IPv6Network, ...]
    job_lease_seconds: int
    browser: str
    unsandboxed_code: bool
    prompts_dir: Path | None
    cache_entries: int
    llm_provider: str
    llm_base_url: str
    llm_model: str
    llm_timeout_seconds: int
    llm_concurrency: int
    llm_monthly_tokens: int | None
    proxy_count: int
    stateless: bool
    processes_per_server: int
    hsts_days: int
    drain_seconds: int
    log_format: str
    log_level: str
    keep_calls_days: int | None
    keep_screenshots_days: int | None
    keep_jobs_days: int | None
    keep_audit_days: int | None
    email_from: str
    oidc_url: str
    oidc_name: str
    oidc_client_id: str
    oidc_client_secret: str = field(repr=False)
    email_url: str = field(repr=False)
    llm_api_key: str = field(repr=False)
    secret_key: str = field(repr=False)
    database_url: str = field(repr=False)
    redis_url: str = field(repr=False)
    fallback_secret_key: str = field(repr=False)
    metrics_token: str = field(repr=False)
    token: str = field(repr=False)

    def secrets(self) -> list[str]:
        """The secret values to redact from logs. URLs are left out, since the log formatter masks those by pattern."""
        hidden = (getattr(self, each.name) for each in fields(self) if not each.repr)
        return [value for value in hidden if "://" not in value]


def read_environment(variables: Mapping[str, str | None] | None = None) -> Environment:
    given = Variables(given_variables() if variables is None else variables)
    environment = Environment(
        data_dir=Path(given.text("DATA_DIR") or user_data_path("genui-studio")).expanduser().absolute(),
        public_url=_origin("PUBLIC_URL", given.url("PUBLIC_URL", "https", "http")),
        sandbox_url=_origin("SANDBOX_URL", given.url("SANDBOX_URL", "https", "http")),
        allowed_networks=_networks(given.text("ALLOWED_NETWORKS")),
        job_lease_seconds=given.seconds("JOB_LEASE_SECONDS", 30),
        browser=_browser(given.text("BROWSER")),
        unsandboxed_code=given.switch("UNSANDBOXED_CODE"),
        prompts_dir=_prompts_dir(given.text("PROMPTS_DIR")),
        cache_entries=given.number("CACHE_ENTRIES") or 1000,
        llm_provider=given.text("LLM_PROVIDER").lower(),
        llm_base_url=given.url("LLM_BASE_URL", "https", "http"),
        llm_model=given.text("LLM_MODEL"),
        llm_timeout_seconds=given.seconds("LLM_TIMEOUT_SECONDS", 600),
        llm_concurrency=given.number("LLM_CONCURRENCY") or 2,
        llm_monthly_tokens=given.number("LLM_MONTHLY_TOKENS"),
        proxy_count=given.amount("PROXY_COUNT", 0),
        stateless=given.switch("STATELESS"),
        processes_per_server=given.count("PROCESSES_PER_SERVER", 32),
        hsts_days=given.amount("HSTS_DAYS", 30),
        drain_seconds=given.amount("DRAIN_SECONDS", 20),
        log_format=given.choice("LOG_FORMAT", "text", "json"),
        log_level=given.choice("LOG_LEVEL", "info", "warning", "error"),
        keep_calls_days=given.days("KEEP_CALLS_DAYS", 30),
        keep_screenshots_days=given.days("KEEP_SCREENSHOTS_DAYS", 90),
        keep_jobs_days=given.days("KEEP_JOBS_DAYS", 90),
        keep_audit_days=given.days("KEEP_AUDIT_DAYS", None),
        token=given.text("TOKEN"),
        metrics_token=_metrics_token(given.text("METRICS_TOKEN")),
        fallback_secret_key=given.text("FALLBACK_SECRET_KEY"),
        email_from=given.text("EMAIL_FROM"),
        email_url=_mail_server(given.url("EMAIL_URL", "smtp", "smtps")),
        oidc_url=given.url("OIDC_URL", "https", "http").rstrip("/"),
        oidc_name=given.text("OIDC_NAME") or "single sign-on",
        oidc_client_id=given.text("OIDC_CLIENT_ID"),
        oidc_client_secret=given.text("OIDC_CLIENT_SECRET"),
        llm_api_key=given.text("LLM_API_KEY"),
        secret_key=given.text("SECRET_KEY"),
        database_url=_database(given.url("DATABASE_URL", "postgres", "postgresql")),
        redis_url=given.url("REDIS_URL", "redis", "rediss"),
    )
    for name, needed in [("EMAIL_URL", "EMAIL_FROM"), ("OIDC_URL", "OIDC_CLIENT_ID"), ("OIDC_CLIENT_ID", "OIDC_URL")]:
        if given.text(name) and not given.text(needed):
            raise ImproperlyConfigured(f"{PREFIX}{name} needs {PREFIX}{needed} too.")
    sandbox, public = (urlsplit(url).netloc.lower() for url in (environment.sandbox_url, environment.public_url))
    if sandbox and sandbox == public:
        raise ImproperlyConfigured(f"{PREFIX}SANDBOX_URL must have another host or port than {PREFIX}PUBLIC_URL.")
    if environment.llm_model or environment.llm_provider:
        _check_model(environment)
    return environment


def _database(url: str) -> str:
    if url and not urlsplit(url).path.strip("/") and "service=" not in url:
        raise ImproperlyConfigured(
            f"{PREFIX}DATABASE_URL must name a database, like postgres://user:password@host/genui."
        )
    return url


def _metrics_token(token: str) -> str:
    if token and not re.fullmatch(r"[!-~]{16,}", token):
        raise ImproperlyConfigured(
            f"{PREFIX}METRICS_TOKEN must be 16 or more ASCII characters with no space, as from `openssl rand -hex 16`."
        )
    return token


def _origin(name: str, url: str) -> str:
    origin = url.rstrip("/")
    parts = urlsplit(origin)
    if origin and (not parts.hostname or parts.path or parts.query or parts.username):
        raise ImproperlyConfigured(f"{PREFIX}{name} must be an origin with no path, like https://studio.example.")
    return origin


def _mail_server(url: str) -> str:
    if url and not urlsplit(url).hostname:
        raise ImproperlyConfigured(f"{PREFIX}EMAIL_URL must be like smtp://user:password@host:587.")
    return url


def _networks(text: str) -> tuple[IPv4Network | IPv6Network, ...]:
    try:
        return tuple(ip_network(network) for network in text.replace(",", " ").split())
    except ValueError as error:
        raise ImproperlyConfigured(f"{PREFIX}ALLOWED_NETWORKS must list networks like 10.0.0.0/8: {error}.") from None


def _browser(text: str) -> str:
    if text.lower() == "none":
        return "none"
    program = str(Path(text).expanduser()) if text.startswith("~/") else text
    if program and not shutil.which(program):
        raise ImproperlyConfigured(
            f"{PREFIX}BROWSER is {text!r}, which is not a program. Give Chromium's path, or none to check without it."
        )
    return program


def _prompts_dir(text: str) -> Path | None:
    if not text:
        return None
    folder = Path(text).expanduser().absolute()
    if not folder.is_dir():
        raise ImproperlyConfigured(f"{PREFIX}PROMPTS_DIR must be a folder, and {folder} is not. Create it or unset it.")
    from genui.author import PromptError, Prompts  # Not at the top, as in _check_model.

    try:
        Prompts(folder)
    except PromptError as error:
        raise ImproperlyConfigured(f"{PREFIX}PROMPTS_DIR: {error}") from None
    return folder


def _check_model(environment: Environment) -> None:
    # Not at the top, since this loads most of `genui`, which would slow every command.
    from genui.llm.providers import ConfigError, ModelConfig

    try:
        ModelConfig.parse(
            environment.llm_model, environment.llm_provider, environment.llm_base_url, environment.llm_api_key
        )
    except ConfigError as error:
        raise ImproperlyConfigured(f"{PREFIX}LLM_{error.field.upper()}: {error}") from None
