"""The lines in which two JSON values differ, with a few around them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher
from typing import Literal

from genui.spec.text import as_text

_CONTEXT_LINES = 3
_VARIATION_SELECTOR = re.compile("[\ufe00-\ufe0f\U000e0100-\U000e01ef]")


@dataclass(frozen=True)
class Line:
    kind: Literal["same", "removed", "added", "gap"]
    text: str = ""


def diff_of(before: object, after: object) -> list[Line]:
    """The diff of two values. It is never truncated, since a reviewer must see everything that they approve.

    If `before` is None, every line is new.
    """
    return list(_lines([] if before is None else _visible_lines(before), _visible_lines(after)))


def _visible_lines(value: object) -> list[str]:
    """Escapes the characters that a page would hide, such as Unicode tags, since a model still reads them."""
    lines = as_text(value).removesuffix("\n").split("\n")
    return [line if line.isascii() else "".join(map(_visible, line)) for line in lines]


def _visible(character: str) -> str:
    is_hidden = not character.isprintable() or _VARIATION_SELECTOR.match(character)
    return character.encode("unicode_escape").decode() if is_hidden else character


def _lines(old: list[str], new: list[str]) -> Iterator[Line]:
    # Appending a member puts a comma on the line before it, which is no change.
    matcher = SequenceMatcher(None, [line.removesuffix(",") for line in old], [line.removesuffix(",") for line in new])
    for index, hunk in enumerate(matcher.get_grouped_opcodes(_CONTEXT_LINES)):
        if index:
            yield Line("gap")
        for tag, old_start, old_end, new_start, new_end in hunk:
            if tag != "equal":
                yield from (Line("removed", text) for text in old[old_start:old_end])
            yield from (Line("same" if tag == "equal" else "added", text) for text in new[new_start:new_end])
