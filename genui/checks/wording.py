"""Pieces of the checks' messages."""

from collections.abc import Iterable
from difflib import get_close_matches

_MAX_LISTED = 20
_MAX_QUOTED = 60


def quoted(value: object) -> str:
    text = " ".join(str(value).split())
    return f'"{text}"' if len(text) <= _MAX_QUOTED else f'"{text[: _MAX_QUOTED - 1]}…"'


def listed(values: Iterable[object], limit: int = _MAX_LISTED) -> str:
    names = list(dict.fromkeys(map(quoted, values)))
    return ", ".join(names[:limit]) + (f" and {len(names) - limit} more" if len(names) > limit else "")


def alternatives(wanted: str, known: Iterable[str], noun: str) -> str:
    """A sentence that suggests known names in place of an unknown one. `noun` is a plural."""
    by_spelling = {name.casefold(): name for name in known}
    if not by_spelling:
        return f"There are no {noun}."
    close = get_close_matches(wanted.casefold(), by_spelling, n=1, cutoff=0.7)
    guess = f"Did you mean {quoted(by_spelling[close[0]])}? " if close else ""
    return f"{guess}The {noun} are {listed(by_spelling.values())}."
