"""Picks unique slugs and tool names."""

import re
from collections.abc import Container
from itertools import count

from django.utils.text import slugify

from studio.actions.errors import RefusedError

MAX_SLUG_LENGTH = 40
# Model APIs allow 64 characters, and hosts put a prefix of their own in front.
VALID_TOOL_NAME = re.compile(r"[A-Za-z0-9_-]{1,64}")
MAX_GENERATED_LENGTH = 40


def free_slug(name: str, taken: Container[str], fallback: str) -> str:
    return _numbered(slugify(name) or fallback, "-", taken, MAX_SLUG_LENGTH)


def require_valid_tool_name(name: str) -> None:
    if not VALID_TOOL_NAME.fullmatch(name):
        raise RefusedError("A name has up to 64 letters, digits, hyphens and underscores.")


def can_keep_name(name: str, taken: Container[str], *, keep: bool) -> bool:
    return name not in taken and (keep or bool(VALID_TOOL_NAME.fullmatch(name)))


def free_tool_name(server_slug: str, name: str, taken: Container[str], *, keep: bool = False) -> str:
    """Returns a unique name for a tool. `keep` allows an invalid name. A collision adds the server's slug."""
    if can_keep_name(name, taken, keep=keep):
        return name
    if (valid := _made_valid(name)) not in taken and name not in taken:
        return valid
    return _numbered(_made_valid(f"{server_slug.lstrip('_')[:16]}_{name}"), "_", taken, MAX_GENERATED_LENGTH)


def _made_valid(name: str) -> str:
    """Replaces invalid characters. A long name loses its middle, since names often differ at their ends."""
    valid, half = re.sub(r"[^A-Za-z0-9_-]", "_", name), MAX_GENERATED_LENGTH // 2
    return valid if len(valid) <= MAX_GENERATED_LENGTH else f"{valid[:half]}_{valid[1 - half :]}"


def _numbered(base: str, separator: str, taken: Container[str], length: int) -> str:
    suffixes = (f"{separator}{number}" if number > 1 else "" for number in count(1))
    return next(name for suffix in suffixes if (name := base[: length - len(suffix)] + suffix) not in taken)
