"""The `GENUI_*` settings, read from the environment or from `.env` in the current folder."""

import os
import re
import shutil
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from ipaddress import IPv4Network, IPv6Network, ip_network
from pathlib import Path
from urllib.parse import urlsplit

from django.core.exceptions import ImproperlyConfigured
from dotenv import dotenv_values
from platformdirs import user_data_path

PREFIX = "GENUI_"


@dataclass(frozen=True)
class Environment:
    data_dir: Path
    public_url: str
    sandbox_url: str
    allowed_networks: tuple[IPv4Network | IPv6Network, ...]
    job_lease_seconds: int
    browser: str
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


def read_environment(variables: Mapping[str, str | None] | None = None) -> Environment:
    found = {**dotenv_values(".env", encoding="utf-8-sig"), **os.environ} if variables is None else variables

    def text(name: str) -> str:
        return (found.get(PREFIX + name) or "").strip()

    def url(name: str, *schemes: str) -> str:
        if text(name) and not text(name).startswith(tuple(f"{scheme}://" for scheme in schemes)):
            raise ImproperlyConfigured(f"{PREFIX}{name} must be a URL that starts with {schemes[0]}://.")
        return text(name)

    def number(name: str) -> int | None:
        if text(name) and not re.fullmatch(r"[1-9][0-9]{0,14}", text(name)):
            raise ImproperlyConfigured(f"{PREFIX}{name} must be a whole number above 0, not {text(name)!r}.")
        return int(text(name)) if text(name) else None

    def switch(name: str) -> bool:
        if text(name).lower() not in ("", "0", "false", "1", "true"):
            raise ImproperlyConfigured(f"{PREFIX}{name} must be true or false, not {text(name)!r}.")
        return text(name).lower() in ("1", "true")

    environment = Environment(
        data_dir=Path(text("DATA_DIR") or user_data_path("genui-studio")).expanduser().absolute(),
        public_url=_origin("PUBLIC_URL", url("PUBLIC_URL", "https", "http")),
        sandbox_url=_origin("SANDBOX_URL", url("SANDBOX_URL", "https", "http")),
        allowed_networks=_networks(text("ALLOWED_NETWORKS")),
        job_lease_seconds=number("JOB_LEASE_SECONDS") or 30,
        browser=_browser(text("BROWSER")),
        prompts_dir=_prompts_dir(text("PROMPTS_DIR")),
        cache_entries=number("CACHE_ENTRIES") or 1000,
        llm_provider=text("LLM_PROVIDER").lower(),
        llm_base_url=url("LLM_BASE_URL", "https", "http"),
        llm_model=text("LLM_MODEL"),
        llm_timeout_seconds=number("LLM_TIMEOUT_SECONDS") or 600,
        llm_concurrency=number("LLM_CONCURRENCY") or 2,
        llm_monthly_tokens=number("LLM_MONTHLY_TOKENS"),
        proxy_count=number("PROXY_COUNT") or 0,
        stateless=switch("STATELESS"),
        email_from=text("EMAIL_FROM"),
        email_url=_mail_server(url("EMAIL_URL", "smtp", "smtps")),
        oidc_url=url("OIDC_URL", "https", "http").rstrip("/"),
        oidc_name=text("OIDC_NAME") or "single sign-on",
        oidc_client_id=text("OIDC_CLIENT_ID"),
        oidc_client_secret=text("OIDC_CLIENT_SECRET"),
        llm_api_key=text("LLM_API_KEY"),
        secret_key=text("SECRET_KEY"),
        database_url=url("DATABASE_URL", "postgres", "postgresql"),
        redis_url=url("REDIS_URL", "redis", "rediss"),
    )
    for given, needed in [("EMAIL_URL", "EMAIL_FROM"), ("OIDC_URL", "OIDC_CLIENT_ID"), ("OIDC_CLIENT_ID", "OIDC_URL")]:
        if text(given) and not text(needed):
            raise ImproperlyConfigured(f"{PREFIX}{given} needs {PREFIX}{needed} too.")
    if environment.llm_model or environment.llm_provider:
        _check_model(environment)
    return environment


def _origin(name: str, url: str) -> str:
    origin = url.rstrip("/")
    parts = urlsplit(origin)
    if origin and (not parts.hostname or parts.path or parts.query or parts.username):
        raise ImproperlyConfigured(f"{PREFIX}{name} must be an origin with no path, like https://studio.example.")
    return origin


def _mail_server(url: str) -> str:
    with suppress(ValueError):
        if not url or (urlsplit(url).hostname and urlsplit(url).port != 0):
            return url
    raise ImproperlyConfigured(
        f"{PREFIX}EMAIL_URL must be like smtp://user:password@host:587, with any @, / or # in the password escaped."
    )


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
            f"{PREFIX}BROWSER is {text!r}, which is no program here. Give Chromium's path, or none to check without it."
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
    from genui.author.providers import ConfigError, ModelConfig

    try:
        ModelConfig.parse(
            environment.llm_model, environment.llm_provider, environment.llm_base_url, environment.llm_api_key
        )
    except ConfigError as error:
        raise ImproperlyConfigured(f"{PREFIX}LLM_{error.field.upper()}: {error}") from None
