"""Finds the servers in a configuration, wherever its client keeps them."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path, PurePath
from typing import Any

from studio.upstream.client_config import switches
from studio.upstream.client_config.placeholders import Placeholder, fill, placeholders_in
from studio.upstream.client_config.syntax import InvalidConfigError, member, parse
from studio.upstream.client_config.targets import URL_KEYS, behind_bridge, target_of
from studio.upstream.target import HttpTarget, InvalidTargetError, StdioTarget, Target, parse_headers, parse_url
from studio.upstream.tool_filter import ToolFilter

MAX_SERVERS = 100

_GROUP_KEYS = ("mcpServers", "servers", "mcp.servers", "amp.mcpServers", "mcp_servers", "context_servers")
_NOT_CARRIED_OVER = ("envFile", "headersHelper", "oauth", "auth")
_HOME = re.compile(r"^((?:-[\w-]+=)?)~(?=/|$)")
# The arguments of these programs name files on another machine.
_REMOTE_SHELLS = ("ssh", "wsl", "wsl.exe")


@dataclass(frozen=True)
class Entry:
    name: str
    template: Target | None
    """The target with its placeholders unfilled, or None if the entry cannot be read."""
    notes: list[str] = field(default_factory=list)
    is_disabled: bool = False

    @property
    def settings(self) -> list[tuple[str, str]]:
        """Each text of the template, after the name of its header or variable, or the flag before it."""
        match self.template:
            case HttpTarget(url=url, headers=headers):
                return [("", url), *headers.items()]
            case StdioTarget() as program:
                flags = ["", *(word if word.startswith("-") and "=" not in word else "" for word in program.arguments)]
                arguments = zip(flags, program.arguments, strict=False)
                return [("", program.command), *arguments, *program.environment.items(), ("", program.directory)]
        return []

    @property
    def placeholders(self) -> list[Placeholder]:
        return placeholders_in(text for _, text in self.settings)

    def target(self, values: Mapping[str, str]) -> Target:
        """The target with its placeholders filled from `values`, and `~/` expanded. Raises InvalidTargetError."""
        match self.template:
            case HttpTarget(url=url, headers=headers) as remote:
                lines = (f"{name}: {' '.join(fill(value, values).splitlines())}" for name, value in headers.items())
                return replace(remote, url=parse_url(fill(url, values)), headers=parse_headers("\n".join(lines)))
            case StdioTarget() as program:
                filled = replace(
                    program,
                    command=fill(program.command, values),
                    arguments=[fill(argument, values) for argument in program.arguments],
                    environment={name: fill(value, values) for name, value in program.environment.items()},
                    directory=fill(program.directory, values),
                )
                return _with_home(filled)
        raise InvalidTargetError(" ".join(self.notes))


def read_config(text: str) -> list[Entry]:
    config = parse(text)
    entries: list[Entry] = []
    for name, settings in _servers_in(config):
        # Claude Code repeats a server for each project.
        if (entry := _entry(config, name, settings)) not in entries:
            entries.append(entry)
        if len(entries) > MAX_SERVERS:
            raise InvalidConfigError(f"This lists more than {MAX_SERVERS} servers. Import them in parts.")
    if not entries:
        keys = '"mcpServers", "servers", "mcp", "context_servers" or [mcp_servers]'
        raise InvalidConfigError(f"This lists no server. Depending on the client, they belong under {keys}.")
    return entries


def _servers_in(config: object) -> Iterator[tuple[str, Any]]:
    if not isinstance(config, dict):
        return
    projects, mcp = config.get("projects"), config.get("mcp")
    holders = [config, mcp, *(projects.values() if isinstance(projects, dict) else ())]
    groups = [group for holder in holders for key in _GROUP_KEYS if isinstance(group := member(holder, key), dict)]
    for group in groups:
        yield from group.items()
    # opencode keeps its servers directly under "mcp", and a piece copied out of a file has them at the top.
    for holder in (mcp, None if groups else config):
        if isinstance(holder, dict):
            yield from ((name, each) for name, each in holder.items() if _is_server(each))


def _is_server(settings: object) -> bool:
    return isinstance(settings, dict) and any(key in settings for key in ("command", *URL_KEYS))


def _entry(config: object, key: str, settings: Any) -> Entry:
    name = "".join(filter(str.isprintable, key)).strip()[:80] or "Server"
    if not _is_server(settings):
        return Entry(name, None, ['It has neither a "command" nor a "url".'])
    notes = [f'Its "{each}" is not carried over.' for each in _NOT_CARRIED_OVER if settings.get(each)]
    try:
        template, tools = target_of(settings), switches.tool_filter_of(config, key, settings)
        if isinstance(template, StdioTarget) and (bridged := behind_bridge(template)):
            template, notes = bridged, [*notes, "The studio connects to it directly, without mcp-remote."]
    except InvalidTargetError as error:
        return Entry(name, None, [str(error)])
    tools = ToolFilter.of(tools.include, [*tools.exclude, *template.tools.exclude])
    is_disabled = switches.is_disabled(config, key, settings) or "*" in tools.exclude
    return Entry(name, replace(template, tools=tools), notes, is_disabled)


def _with_home(program: StdioTarget) -> StdioTarget:
    def expand(text: str) -> str:
        return _HOME.sub(lambda match: f"{match[1]}{Path.home()}", text)

    is_remote = PurePath(program.command).name in _REMOTE_SHELLS
    return replace(
        program,
        command=expand(program.command),
        arguments=program.arguments if is_remote else list(map(expand, program.arguments)),
        environment={name: expand(value) for name, value in program.environment.items()},
        directory=expand(program.directory),
    )
