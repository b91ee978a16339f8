"""Takes secrets, and optionally e-mail addresses, out of JSON. Its shape stays, so views can be designed on it."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import groupby
from typing import Any
from urllib.parse import quote, quote_plus

from genui.reading import read_result

MASK = "[redacted]"
EMAIL_MASK = "someone@example.com"
SHORTEST_SECRET = 6
"""Shorter secrets are not masked, since they would also match ordinary text."""

_SENSITIVE_NAME = (
    r"(?:password|passwd|passphrase|secret|authorization|cookie|credentials?"
    r"|(?:api|access|private|secret|signing)[ _-]?key|(?:access|refresh|auth|api|session|bearer|bot)[ _-]?token)"
)
# A short "token" is as likely to be a word or a currency.
_SHORTEST_TOKEN = 16
_SECRET_KEY = re.compile(rf"{_SENSITIVE_NAME}\Z", re.IGNORECASE)
_SECRET_PART_KEY = re.compile(r"pass|pwd|pin|key|token|value", re.IGNORECASE)
_SHORTEST_PIECE = 10
_TOKEN_KEY = re.compile(r"token\Z", re.IGNORECASE)

# In each pattern, the group "before" is kept and the rest is masked. Every repeat is bounded or
# anchored, so no pattern takes quadratic time.
_SECRET_TEXTS = [
    re.compile(pattern)
    for pattern in (
        # An atomic group, since Python before 3.11.5 mismatches a lookahead under a possessive quantifier.
        r"(?P<before>)-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----"
        r"(?>(?:[\w+/=\s:,]|\\[nr]|-(?!-))*)(?:-----END [A-Z ]+-----)?",
        r"(?P<before>)(?<![\w-])eyJ[\w-]{8,}+\.[\w-]{8,}+\.[\w-]*",
        r"(?P<before>)(?<![\w-])(?:sk-|[sr]k_live_|gh[pousr]_|github_pat_|glpat-|xox[abeprs]-|AIza)[\w-]{20,}",
        r"(?P<before>)\b(?:AKIA|ASIA)[A-Z0-9]{16}\b",
        r"(?P<before>\b(?:Bearer|Basic) )(?=[A-Za-z]{0,200}[0-9._=-]\S)[\w.~+/=-]{16,}",
        r"(?P<before>://[^\s/:@\"']{0,200}:)[^\s/@\"']{1,200}(?=@)",
        rf"(?i)(?P<before>{_SENSITIVE_NAME}\"?\s?[:=]\s?\")(?:[^\"\\\n]|\\.)++(?=\")",
        rf"(?i)(?P<before>{_SENSITIVE_NAME}'?\s?[:=]\s?')(?:[^'\\\n]|\\.)++(?=')",
        rf"(?i)(?P<before>{_SENSITIVE_NAME}=|[?&]token=)[^\s&;,\"'\\]+",
    )
]
_EMAIL = re.compile(r"(?<![\w.+%-])(?:(?<!\\)|(?<=\\)[nrt])[\w.+%-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63})*\.[A-Za-z]{2,}")


class Redactor:
    """Masks the given secrets, the text under keys such as "password", and what looks like a key or token."""

    def __init__(self, secrets: Iterable[str] = (), *, emails: bool = False) -> None:
        forms = {form for secret in secrets if len(secret) >= SHORTEST_SECRET for form in _forms_of(secret)}
        # The longest first, since one secret may hold another.
        self._secrets = sorted(forms, key=lambda form: (-len(form), form))
        self._emails = emails

    def text(self, text: str) -> str:
        for secret in self._secrets:
            text = text.replace(secret, MASK)
        for pattern in _SECRET_TEXTS:
            text = pattern.sub(rf"\g<before>{MASK}", text)
        return _EMAIL.sub(_mask_email, text) if self._emails else text

    def json(self, value: Any) -> Any:
        if isinstance(value, str):
            return self.text(value)
        if isinstance(value, list | tuple):
            return [self.json(item) for item in value]
        if isinstance(value, Mapping):
            return {self.text(key): MASK if _is_secret(key, each) else self.json(each) for key, each in value.items()}
        return MASK if _is_number(value) and str(value) in self._secrets else value

    def excerpt(self, text: str) -> str:
        """Like `text`, but also masks pieces of secrets, which a short quotation may have cut."""
        text, hidden = self.text(text), set[int]()
        for start in range(len(text) - _SHORTEST_PIECE + 1):
            if any(text[start : start + _SHORTEST_PIECE] in secret for secret in self._secrets):
                hidden.update(range(start, start + _SHORTEST_PIECE))
        runs = groupby(enumerate(text), lambda pair: pair[0] in hidden)
        return "".join(MASK if is_hidden else "".join(each for _, each in run) for is_hidden, run in runs)


def redact_result(result: Mapping[str, Any], secrets: Iterable[str] = (), *, emails: bool = False) -> dict[str, Any]:
    """Redacts a CallToolResult. It is read as a view reads it, to find a "password" column even in CSV or text."""
    found = secrets_in([reading.data for reading in read_result(result).variants])
    return dict(Redactor([*secrets, *found], emails=emails).json(result))


def secrets_in(value: Any) -> Iterator[str]:
    """The texts that stand under keys such as "password"."""
    pending = [value]
    while pending:
        each = pending.pop()
        if isinstance(each, Mapping):
            for key, member in each.items():
                yield from (str(part) for part in _secret_parts(member) if _is_secret(key, part))
            pending += each.values()
        elif isinstance(each, list | tuple):
            pending += each


def _secret_parts(value: Any) -> list[Any]:
    """The parts of a value that are secret if its key says so. An object's other members, such as a name, are not."""
    if isinstance(value, Mapping):
        return [member for key, member in value.items() if _SECRET_PART_KEY.fullmatch(key)]
    return value if isinstance(value, list) else [value]


def _is_number(value: object) -> bool:
    return isinstance(value, int) and not isinstance(value, bool)


def _is_secret(key: str, value: object) -> bool:
    if _is_number(value):
        return bool(_SECRET_KEY.search(key))
    if not isinstance(value, str) or not value:
        return False
    return bool(_SECRET_KEY.search(key) or (len(value) >= _SHORTEST_TOKEN and _TOKEN_KEY.search(key)))


def _forms_of(secret: str) -> set[str]:
    """The ways in which a secret may be written: as it is, escaped for JSON, and escaped for a URL."""
    raw = secret.encode(errors="replace")
    escaped = {json.dumps(secret, ensure_ascii=only_ascii)[1:-1] for only_ascii in (True, False)}
    return {secret, *escaped, quote(raw, safe=""), quote_plus(raw)}


def _mask_email(match: re.Match[str]) -> str:
    """The mask for an address. In JSON text the match may start with the letter of an escape, which must stay."""
    follows_escape = match.string[match.start() - 1 : match.start()] == "\\"
    return match[0][0] + EMAIL_MASK if follows_escape else EMAIL_MASK
