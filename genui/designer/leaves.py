"""The plain values in rows, nested ones included."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from genui.designer import vocabulary
from genui.designer.names import words_of
from genui.designer.operations import Nouns, nouns_of, singular
from genui.lookup import step_to

_MAX_DEPTH = 3
_MAX_LEAVES = 400


@dataclass(frozen=True)
class Leaf:
    field: str
    """A key of the row, or a JSON pointer into it."""
    nouns: Nouns
    """The words on the way to the value, without those of envelopes: "/fields/project/key" has "project", "key"."""
    values: list[Any]
    is_always_set: bool


def leaves_of(rows: Sequence[Mapping[str, Any]]) -> list[Leaf]:
    """The outermost first."""
    found: dict[tuple[str, ...], list[Any]] = {}
    for row in rows:
        for path, value in _plain_values(row, ()):
            if path in found or len(found) < _MAX_LEAVES:
                found.setdefault(path, []).append(value)
    return [
        Leaf(
            path[0] if len(path) == 1 else "".join(map(step_to, path)),
            nouns_of(word for key in _without_envelopes(path) for word in words_of(key)),
            found[path],
            len(found[path]) == len(rows),
        )
        for path in sorted(found, key=len)
    ]


def _plain_values(record: Mapping[str, Any], path: tuple[str, ...]) -> Iterator[tuple[tuple[str, ...], Any]]:
    for key, value in record.items():
        if isinstance(value, dict) and len(path) + 1 < _MAX_DEPTH:
            yield from _plain_values(value, (*path, key))
        elif key and isinstance(value, str | int | float) and not isinstance(value, bool) and value != "":
            yield (*path, key), value


def _without_envelopes(path: tuple[str, ...]) -> list[str]:
    return [*(key for key in path[:-1] if singular(key.lower()) not in vocabulary.ENVELOPES), path[-1]]
