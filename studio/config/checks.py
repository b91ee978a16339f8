"""Settings that are valid, but likely not what was meant. `serve`, `prepare` and `check` warn of them."""

from collections.abc import Iterator, Sequence
from dataclasses import fields
from difflib import get_close_matches
from typing import Any

from django.conf import settings
from django.core import checks

from studio.config.environment import Environment
from studio.config.variables import PREFIX, given_variables
from studio.database.state import applied_migrations, known_migrations
from studio.observability import processes
from studio.queries.credentials import stored_credentials
from studio.secrets.encryption import is_readable, key_fingerprint

SHORTEST_KEY = 50
_MAKE_A_KEY = "Make one with `openssl rand -hex 32`, and move to it with `genui-studio rotate_key`."


@checks.register("studio")
def check_settings(**_: Any) -> list[checks.CheckMessage]:
    return [*_misspelt_names(), *_exposure(), *_key()]


@checks.register("studio")
def check_database(databases: Sequence[str] | None = None, **_: Any) -> list[checks.CheckMessage]:
    if not databases or known_migrations() - (applied := applied_migrations()):
        return []
    if applied - known_migrations():
        return [_warning(7, "A later release has migrated this database.", "Run that one, or restore a backup.")]
    return list(_other_keys())


def _misspelt_names() -> Iterator[checks.CheckMessage]:
    """Warns of names that resemble a setting. Kubernetes sets other GENUI_* variables for a service named genui."""
    known = [field.name.upper() for field in fields(Environment)]
    for name in (each.removeprefix(PREFIX) for each in given_variables() if each.startswith(PREFIX)):
        if name not in known and (meant := get_close_matches(name.upper(), known, n=1, cutoff=0.85)):
            yield _warning(1, f"{PREFIX}{name} is not a setting, and is ignored.", f"Did you mean {PREFIX}{meant[0]}?")


def _exposure() -> Iterator[checks.CheckMessage]:
    if settings.EXTERNAL_URL.startswith("http:"):
        problem = "GENUI_PUBLIC_URL is not https, so passwords and tokens cross the network unencrypted."
        yield _warning(2, problem, "Put a TLS proxy in front, and give its URL.")
    elif settings.EXTERNAL_URL and not settings.PROXY_COUNT:
        problem = "GENUI_PROXY_COUNT is not set, so all clients behind the proxy share one IP address and its limits."
        yield _warning(3, problem, "Set it to the number of proxies that append to X-Forwarded-For.")


def _key() -> Iterator[checks.CheckMessage]:
    if len(settings.SECRET_KEY) < SHORTEST_KEY:
        yield _warning(4, f"GENUI_SECRET_KEY has fewer than {SHORTEST_KEY} characters.", _MAKE_A_KEY)
    if settings.SECRET_KEY_FILE and not settings.DATABASES["default"]["ENGINE"].endswith("sqlite3"):
        problem = f"The database is shared, but the secret key is only in {settings.SECRET_KEY_FILE}."
        yield _warning(5, problem, "Set GENUI_SECRET_KEY to that file's text, for every process.")


def _other_keys() -> Iterator[checks.CheckMessage]:
    if unreadable := sum(not is_readable(each.ciphertext) for each in stored_credentials()):
        hint = "Set GENUI_FALLBACK_SECRET_KEY to the former key and run `genui-studio rotate_key`, or enter them again."
        yield _warning(6, f"GENUI_SECRET_KEY cannot read {unreadable} of the stored credentials.", hint)
    if not settings.SECRET_KEY_FALLBACKS and (process := processes.running().exclude(key=key_fingerprint()).first()):
        problem = f"The {process.role} process {process} has another secret key."
        yield _warning(8, problem, "Give every process the same GENUI_SECRET_KEY.")


def _warning(number: int, problem: str, hint: str) -> checks.CheckMessage:
    return checks.Warning(problem, hint=hint, id=f"studio.W{number:03}")
