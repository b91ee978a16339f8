"""Names that are free to take."""

import re
from collections.abc import Container
from itertools import count

from django.utils.text import slugify

MAX_SLUG_LENGTH = 40
# Model APIs allow 64 characters, and hosts put a prefix of their own in front.
MAX_PREFIXED_LENGTH = 40


def free_slug(name: str, taken: Container[str], fallback: str) -> str:
    return _numbered(slugify(name) or fallback, "-", taken, MAX_SLUG_LENGTH)


def free_tool_name(server_slug: str, name: str, taken: Container[str]) -> str:
    """The tool's own name if that is free, else one with its server in front."""
    if name not in taken:
        return name
    return _numbered(re.sub(r"[^A-Za-z0-9_-]", "_", f"{server_slug[:16]}_{name}"), "_", taken, MAX_PREFIXED_LENGTH)


def _numbered(base: str, separator: str, taken: Container[str], length: int) -> str:
    suffixes = (f"{separator}{number}" if number > 1 else "" for number in count(1))
    return next(name for suffix in suffixes if (name := base[: length - len(suffix)] + suffix) not in taken)
