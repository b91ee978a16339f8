"""Turns one server's settings into its target, with any placeholders still in it."""

import re
from collections.abc import Mapping
from itertools import pairwise
from pathlib import PureWindowsPath
from typing import Any, Literal
from urllib.parse import urlsplit

from studio.upstream.client_config.placeholders import fill, placeholders_in
from studio.upstream.client_config.syntax import member, text_of
from studio.upstream.target import HttpTarget, InvalidTargetError, StdioTarget, Target, parse_command, parse_url
from studio.upstream.tool_filter import ToolFilter

URL_KEYS = ("url", "serverUrl", "httpUrl")

_LAUNCHER = re.compile(r"(npx|bunx?|pnpx|pnpm|npm|yarn|node|deno)(\.cmd|\.exe)?", re.IGNORECASE)
_BRIDGE = re.compile(r"(?:.*[/\\:])?mcp-remote(?:@[^/]+|\.cmd)?")
_BRIDGE_SWITCHES = ("--allow-http", "--debug", "--silent", "--enable-proxy", "--", "-y", "--yes")


def target_of(settings: Mapping[str, Any]) -> Target:
    """Raises InvalidTargetError."""
    return _program(settings) if settings.get("command") else _remote(settings)


def behind_bridge(program: StdioTarget) -> HttpTarget | None:
    """The server behind an mcp-remote command, which people use because Claude Desktop's file takes only programs."""
    words = [program.command, *program.arguments]
    # `npx -p mcp-remote mcp-remote URL` names it twice, and what comes before the last is for the launcher.
    start = max((index for index, word in enumerate(words) if _is_bridge(word)), default=None)
    if start is None or (start and not _LAUNCHER.fullmatch(PureWindowsPath(program.command).name)):
        return None
    arguments = [part for word in words[start + 1 :] for part in (word.split("=", 1) if word[:2] == "--" else [word])]
    options = list(pairwise(["", *arguments]))
    values = (
        word for flag, word in options if not word.startswith("-") and (flag[:1] != "-" or flag in _BRIDGE_SWITCHES)
    )
    url = fill(next(values, ""), program.environment)
    if not (url.startswith(("https://", "http://")) or placeholders_in([url])):
        return None
    lines = (value.partition(":") for flag, value in options if flag == "--header")
    return HttpTarget(
        _transport(dict(options).get("--transport", ""), url),
        url,
        {name.strip(): fill(value.strip(), program.environment) for name, _, value in lines},
        tools=ToolFilter.of(exclude=(value for flag, value in options if flag == "--ignore-tool")),
    )


def _is_bridge(word: str) -> bool:
    return "://" not in word and bool(_BRIDGE.fullmatch(word))


def _remote(settings: Mapping[str, Any]) -> HttpTarget:
    url = next((text_of(settings[key], key).strip() for key in URL_KEYS if settings.get(key)), "")
    if not url:
        raise InvalidTargetError('Its "command" or "url" is empty.')
    kind = str(settings.get("type") or settings.get("transport") or "").lower().removeprefix("remote")
    if kind and kind != "sse" and "http" not in kind:
        raise InvalidTargetError('With a "url", its "type" must be "http", "sse" or "remote".')
    url = url if placeholders_in([url]) else parse_url(url)
    headers = _texts(settings, "headers") | _texts(settings, "http_headers")
    # Codex names the environment variables that hold its credentials.
    headers |= {name: f"${{{variable}}}" for name, variable in _texts(settings, "env_http_headers").items()}
    if variable := settings.get("bearer_token_env_var"):
        headers["Authorization"] = f"Bearer ${{{text_of(variable, 'bearer_token_env_var')}}}"
    elif token := settings.get("bearer_token"):
        headers["Authorization"] = f"Bearer {text_of(token, 'bearer_token')}"
    return HttpTarget(_transport(kind, url), url, headers)


def _transport(kind: str, url: str) -> Literal["http", "sse"]:
    try:
        is_sse = kind.startswith("sse") if kind else urlsplit(url).path.rstrip("/").endswith("/sse")
    except ValueError:
        raise InvalidTargetError("Its URL cannot be read.") from None
    return "sse" if is_sse else "http"


def _program(settings: Mapping[str, Any]) -> StdioTarget:
    if isinstance(command := settings["command"], dict):  # Zed's older layout.
        return _program({**settings, **command, "command": text_of(command.get("path"), "path")})
    if isinstance(command, list):  # opencode gives the program and its arguments together.
        program = StdioTarget(text_of(command[0], "command"), [text_of(word, "command") for word in command[1:]])
    else:  # Cursor takes a whole command line here. A path may have spaces of its own.
        command = text_of(command, "command").strip()
        program = parse_command(command) if re.match(r"[\w.-]+\s|$", command) else StdioTarget(command)
    words = [program.command, *program.arguments, *(text_of(each, "args") for each in _list(settings, "args"))]
    if len(words) > 2 and [word.lower() for word in words[:2]] == ["cmd", "/c"]:  # How Windows must start npx.
        del words[:2]
    # Codex passes on the variables of its own environment that "env_vars" names.
    passed_on = (text_of(member(each, "name") or each, "env_vars") for each in _list(settings, "env_vars"))
    environment = (
        {name: f"${{{name}}}" for name in passed_on} | _texts(settings, "env") | _texts(settings, "environment")
    )
    return StdioTarget(words[0], words[1:], environment, text_of(settings.get("cwd") or "", "cwd"))


def _list(settings: Mapping[str, Any], key: str) -> list[Any]:
    if not isinstance(items := settings.get(key) or [], list):
        raise InvalidTargetError(f'Its "{key}" must be a list.')
    return items


def _texts(settings: Mapping[str, Any], key: str) -> dict[str, str]:
    if not isinstance(members := settings.get(key) or {}, dict):
        raise InvalidTargetError(f'Its "{key}" must be an object of names and values.')
    return {text_of(name, key): text_of(value, key) for name, value in members.items() if value is not None}
