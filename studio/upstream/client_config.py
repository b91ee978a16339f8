"""Reads the servers out of the MCP configuration of Claude Desktop, Claude Code, Cursor or VS Code."""

import json
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import Any, Literal
from urllib.parse import urlsplit

import json5

from studio.upstream.placeholders import Placeholder, fill, placeholders_in
from studio.upstream.target import (
    HttpTarget,
    InvalidTargetError,
    StdioTarget,
    Target,
    parse_command,
    parse_headers,
    parse_url,
)

MAX_SERVERS = 100
# The lenient parser is a hundred times slower. Claude Code's large ~/.claude.json is plain JSON.
MAX_LENIENT_LENGTH = 200_000
MAX_VALUES = 2_000_000

_FENCE = re.compile(r"^```\w*[^\S\n]*\n(.*?)^```", re.DOTALL | re.MULTILINE)
_URL_KEYS = ("url", "serverUrl", "httpUrl")
_NOT_CARRIED_OVER = ("envFile", "headersHelper", "oauth", "auth")


class InvalidConfigError(ValueError):
    """A configuration cannot be read. The message never quotes its text, which holds credentials."""


@dataclass(frozen=True)
class Entry:
    name: str
    template: Target | None
    """The target with its placeholders unfilled, or None if the entry cannot be read."""
    notes: list[str] = field(default_factory=list)
    is_disabled: bool = False

    @property
    def placeholders(self) -> list[Placeholder]:
        match self.template:
            case HttpTarget(url=url, headers=headers):
                return placeholders_in([url, *headers.values()])
            case StdioTarget() as program:
                texts = [program.command, *program.arguments, *program.environment.values(), program.directory]
                return placeholders_in(texts)
        return []

    def target(self, values: Mapping[str, str]) -> Target:
        """The target with its placeholders filled from `values`, by name. Raises InvalidTargetError."""
        match self.template:
            case HttpTarget(transport=transport, url=url, headers=headers):
                lines = (f"{name}: {' '.join(fill(value, values).splitlines())}" for name, value in headers.items())
                return HttpTarget(transport, parse_url(fill(url, values)), parse_headers("\n".join(lines)))
            case StdioTarget() as program:
                return StdioTarget(
                    fill(program.command, values),
                    [fill(argument, values) for argument in program.arguments],
                    {name: fill(value, values) for name, value in program.environment.items()},
                    fill(program.directory, values),
                )
        raise InvalidTargetError(" ".join(self.notes))


def decode(content: bytes) -> str:
    try:
        return content.decode(json.detect_encoding(content))
    except UnicodeDecodeError:
        raise InvalidConfigError("The file is not text in UTF-8 or UTF-16. Save it as UTF-8.") from None


def read_config(text: str) -> list[Entry]:
    entries: list[Entry] = []
    for name, settings in _servers_in(_parse(text)):
        # Claude Code repeats a server for each project.
        if (entry := _entry(name, settings)) not in entries:
            entries.append(entry)
        if len(entries) > MAX_SERVERS:
            raise InvalidConfigError(f"This lists more than {MAX_SERVERS} servers. Import them in parts.")
    if not entries:
        raise InvalidConfigError('This lists no server. They belong under "mcpServers", or in VS Code "servers".')
    return entries


def _parse(text: str) -> object:
    if sum(map(text.count, ",[{")) > MAX_VALUES:  # Parsed, the values could take 25 times the text's size.
        raise InvalidConfigError(f"This holds more than {MAX_VALUES:,} values. Paste just its servers.")
    text = text.lstrip("\N{ZERO WIDTH NO-BREAK SPACE}")
    text = fenced[1] if (fenced := _FENCE.search(text)) else text
    text = f"{{{text}\n}}" if text.lstrip().startswith('"') else text  # A piece copied out of a file.
    try:
        try:
            return json.loads(text)
        except json.JSONDecodeError as error:
            if len(text) > MAX_LENIENT_LENGTH:
                raise InvalidConfigError(_not_json(error.lineno, error.colno)) from None
            return json5.loads(text)
    except RecursionError:
        raise InvalidConfigError("This is nested too deeply to be a configuration.") from None
    except InvalidConfigError:
        raise
    except ValueError as error:
        place = re.fullmatch(r"<string>:(\d+) .* at column (\d+)", str(error), re.DOTALL)
        raise InvalidConfigError(_not_json(*place.groups()) if place else "This is not JSON.") from None


