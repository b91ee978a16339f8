"""Placeholders in a client's configuration, such as ${API_KEY}, {{TOKEN}} or YOUR_GITHUB_PAT.

The user supplies each value. The studio's environment is never read, or a pasted ${GENUI_SECRET_KEY} would leak.
"""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

_PLACEHOLDER = re.compile(
    r"""
      \$?\{\{[ ]*(?P<template>[A-Za-z][\w.:-]{,99})[ ]*\}\}
    | \$\{(?:env:|input:)?(?P<variable>[^{}:]{1,100})(?::-(?P<default>[^{}]*))?\}
    | \{(?:env:|(?=file:))(?P<opencode>[^{}"]{1,200})\}
    | (?<![^\s=])\$(?P<bare>[A-Z][A-Z0-9_]{2,99})$
    | %(?P<windows>[A-Z][A-Z0-9_]{3,99})%
    | <(?P<bracketed>[A-Za-z][\w -]{,99})>
    | [\[{](?P<enclosed>[A-Z]{2,30}(?:[_-][A-Z0-9]{1,30}){1,8}|(?i:your)[ _-][\w -]{1,80})[\]}]
    | (?<![\w.-])(?P<prompt>
          (?i:(?:[a-z]{2,10}[_-]){1,2}your[_-][\w-]{,80}?(?:key|token|secret|password|pat|here))
        | (?i:(?:your|replace[_-]with)[_-][\w-]{1,80}|replace[_-]?me)
        | [A-Z][A-Z0-9_]{1,80}_HERE
      )(?![\w.=-])
    """,
    re.VERBOSE | re.ASCII,
)


@dataclass(frozen=True)
class Placeholder:
    name: str
    default: str | None = None


def placeholders_in(texts: Iterable[str]) -> list[Placeholder]:
    found = (_placeholder(match) for text in texts for match in _PLACEHOLDER.finditer(text))
    return list({placeholder.name: placeholder for placeholder in found}.values())


def fill(text: str, values: Mapping[str, str]) -> str:
    """Replaces the placeholders in a text. A placeholder with neither a value nor a default is left as it is."""

    def value(match: re.Match[str]) -> str:
        placeholder = _placeholder(match)
        return values.get(placeholder.name) or (match[0] if placeholder.default is None else placeholder.default)

    return _PLACEHOLDER.sub(value, text)


def _placeholder(match: re.Match[str]) -> Placeholder:
    name = next(text for group, text in match.groupdict().items() if text and group != "default")
    return Placeholder(name, match["default"])
