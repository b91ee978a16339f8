"""Targets: the URL or command of an upstream, with its credentials."""

import re
import shlex
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from itertools import takewhile
from pathlib import PurePath
from typing import Any, Literal
from urllib.parse import parse_qsl, urlsplit

from studio.upstream.tool_filter import ToolFilter

MASK = "•••"
DEFAULT_TIMEOUT_SECONDS, MAX_TIMEOUT_SECONDS = 300, 3600
DEFAULT_CONCURRENCY, MAX_CONCURRENCY = 64, 256

_PLAIN_SEGMENT = re.compile(r"(api|mcp|sse|v\d+)?")
_LAUNCHER = re.compile(r"bunx?|deno|node|npm|npx|pipx|python[\d.]*|uvx?")
_LAUNCHER_WORDS = {"-P", "-m", "-u", "-y", "--yes", "run"}
_PACKAGE_OR_SCRIPT = re.compile(r"[\w@./][\w@./-]*")
_SECRET_FLAG = re.compile(r"-H|-*[\w-]*(?i:token|key|secret|password|auth|header|config|_pat)[\w-]*")
_SECRET_NAME = re.compile(r"token|key|secret|pass|pwd|auth|cred|cookie|_pat\b", re.IGNORECASE)
_PLAIN_WORD = re.compile(r"[A-Za-z][a-z_-]{,18}")
_URL_SECRETS = re.compile(r"://([^/\s]+)@|://[^?\s]*\?(\S+)")
_HEADER_NAME = re.compile(r"[\w!#$%&'*+.^`|~-]+", re.ASCII)
_VARIABLE_NAME = re.compile(r"[A-Za-z_]\w*", re.ASCII)
# Shorter values, such as the 1 of DEBUG=1, are no secrets, and masking them would garble a message.
_SHORTEST_SECRET = 6
_SHORTEST_KEY_IN_PATH = 12


class InvalidTargetError(ValueError):
    """User input is not valid for a target. The message never repeats a credential."""


@dataclass(frozen=True)
class OAuthSettings:
    holder: Literal["team", "user", "machine"]
    """Who signs in: one person for the team, each person, or nobody, with client credentials."""
    client_id: str = ""
    """If the client ID is empty, the studio registers itself."""
    client_secret: str = field(default="", repr=False)
    scopes: str = ""
    issuer: str = ""
    """The authorization server that issued `client_id`. The secret is sent only there, whatever the server says."""
    allow_issuer_mismatch: bool = False
    """Whether the authorization server's metadata may name another issuer than the server does, as Atlassian's has."""


@dataclass(frozen=True)
class HttpTarget:
    transport: Literal["http", "sse"]
    url: str = field(repr=False)
    headers: dict[str, str] = field(default_factory=dict, repr=False)
    allow_private: bool = False
    """Whether the address may be in a private range, as it may when an operator entered it."""
    oauth: OAuthSettings | None = None
    tools: ToolFilter = field(default_factory=ToolFilter)

    @property
    def address(self) -> str:
        """The URL as it may be shown. Many servers take their key in the path or the query."""
        parts = urlsplit(self.url)
        path = "/".join(segment if _PLAIN_SEGMENT.fullmatch(segment) else MASK for segment in parts.path.split("/"))
        return f"{parts.scheme}://{parts.netloc}{path}{f'?{MASK}' if parts.query else ''}"

    @property
    def secrets(self) -> list[str]:
        credentials = [value.rpartition(" ")[2] for value in self.headers.values()]
        credentials += [self.oauth.client_secret] if self.oauth else []
        parts = urlsplit(self.url)
        in_path = [segment for segment in parts.path.split("/") if len(segment) >= _SHORTEST_KEY_IN_PATH]
        in_query = [value for _, value in parse_qsl(parts.query)]
        return _long_enough([*self.headers.values(), *credentials, *in_path, parts.query, *in_query])

    @property
    def credentials(self) -> list[str]:
        return _without_plain_settings(self.secrets, [*self.headers.items(), *parse_qsl(urlsplit(self.url).query)])

    def redact(self, text: str) -> str:
        return _mask(text, self.secrets)


@dataclass(frozen=True)
class StdioTarget:
    command: str
    arguments: list[str] = field(default_factory=list, repr=False)
    environment: dict[str, str] = field(default_factory=dict, repr=False)
    directory: str = ""
    """The working directory. Empty means the home folder, since ours may hold a `.env` that the child would load."""
    transport: Literal["stdio"] = "stdio"
    tools: ToolFilter = field(default_factory=ToolFilter)

    @property
    def address(self) -> str:
        """The program and what it launches. Any other argument may be a credential."""
        shown = []
        if _LAUNCHER.fullmatch(PurePath(self.command).name):
            shown = list(takewhile(_LAUNCHER_WORDS.__contains__, self.arguments))
            shown += [word for word in self.arguments[len(shown) :][:1] if _PACKAGE_OR_SCRIPT.fullmatch(word)]
        return shlex.join([self.command, *shown]) + (f" {MASK}" if len(shown) < len(self.arguments) else "")

    @property
    def secrets(self) -> list[str]:
        found = list(self.environment.values())
        for before, argument in zip(["", *self.arguments], self.arguments, strict=False):
            name, _, value = argument.partition("=")
            if before.startswith("-") and _SECRET_FLAG.fullmatch(before):
                found.append(argument)
            elif value and _SECRET_FLAG.fullmatch(name):
                found.append(value)
            found += [login or query for login, query in _URL_SECRETS.findall(argument)]
        return _long_enough(found)

    @property
    def credentials(self) -> list[str]:
        return _without_plain_settings(self.secrets, self.environment.items())

    def redact(self, text: str) -> str:
        return _mask(text, self.secrets)


