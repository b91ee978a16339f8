"""The `GENUI_*` settings, read from the environment or from `.env` in the current folder."""

import os
from collections.abc import Mapping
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
    allowed_networks: tuple[IPv4Network | IPv6Network, ...]
    job_lease_seconds: int
    llm_base_url: str
    llm_model: str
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

    return Environment(
        data_dir=Path(text("DATA_DIR") or user_data_path("genui-studio")).expanduser().absolute(),
        public_url=_origin(url("PUBLIC_URL", "https", "http")),
        allowed_networks=_networks(text("ALLOWED_NETWORKS")),
        job_lease_seconds=_lease_seconds(text("JOB_LEASE_SECONDS") or "30"),
        llm_base_url=url("LLM_BASE_URL", "https", "http"),
        llm_model=text("LLM_MODEL"),
        llm_api_key=text("LLM_API_KEY"),
        secret_key=text("SECRET_KEY"),
        database_url=url("DATABASE_URL", "postgres", "postgresql"),
        redis_url=url("REDIS_URL", "redis", "rediss"),
    )


def _origin(url: str) -> str:
    origin = url.rstrip("/")
    parts = urlsplit(origin)
    if origin and (not parts.hostname or parts.path or parts.query or parts.username):
        raise ImproperlyConfigured(f"{PREFIX}PUBLIC_URL must be an origin with no path, like https://studio.example.")
    return origin


def _networks(text: str) -> tuple[IPv4Network | IPv6Network, ...]:
    try:
        return tuple(ip_network(network) for network in text.replace(",", " ").split())
    except ValueError as error:
        raise ImproperlyConfigured(f"{PREFIX}ALLOWED_NETWORKS must list networks like 10.0.0.0/8: {error}.") from None


def _lease_seconds(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise ImproperlyConfigured(f"{PREFIX}JOB_LEASE_SECONDS must be a whole number above 0, not {text!r}.")
    return int(text)
