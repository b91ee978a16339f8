"""Picks the examples that are most like a request. A small model follows those far better than a list of edits."""

import math
import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from genui.designer.names import words_of
from genui.edits import Step

_ENDING = re.compile(r"(?<=...)(ing|ed|es|s|e|ly)$")
_STEM_LENGTH = 6
# More examples with the same edits would only repeat one guess at what is meant.
_MOST_OF_A_KIND = 2
# An example needs this share of the closest one's similarity. A more distant example would mislead.
_LEAST_SHARE = 0.5
# How much it counts that other examples with the same edits use the request's words too.
_KIND_WEIGHT = 2.5
# A word that few examples use says little about their kind.
_SMOOTHING = 3
_FILLERS = set(words_of("a an and as at be can for I in is it like make me of on please should that the to with you"))
_FIELD_PROPERTIES = ("field", "fields", "x", "y", "group", "other", "title_field", "subtitle_field", "badge_field")
# That a request names a field says something of what it wants. Which field it names does not.
_SOME_FIELD = "<field>"


@dataclass(frozen=True)
class Example:
    request: str
    answer: str
    ops: frozenset[str]
    stems: frozenset[str]

    @classmethod
    def of(cls, request: str, answer: str, steps: Sequence[Step]) -> "Example":
        ops = frozenset(step.op for step in steps)
        said = _stems_of([request.rpartition("\n")[2].removeprefix("Request:")])
        fields, dictated = (_stems_of(_values(steps, names)) for names in (_FIELD_PROPERTIES, ("title", "text")))
        return cls(request, answer, ops, _with_field_mark(said - dictated, fields) | _stems_of(ops))


def most_alike(instruction: str, fields: Iterable[str], examples: Sequence[Example], count: int) -> list[Example]:
    """Up to `count` examples, with the most similar last. If none shares a word, the first examples are taken."""
    similarity = _similarity_to(instruction, fields, examples)
    chosen: list[Example] = []
    for example in sorted(examples, key=similarity, reverse=True):
        if len(chosen) == count or (chosen and similarity(example) < similarity(chosen[0]) * _LEAST_SHARE):
            break
        if sum(each.ops == example.ops for each in chosen) < _MOST_OF_A_KIND:
            chosen.append(example)
    return chosen[::-1]


def _similarity_to(instruction: str, fields: Iterable[str], examples: Sequence[Example]) -> Callable[[Example], float]:
    asked = _with_field_mark(_stems_of([instruction]), _stems_of(fields))
    uses = Counter(stem for example in examples for stem in example.stems)
    uses_in_kind = Counter((example.ops, stem) for example in examples for stem in asked & example.stems)

    def similarity(example: Example) -> float:
        rarities = (math.log(len(examples) / uses[stem]) for stem in asked & example.stems)
        shares = (math.sqrt(uses_in_kind[example.ops, stem] / (uses[stem] + _SMOOTHING)) for stem in asked)
        return math.fsum(rarities) / math.sqrt(len(example.stems) or 1) + _KIND_WEIGHT * math.fsum(shares)

    return similarity


def _values(steps: Sequence[Step], names: Sequence[str]) -> list[str]:
    return [str(getattr(step, name, None) or "") for step in steps for name in names]


def _with_field_mark(said: frozenset[str], fields: frozenset[str]) -> frozenset[str]:
    return (said - fields) | {_SOME_FIELD} if said & fields else said


def _stems_of(texts: Iterable[str]) -> frozenset[str]:
    words = {word for text in texts for word in words_of(text)} - _FILLERS
    return frozenset("0" if word.isdigit() else _ENDING.sub("", word)[:_STEM_LENGTH] for word in words)
