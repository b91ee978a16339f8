"""Finds the origins that a widget's HTML loads from."""

import re
from collections.abc import Iterable

from genui.spec.code import code_of

_ORIGIN = re.compile(r"(?:https:)?//([a-z0-9.-]+(?::\d{1,5})?)(?:[/?#]|$)", re.IGNORECASE)


def domains_needed(html: str) -> list[str]:
    """The https origins of the scripts, styles, images, fonts and media in the HTML. These may load from yet more."""
    origins = (origin_of(url) for _, url in code_of({"html": html}).loads())
    return sorted(set(filter(None, origins)))


def origin_of(url: str) -> str | None:
    """The https origin of a URL. None for a relative URL or one without TLS, which no declaration could allow."""
    found = _ORIGIN.match(url)
    return f"https://{found[1].lower().removesuffix(':443')}" if found else None


def is_declared(origin: str, domains: Iterable[str]) -> bool:
    return any(origin == each or ("*" in each and origin.endswith(each.partition("*")[2])) for each in domains)
