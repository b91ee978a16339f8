"""Finds the tools and servers that a user has switched off, which each client writes in its own way."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from studio.upstream.client_config.syntax import member, text_of
from studio.upstream.target import InvalidTargetError
from studio.upstream.tool_filter import ToolFilter, matches

MAX_NAMES = 500

# Keys are compared in lower case, without `_` and `-`. Cline's "alwaysAllow" and the like only skip a question.
_INCLUDING = ("includetools", "includedtools", "enabledtools", "allowedtools", "tools")
_EXCLUDING = ("excludetools", "excludedtools", "disabledtools", "blockedtools")


def is_disabled(config: object, name: str, settings: Mapping[str, Any]) -> bool:
    allowed = member(config, "mcp", "allowed")  # Gemini CLI lists servers by name.
    if (isinstance(allowed, list) and name not in allowed) or name in _list(member(config, "mcp", "excluded")):
        return True
    return settings.get("disabled") is True or settings.get("enabled") is False


def tool_filter_of(config: object, name: str, settings: Mapping[str, Any]) -> ToolFilter:
    """Raises InvalidTargetError for a list that cannot be read, since ignoring it would switch its tools on."""
    filters = [*_in_entry(settings), _in_opencode(config, name), _in_zed(config, name), _in_claude_code(config, name)]
    exclude = [tool for each in filters for tool in each.exclude]
    include: tuple[str, ...] = ()
    for names in filter(None, (each.include for each in filters)):  # A tool must be on every list of those to use.
        common = [*filter(ToolFilter(include).allows, names), *filter(ToolFilter(names).allows, include)]
        if not (include := ToolFilter.of(common).include):
            return ToolFilter(exclude=("*",))
    return ToolFilter.of(include, exclude)


def _in_entry(settings: Mapping[str, Any]) -> Iterator[ToolFilter]:
    for key, value in settings.items():
        kind = re.sub("[_-]", "", key.lower())
        # Codex's "tools" is a table of each tool's settings, while Copilot's lists the tools to use.
        if value is None or kind not in (*_INCLUDING, *_EXCLUDING) or (kind == "tools" and isinstance(value, dict)):
            continue
        if not isinstance(value, list | str):
            raise InvalidTargetError(f'Its "{key}" must be a list of tool names.')
        names = value.split(",") if isinstance(value, str) else [text_of(each, key) for each in value]
        _require_few(names, key)
        yield ToolFilter.of(exclude=names) if kind in _EXCLUDING else _only(names)


def _in_opencode(config: object, server: str) -> ToolFilter:
    """opencode switches tools by patterns for `<server>_<tool>`, and the last pattern that matches wins."""
    rules = [(pattern, is_on is not False) for pattern, is_on in _items(member(config, "tools"))]
    rules += [(pattern, action != "deny") for pattern, action in _items(member(config, "permission"))]
    _require_few(rules, "tools")
    prefix = re.sub(r"[^\w-]", "_", server) + "_"
    include: list[str] | None = None
    exclude: list[str] = []
    for pattern, is_on in rules:
        for tools in _patterns_after(prefix, text_of(pattern, "tools")):
            if tools == "*":
                include, exclude = None if is_on else [], []
            elif not is_on:
                exclude.append(tools)
            else:
                exclude = [each for each in exclude if not matches(each, tools)]
                include = None if include is None else [*include, tools]
    return ToolFilter.of(exclude=["*"]) if include == [] else ToolFilter.of(include or (), exclude)


def _patterns_after(prefix: str, pattern: str) -> list[str]:
    """The patterns that a tool's name must match for the prefix and the name together to match `pattern`."""
    head, star, rest = pattern.partition("*")
    if len(head) >= len(prefix):
        return [pattern[len(prefix) :]] if matches(prefix, head[: len(prefix)]) else []
    if not (star and matches(prefix[: len(head)], head)):
        return []
    # The star takes in the rest of the prefix, or else all of it but its last underscore.
    return ["*" + rest.lstrip("*"), *([rest[1:]] if rest.startswith("_") else [])]


def _in_zed(config: object, server: str) -> ToolFilter:
    """Zed switches tools in each profile of its agent. The default profile counts."""
    profile = member(config, "agent", "profiles", str(member(config, "agent", "default_profile") or "write"))
    tools = _items(member(profile, "context_servers", server, "tools"))
    if member(profile, "enable_all_context_servers") is False:
        return _only([text_of(name, "tools") for name, is_on in tools if is_on])
    return ToolFilter.of(exclude=(text_of(name, "tools") for name, is_on in tools if not is_on))


def _in_claude_code(config: object, server: str) -> ToolFilter:
    """Claude Code denies `mcp__<server>__<tool>`, or all of a server's tools as `mcp__<server>`."""
    rules = (text_of(rule, "deny").split("__", 2) for rule in _list(member(config, "permissions", "deny")))
    return ToolFilter.of(exclude=("".join(rule[2:]) or "*" for rule in rules if rule[:2] == ["mcp", server]))


def _require_few(names: list[Any], key: str) -> None:
    if len(names) > MAX_NAMES:
        raise InvalidTargetError(f'Its "{key}" lists more than {MAX_NAMES} tools.')


def _only(names: list[str]) -> ToolFilter:
    """An empty list of the tools to use leaves none."""
    allowed = ToolFilter.of(names)
    return ToolFilter() if "*" in allowed.include else allowed if allowed.include else ToolFilter(exclude=("*",))


def _list(value: object) -> list[Any]:
    return value if isinstance(value, list) else []


def _items(value: object) -> list[tuple[str, Any]]:
    return list(value.items()) if isinstance(value, dict) else []
