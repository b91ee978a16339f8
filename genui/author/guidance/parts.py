"""Cuts a request down to what a small model can manage: one edit at a time, chosen from a few."""

import re
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass

from genui.author.guidance.cues import Cue, Wording, cued_values, weigh_ops
from genui.author.guidance.facts import facts_of
from genui.author.guidance.mentions import Mentions, unquoted
from genui.author.material import Material
from genui.author.requests import FULL, steps_offered
from genui.edits import all_edits, edits_schema, ops_in

_MAX_CHOICES = 3
# A longer request asks for more than a few words can tell.
_MAX_LENGTH = 400
# An op is a choice if its cues weigh at most this much less than the best op's.
_NEAR = 1
_LEAST_WEIGHT = 4
_SURE = 9
# Where a request may divide in two, and what each part must then weigh. After a comma there is often just a reason.
_JOINTS = (
    (re.compile(r"[,;.]?\s+(?:and|plus|then|also|[+&])\s+(?:also\s+|then\s+)?", re.IGNORECASE), 5),
    (re.compile(r"[,;.]\s+"), _SURE),
)
# What follows one of these mostly describes it further, unless it is about the whole view.
_WORDY = {"show_as", "show_only_columns", "put_in_tabs", "write_custom_code", "add_chat_button", "add_scatter_chart"}
_OF_THE_WHOLE_VIEW = {"rename_view", "sort", "remove", "add_metric"}
_NEW_CHART = {"add_chart", "add_count_chart"}
_OF_A_CHART = {op for op, kind in all_edits().items() if kind.works_on == ("chart",)}
_ARRANGING = {"put_in_tabs", "put_in_section", "put_side_by_side", "move"}
_REJECTED = re.compile(r"\b(?:instead of|than|not)\s+(?:(?:an?|the|by)\s+)?\w+", re.IGNORECASE)
_ANCHOR = re.compile(
    r"\b((?:before|after|above|below|under|underneath|beneath|beside|alongside|next to|left of|right of"
    r"|against|versus|vs)(?: the)?)((?: (?!and\b|by\b|per\b|over\b)[\w']+){1,2})",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Part:
    """A request, or a part of one, that calls for one edit."""

    text: str
    mentions: Mentions
    """Of what the edit is about."""
    anchor: Mentions
    """Of what it goes beside, as the total in "next to the total"."""
    earlier: Mentions
    """Of the instruction before."""
    weights: Counter[str]
    values: dict[str, list[str]]
    """For each property that has cues, the values that the words point to."""

    @property
    def weight(self) -> int:
        return max(self.weights.values(), default=0)

    @property
    def ops(self) -> list[str]:
        return [op for op, weight in self.weights.most_common(_MAX_CHOICES) if weight >= self.weight - _NEAR]


def parts_of(material: Material, cues: Collection[Cue]) -> list[Part]:
    """Empty where the words do not point to any edit that fits the view."""
    brief = material.brief
    ops = ops_in(edits_schema(material.view, steps_offered(material, FULL)))
    earlier = "".join(brief.history[-1:])[:_MAX_LENGTH]

    def mentions_in(text: str) -> Mentions:
        return Mentions(text, material.view, brief.definition["name"])

    earlier_mentions = mentions_in(earlier)

    def part(text: str) -> Part:
        wording = Wording.of(unquoted(text), earlier, facts_of(mentions_in(text)))
        # In "bars, not a line", the line tells which edit is meant, but is no value for it.
        wanted = _ANCHOR.sub(r"\1", _REJECTED.sub(" ", text))
        anchor = mentions_in(" ".join(named for _, named in _ANCHOR.findall(text)))
        mentions = mentions_in(wanted)
        values = cued_values(Wording.of(wanted, "", facts_of(mentions)), cues)
        return Part(text, mentions, anchor, earlier_mentions, weigh_ops(wording, cues, ops), values)

    # Redacted before it is divided, since half of a secret would not be recognised.
    request = material.redactor.text(brief.instruction.strip())
    if len(request) > _MAX_LENGTH:
        return []
    whole = part(request)
    for pattern, least_weight in () if _holds_together(whole) else _JOINTS:
        for joint in pattern.finditer(request):
            first, second = part(request[: joint.start()]), part(request[joint.end() :])
            if min(first.weight, second.weight) >= least_weight and _are_two_edits(first, second):
                return [first, second]
    return [whole] if whole.weight >= _LEAST_WEIGHT else []


def _holds_together(whole: Part) -> bool:
    """In "put the chart and the table in tabs", the "and" joins components, not requests."""
    return bool(_ARRANGING.intersection(whole.ops)) and not re.search(r",\s+(?:and|then)\b", whole.text)


def _are_two_edits(first: Part, second: Part) -> bool:
    one, other = set(first.ops), set(second.ops)
    if one & other or (one & _NEW_CHART and other & _OF_A_CHART):
        return False
    return not one & _WORDY or (other <= _OF_THE_WHOLE_VIEW and second.weight >= _SURE)
