"""Explains what a view reads and writes, in plain sentences, for its reviewer.

A spec has no expressions, so the explanation is complete. Only custom code can hide which arguments it sends.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from genui.checks.subject import Json
from genui.explanation.calls import Calls
from genui.explanation.sentences import HEADINGS, Section, Sentence

__all__ = ["Section", "Sentence", "additions_in", "explain"]


def explain(spec: Json, definition: Json, tools: Mapping[str, Json], before: Json | None = None) -> list[Section]:
    """The explanation of a valid spec, with marks on what differs from the spec `before`, if that is given.

    `tools` has the definitions of the tools that the specs may call, by the names that they use.
    """
    now = list(Calls(spec, definition, tools).sentences())
    earlier = now if before is None else list(Calls(before, definition, tools).sentences())
    sections = []
    for kind, heading in HEADINGS.items():
        old, new = ([sentence for of_kind, sentence in each if of_kind == kind] for each in (earlier, now))
        sections.append(Section(kind, heading, _marked(old, new)))
    return sections


def additions_in(sections: Iterable[Section]) -> list[Section]:
    """Only what is new or changed, which a reviewer must be shown before they approve."""
    kept = (replace(each, sentences=tuple(filter(_is_addition, each.sentences))) for each in sections)
    return [each for each in kept if each.sentences]


def _is_addition(sentence: Sentence) -> bool:
    return sentence.change in ("new", "changed") and not sentence.is_routine


def _marked(old: Sequence[Sentence], new: Sequence[Sentence]) -> tuple[Sentence, ...]:
    """The new sentences, and then the old ones that are gone. Each old sentence stands for one new one at most."""
    unmatched, marked = list(old), list(new)
    differing = []
    for index, sentence in enumerate(new):
        if sentence in unmatched:
            unmatched.remove(sentence)
        else:
            differing.append((index, sentence))
    for index, sentence in differing:
        if namesake := next((each for each in unmatched if each.text == sentence.text), None):
            unmatched.remove(namesake)
            marked[index] = replace(sentence, change="changed", details=_marked(namesake.details, sentence.details))
        else:
            marked[index] = replace(sentence, change="new")
    return (*marked, *(replace(each, change="removed") for each in unmatched))
