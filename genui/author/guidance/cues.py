"""Guesses from a request's words which edits it may mean. docs/small-models.md gives the format of cues."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass

from genui.author.guidance.facts import FACTS
from genui.author.guidance.mentions import best_of
from genui.author.steps import STEPS
from genui.designer.names import words_of
from genui.edits import declared_schema

_LIST = re.compile(r"(\$\w+) = (.+)")
_CUE = re.compile(r"(\w+)(?:=(\w+))? (-?\d+): (.+)")
_EARLIER = "earlier "


class CueError(Exception):
    pass


@dataclass(frozen=True)
class Wording:
    """A request, as cues see it."""

    text: str
    earlier: str
    facts: Collection[str]

    @classmethod
    def of(cls, request: str, earlier: str, facts: Collection[str]) -> "Wording":
        return cls(_plain(request), _plain(earlier), facts)

    def has(self, phrase: str) -> bool:
        if phrase.startswith("<"):
            return phrase.strip("<>") in self.facts
        pattern = re.escape(phrase.removeprefix(_EARLIER)).replace(r"\*", r"\w*")
        return re.search(rf"\b{pattern}\b", self.earlier if phrase.startswith(_EARLIER) else self.text) is not None


@dataclass(frozen=True)
class _Condition:
    phrases: tuple[str, ...]
    is_negated: bool


@dataclass(frozen=True)
class Cue:
    name: str
    """An op, or else the property that `value` is for."""
    value: str | None
    weight: int
    conditions: tuple[_Condition, ...]

    def holds(self, wording: Wording) -> bool:
        return all(any(map(wording.has, each.phrases)) != each.is_negated for each in self.conditions)


def read_cues(text: str) -> list[Cue]:
    """Raises CueError."""
    lists: dict[str, tuple[str, ...]] = {}
    cues = []
    for number, line in enumerate(map(str.strip, text.splitlines()), 1):
        try:
            if found := _LIST.fullmatch(line):
                lists[found[1]] = tuple(_phrases(found[2], lists))
            elif line and not line.startswith("#"):
                cues.append(_read_cue(line, lists))
        except CueError as error:
            raise CueError(f"Line {number}: {error}") from None
    return cues


def weigh_ops(wording: Wording, cues: Collection[Cue], ops: Collection[str]) -> Counter[str]:
    weights: Counter[str] = Counter()
    for cue in cues:
        if cue.value is None and cue.name in ops and cue.holds(wording):
            weights[cue.name] += cue.weight
    return weights


def cued_values(wording: Wording, cues: Collection[Cue]) -> dict[str, list[str]]:
    """For each property that has cues, the weightiest of the values that the words point to."""
    weights: dict[str, Counter[str]] = {cue.name: Counter() for cue in cues if cue.value}
    for cue in cues:
        if cue.value and cue.holds(wording):
            weights[cue.name][cue.value] += cue.weight
    return {name: best_of(each) for name, each in weights.items()}


def _read_cue(line: str, lists: Mapping[str, tuple[str, ...]]) -> Cue:
    if not (found := _CUE.fullmatch(line)):
        raise CueError('It is neither a cue, such as "sort 8: rank, order by", nor a list or a comment.')
    name, value, weight, conditions = found.groups()
    if value is None and name not in STEPS:
        raise CueError(f"There is no edit {name}.")
    if value and not any(name in declared_schema(kind)["properties"] for kind in STEPS.values()):
        raise CueError(f"No edit has the property {name}.")
    parts = map(str.strip, conditions.split("&"))
    read = (_Condition(tuple(_phrases(part.removeprefix("!"), lists)), part.startswith("!")) for part in parts)
    return Cue(name, value, int(weight), tuple(read))


def _phrases(listed: str, lists: Mapping[str, tuple[str, ...]]) -> Iterator[str]:
    for phrase in map(str.strip, listed.lower().split(",")):
        start, dollar, name = phrase.partition("$")
        if not phrase:
            raise CueError("A phrase is empty.")
        if dollar and dollar + name not in lists:
            raise CueError(f"There is no list ${name}.")
        if phrase.startswith("<") and phrase.strip("<>") not in FACTS:
            raise CueError(f"There is no fact {phrase}.")
        yield from (start + each for each in lists.get(dollar + name, ("",)))


def _plain(text: str) -> str:
    return " ".join(words_of(re.sub("['\N{RIGHT SINGLE QUOTATION MARK}]", "", text)))
