"""What the preview of an import shows of an entry: everything but its secrets, since the user must judge what runs."""

import re
import shlex

from studio.upstream.client_config.entries import Entry
from studio.upstream.client_config.placeholders import fill, placeholders_in
from studio.upstream.target import MASK, HttpTarget, StdioTarget

_SECRET_NAME = re.compile(
    r"token|secret|passw|cookie|credential|apikey|auth(?!or(?!iz))|(?<![a-z])(?:key|pat|pass|pwd|sig|bearer)(?![a-z])"
    r"|(?-i:[a-z]Key)",
    re.IGNORECASE,
)
_HARMLESS_VALUE = re.compile(r"(?:(?:Bearer|Basic|Token) ?)?|true|false|~?(?:/[a-z._-]+)+|-[-a-z]+", re.IGNORECASE)
_NAMED_VALUE = re.compile(
    r"""(?<![\w-])([\w-]+)(["']?(?:=|: ?(?!//))["']?)((?:(?:Bearer|Basic|Token) )?[^\s&;,"'=:?]+)"""
)
_PASSWORD_IN_URL = re.compile(r"(://[^/\s:@]*:)([^/\s]+)(?=@)")
# A key is a UUID, or else a long run of letters with digits among them.
_KEY = re.compile(r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}|[A-Za-z0-9]{16,}")


def shown_address(entry: Entry) -> str:
    """The URL, or the whole command with its folder."""
    match entry.template:
        case HttpTarget(url=url):
            return _hidden("", url)
        case StdioTarget() as program:
            words = [_hidden(name, text) for name, text in entry.settings[: 1 + len(program.arguments)]]
            command = " ".join(shlex.quote(word) if " " in word or not word else word for word in words)
            return f"{command} (in {program.directory})" if program.directory else command
    return ""


def shown_settings(entry: Entry) -> list[str]:
    """The headers, or the environment variables."""
    match entry.template:
        case HttpTarget(headers=headers):
            return [f"{name}: {_hidden(name, value)}" for name, value in headers.items()]
        case StdioTarget(environment=environment):
            return [f"{name}={_hidden(name, value)}" for name, value in environment.items()]
    return []


def secret_placeholders(entry: Entry) -> set[str]:
    """The names of the placeholders that stand for a secret, to judge by their names or by where they stand."""
    stand_ins = {each.name: f"x{number}x" for number, each in enumerate(entry.placeholders)}
    shown = " ".join(_hidden(name, fill(text, stand_ins)) for name, text in entry.settings)
    visible = set(re.findall(r"x\d+x", shown))
    return {name for name, stand_in in stand_ins.items() if stand_in not in visible or _SECRET_NAME.search(name)}


def _hidden(name: str, text: str) -> str:
    if _holds_secret(name, text):
        return MASK
    text = _PASSWORD_IN_URL.sub(lambda at: at[1] + MASK if _holds_secret("password", at[2]) else at[0], text)
    text = _NAMED_VALUE.sub(lambda at: at[1] + at[2] + MASK if _holds_secret(at[1], at[3]) else at[0], text)
    return _KEY.sub(lambda at: at[0] if at[0].isalpha() else MASK, text)


def _holds_secret(name: str, value: str) -> bool:
    """Whether a value with this name is a secret, rather than a placeholder, a switch or the path of a key's file."""
    if not _SECRET_NAME.search(name):
        return False
    rest = fill(value, {each.name: "\0" for each in placeholders_in([value]) if each.default is None}).replace("\0", "")
    return not _HARMLESS_VALUE.fullmatch(rest)
