"""Log lines as text or JSON, with the request or job that they belong to, and without secrets."""

import json
import logging
import re
from collections.abc import Callable, Sequence
from contextvars import ContextVar
from datetime import UTC, datetime
from functools import cached_property
from typing import Any

MASK = "[redacted]"

request_id: ContextVar[str | None] = ContextVar("request_id", default=None)
job_id: ContextVar[int | None] = ContextVar("job_id", default=None)
trail = logging.getLogger("studio.trail")
"""Logs each request and each step of a job. The messages are fixed, and the details are in `extra["facts"]`."""

# The studio's tokens have 43 characters after any prefix. Setup, invitation and reset links have them in the path.
_TOKENS = re.compile(r"[\w-]{43,}|(?<=/password/reset/key/)[^/\s]+")
# Any part of a URL but its origin may be a credential: a webhook's path is.
_URLS = re.compile(r"""\b([a-z][a-z0-9+]{0,15}://)(?:[^\s/'"]{0,500}@)?([^\s/?#'"]+)([^\s'"]*)""")
_QUERIES = re.compile(r"""\?[\w%.-]+=[^\s'"]*""")
# Pydantic quotes what it cannot read, and the SDK logs that: a piece of a result, or whatever a program printed.
_INPUTS = re.compile(r"(?<=input_value=).{0,500}(?=, input_type=)")


def without_tokens(path: str) -> str:
    return _TOKENS.sub(MASK, path)


class TextFormatter(logging.Formatter):
    def __init__(self, secrets: Sequence[str]) -> None:
        super().__init__("{asctime} {levelname} {name}: {message}", style="{")
        self._secrets = secrets

    def format(self, record: logging.LogRecord) -> str:
        line, *traceback = self.redact(super().format(record)).split("\n")
        facts = " ".join(f"{name}={value!r}" for name, value in _facts(record).items())
        return "\n".join([f"{line} [{facts}]" if facts else line, *traceback])

    def redact(self, text: str) -> str:
        text = _INPUTS.sub(MASK, text)
        text = _URLS.sub(lambda url: url[1] + url[2] + (f"/{MASK}" if url[3].strip("/.,:)") else url[3]), text)
        return without_tokens(_QUERIES.sub(f"?{MASK}", self._without_secrets(text)))

    @cached_property
    def _without_secrets(self) -> Callable[[str], str]:
        from genui.redaction import Redactor  # Not at the top, since most commands log nothing.

        return Redactor(self._secrets).text


class JsonFormatter(TextFormatter):
    def format(self, record: logging.LogRecord) -> str:
        line = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
            "message": record.msg if record.name == trail.name else self.redact(record.getMessage()),
            **_facts(record),
        }
        if record.exc_info:
            line["exception"] = self.redact(self.formatException(record.exc_info))
        return json.dumps(line)


def _facts(record: logging.LogRecord) -> dict[str, Any]:
    facts = {"request_id": request_id.get(), "job_id": job_id.get(), **getattr(record, "facts", {})}
    return {name: value for name, value in facts.items() if value is not None}
