"""Words for people, from names for programs."""

import re
from collections.abc import Mapping
from typing import Any

_MAX_LENGTH = 80
_ACRONYMS = frozenset({"api", "cpu", "csv", "html", "http", "id", "ip", "json", "sku", "sql", "ttl", "uri", "url"})
_FETCHING_VERBS = frozenset({"get", "list", "fetch", "read", "show", "retrieve"})


def words_of(name: str) -> list[str]:
    return re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).lower())


def label_of(name: str) -> str:
    """`customerId` becomes "Customer ID"."""
    text = " ".join(word.upper() if word in _ACRONYMS else word for word in words_of(name)) or "Value"
    return (text[0].upper() + text[1:])[:_MAX_LENGTH]


def own_label(key: str, title: object) -> str | None:
    """A schema's title, unless a generator made it from the key."""
    if not isinstance(title, str) or "".join(words_of(title)) in ("", "".join(words_of(key))):
        return None
    return title.strip()[:_MAX_LENGTH]


def title_of(definition: Mapping[str, Any]) -> str:
    """The tool's own title. Failing that, what its name says it gives: `list_orders` is "Orders"."""
    annotations = definition.get("annotations")
    for title in (definition.get("title"), annotations.get("title") if isinstance(annotations, Mapping) else None):
        if isinstance(title, str) and title.strip():
            return title.strip()[:_MAX_LENGTH]
    words = words_of(str(definition.get("name", "")))
    return label_of(" ".join(words[1:] if len(words) > 1 and words[0] in _FETCHING_VERBS else words))