Target = HttpTarget | StdioTarget


def target_from(fields: dict[str, Any]) -> Target:
    """The target that `dataclasses.asdict` turned into these fields."""
    fields = fields | {"tools": ToolFilter.of(**fields.get("tools", {}))}
    if fields["transport"] == "stdio":
        return StdioTarget(**fields)
    fields["oauth"] = OAuthSettings(**fields["oauth"]) if fields.get("oauth") else None
    return HttpTarget(**fields)


def check_sign_in(target: HttpTarget) -> None:
    if (oauth := target.oauth) is None:
        return
    if "authorization" in map(str.lower, target.headers):
        raise InvalidTargetError("Give either a token or OAuth, not both.")
    if oauth.holder == "machine" and not (oauth.client_id and oauth.client_secret):
        raise InvalidTargetError("Client credentials are a client ID and its secret. Give both.")
    if not re.fullmatch(r"[ !#-\[\]-~]*", oauth.scopes):
        raise InvalidTargetError("Scopes are words of ASCII without quotes, with spaces between them.")


def parse_url(text: str) -> str:
    url = text.strip()
    try:
        parts = urlsplit(url)
        is_valid = parts.scheme in ("http", "https") and bool(parts.hostname) and parts.port != 0
    except ValueError:
        is_valid = False
    if not is_valid or not url.isprintable() or " " in url:
        raise InvalidTargetError("The URL must start with https:// or http://, like https://example.com/mcp.")
    if "@" in parts.netloc:
        raise InvalidTargetError("Take the user name and password out of the URL, and give a token or header instead.")
    return url


def parse_token(text: str) -> dict[str, str]:
    """A bearer token as a header. People often paste the scheme along with it."""
    token = re.sub(r"^bearer\s+", "", text.strip(), flags=re.IGNORECASE)
    if not re.fullmatch(r"[!-~]*", token):
        raise InvalidTargetError("A token has no spaces, line breaks or non-ASCII characters. Was it pasted whole?")
    return {"Authorization": f"Bearer {token}"} if token else {}


def parse_headers(text: str) -> dict[str, str]:
    headers = {}
    for number, line in _lines(text):
        name, colon, value = (part.strip() for part in line.partition(":"))
        if not (colon and _HEADER_NAME.fullmatch(name) and value.isascii() and value.isprintable()):
            raise InvalidTargetError(f"Line {number} is not a header. Write it as Name: value, in ASCII.")
        headers[name] = value
    return headers


def parse_environment(text: str) -> dict[str, str]:
    environment = {}
    for number, line in _lines(text):
        name, equals, value = (part.strip() for part in line.removeprefix("export ").partition("="))
        if not (equals and _VARIABLE_NAME.fullmatch(name)):
            raise InvalidTargetError(f"Line {number} is not a variable. Write it as NAME=value.")
        is_quoted = len(value) > 1 and value[0] == value[-1] and value[0] in "'\""
        environment[name] = value[1:-1] if is_quoted else value
    return environment


def parse_command(text: str) -> StdioTarget:
    """Splits a command line as a shell would, leading NAME=value words included. No shell ever runs it."""
    try:
        words = shlex.split(text)
    except ValueError as error:
        raise InvalidTargetError(f"The command cannot be read: {str(error).lower()}.") from None
    environment = {}
    while words and "=" in words[0] and _VARIABLE_NAME.fullmatch(words[0].partition("=")[0]):
        name, _, value = words.pop(0).partition("=")
        environment[name] = value
    if not words or not words[0]:
        raise InvalidTargetError("Name the program that starts the server.")
    return StdioTarget(words[0], words[1:], environment)


def _lines(text: str) -> list[tuple[int, str]]:
    lines = enumerate((line.strip() for line in text.splitlines()), start=1)
    return [(number, line) for number, line in lines if line and not line.startswith("#")]


def _long_enough(values: Iterable[str]) -> list[str]:
    return [value for value in values if len(value) >= _SHORTEST_SECRET]


def _without_plain_settings(secrets: Iterable[str], settings: Collection[tuple[str, str]]) -> list[str]:
    """Drops plain settings from the secrets. Masking DATABASE=orders would remove "orders" from every prompt."""
    plain = {value for _, value in settings if _PLAIN_WORD.fullmatch(value)}
    plain -= {value for name, value in settings if _SECRET_NAME.search(name)}
    return [secret for secret in secrets if secret not in plain]


def _mask(text: str, secrets: Iterable[str]) -> str:
    for secret in sorted(secrets, key=len, reverse=True):
        text = text.replace(secret, MASK)
    return text