def _not_json(line: object, column: object) -> str:
    return f"Line {line}, column {column} is not JSON. Look there for a missing comma, bracket or straight quote."


def _servers_in(config: object) -> Iterator[tuple[str, Any]]:
    if not isinstance(config, dict):
        return
    projects = config.get("projects")
    holders = [config, config.get("mcp"), *(projects.values() if isinstance(projects, dict) else ())]
    keys = ("mcpServers", "servers", "mcp.servers")
    groups = [holder[key] for holder in holders if isinstance(holder, dict) for key in keys if key in holder]
    for group in groups:
        yield from group.items() if isinstance(group, dict) else ()
    if not groups:
        yield from ((name, each) for name, each in config.items() if _is_server(each))


def _is_server(settings: object) -> bool:
    return isinstance(settings, dict) and any(key in settings for key in ("command", *_URL_KEYS))


def _entry(name: str, settings: Any) -> Entry:
    name = "".join(filter(str.isprintable, name)).strip()[:80] or "Server"
    if not _is_server(settings):
        return Entry(name, None, ['It has neither a "command" nor a "url".'])
    notes = [f'Its "{key}" is not carried over.' for key in _NOT_CARRIED_OVER if settings.get(key)]
    try:
        template = _program(settings) if settings.get("command") else _remote(settings)
    except InvalidTargetError as error:
        return Entry(name, None, [str(error)])
    if isinstance(template, StdioTarget) and (bridged := _behind_bridge(template)):
        template, notes = bridged, [*notes, "The studio connects to it directly, without mcp-remote."]
    return Entry(name, template, notes, settings.get("disabled") is True or settings.get("enabled") is False)


def _remote(settings: Mapping[str, Any]) -> HttpTarget:
    url = next((_text(settings[key], key).strip() for key in _URL_KEYS if settings.get(key)), "")
    kind = str(settings.get("type") or settings.get("transport") or "").lower()
    if kind and kind != "sse" and "http" not in kind:
        raise InvalidTargetError('With a "url", its "type" must be "http" or "sse".')
    url = url if placeholders_in([url]) else parse_url(url)
    return HttpTarget(_transport(kind, url), url, _texts(settings, "headers"))


def _transport(kind: str, url: str) -> Literal["http", "sse"]:
    try:
        is_sse = kind.startswith("sse") if kind else urlsplit(url).path.rstrip("/").endswith("/sse")
    except ValueError:
        raise InvalidTargetError("Its URL cannot be read.") from None
    return "sse" if is_sse else "http"


def _program(settings: Mapping[str, Any]) -> StdioTarget:
    if not isinstance(arguments := settings.get("args") or [], list):
        raise InvalidTargetError('Its "args" must be a list.')
    command = _text(settings["command"], "command").strip()
    # Cursor takes a whole command line here. A path may have spaces of its own.
    program = parse_command(command) if re.match(r"[\w.-]+\s|$", command) else StdioTarget(command)
    words = [program.command, *program.arguments, *(_text(argument, "args") for argument in arguments)]
    if len(words) > 2 and [word.lower() for word in words[:2]] == ["cmd", "/c"]:  # How Windows must start npx.
        del words[:2]
    return StdioTarget(words[0], words[1:], _texts(settings, "env"), _text(settings.get("cwd") or "", "cwd"))


def _behind_bridge(program: StdioTarget) -> HttpTarget | None:
    """The URL behind an mcp-remote command, which people use because Claude Desktop's file takes only programs."""
    words = [program.command, *program.arguments]
    url = next((word for word in words if word.startswith(("https://", "http://"))), None)
    if not (url and any(re.fullmatch(r"mcp-remote(@\S+)?", word) for word in words)):
        return None
    options = list(pairwise(words))
    lines = (value.partition(":") for flag, value in options if flag == "--header")
    target = HttpTarget(_transport(dict(options).get("--transport", ""), url), url)
    return replace(target, headers={name: fill(value.strip(), program.environment) for name, _, value in lines})


def _texts(settings: Mapping[str, Any], key: str) -> dict[str, str]:
    if not isinstance(members := settings.get(key) or {}, dict):
        raise InvalidTargetError(f'Its "{key}" must be an object of names and values.')
    return {_text(name, key): _text(value, key) for name, value in members.items() if value is not None}


def _text(value: object, key: str) -> str:
    if isinstance(value, int | float):
        return json.dumps(value)
    if not isinstance(value, str) or re.search("[\0\ud800-\udfff]", value):
        raise InvalidTargetError(f'Its "{key}" holds something that is not text.')
    return value
