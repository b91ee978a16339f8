"""Parses a configuration's text, which is JSON as people write it, or TOML."""

import json
import re
import tomllib

import json5

from studio.upstream.target import InvalidTargetError

# The lenient parsers are a hundred times slower. Claude Code's large ~/.claude.json is plain JSON.
MAX_LENIENT_LENGTH = 200_000
MAX_VALUES = 2_000_000

_FENCE = re.compile(r"^```\w*[^\S\n]*\n(.*?)^```", re.DOTALL | re.MULTILINE)
_CODEX_TABLE = re.compile(r"""^[ \t]*(?:\[[ \t]*["']?mcp_servers\b|mcp_servers[ \t]*[.=])""", re.MULTILINE)


class InvalidConfigError(ValueError):
    """A configuration cannot be read. The message never quotes its text, which holds credentials."""


def decode(content: bytes) -> str:
    try:
        return content.decode(json.detect_encoding(content))
    except UnicodeDecodeError:
        raise InvalidConfigError("The file is not text in UTF-8 or UTF-16. Save it as UTF-8.") from None


def parse(text: str) -> object:
    if sum(map(text.count, ",[{")) > MAX_VALUES:  # Parsed, the values could take 25 times the text's size.
        raise InvalidConfigError(f"This holds more than {MAX_VALUES:,} values. Paste just its servers.")
    text = text.lstrip("\N{ZERO WIDTH NO-BREAK SPACE}").replace("\r\n", "\n").replace("\r", "\n")
    if not text.strip():
        raise InvalidConfigError("The configuration is empty.")
    text = fenced[1] if (fenced := _FENCE.search(text)) else text
    try:
        return _parse_toml(text) if _CODEX_TABLE.search(text) else _parse_json(text)
    except RecursionError:
        raise InvalidConfigError("This is nested too deeply to be a configuration.") from None


def text_of(value: object, key: str) -> str:
    """A setting's value as text. Raises InvalidTargetError, which names the setting's key."""
    if isinstance(value, int | float):
        return json.dumps(value)
    if not isinstance(value, str) or re.search("[\0\ud800-\udfff]", value):
        raise InvalidTargetError(f'Its "{key}" holds something that is not text.')
    return value


def member(holder: object, *path: str) -> object:
    """The value at a path of keys, or None."""
    for key in path:
        holder = holder.get(key) if isinstance(holder, dict) else None
    return holder


def _parse_toml(text: str) -> object:
    if len(text) > MAX_LENIENT_LENGTH:
        raise InvalidConfigError(f"This TOML is longer than {MAX_LENIENT_LENGTH:,} characters. Paste just its servers.")
    try:
        return tomllib.loads(text)
    except ValueError as error:
        place = re.search(r"\(at line (\d+), column (\d+)\)$", str(error))
        where = f"Line {place[1]}, column {place[2]}" if place else "The end of the text"
        advice = "Look there for a missing quote or bracket, a single backslash, a no-break space or a repeated name."
        raise InvalidConfigError(f"{where} is not TOML. {advice}") from None


def _parse_json(text: str) -> object:
    text = f"{{{text}\n}}" if text.lstrip().startswith('"') else text  # A piece copied out of a file.
    try:
        try:
            return json.loads(text)
        except json.JSONDecodeError as error:
            if len(text) > MAX_LENIENT_LENGTH:
                raise InvalidConfigError(_not_json(error.lineno, error.colno)) from None
            return json5.loads(text)
    except InvalidConfigError:
        raise
    except ValueError as error:
        place = re.fullmatch(r"<string>:(\d+) .* at column (\d+)", str(error), re.DOTALL)
        raise InvalidConfigError(_not_json(*place.groups()) if place else "This is not JSON.") from None


def _not_json(line: object, column: object) -> str:
    return f"Line {line}, column {column} is not JSON. Look there for a missing comma, bracket or straight quote."
