"""The parts of an explanation."""

from dataclasses import dataclass
from typing import Literal

Kind = Literal["opens", "clicks", "writes", "sends"]
HEADINGS: dict[Kind, str] = {
    "opens": "What it reads when it opens",
    "clicks": "What it reads on a click",
    "writes": "What it can write",
    "sends": "What it can send elsewhere",
}


@dataclass(frozen=True)
class Sentence:
    text: str
    details: tuple["Sentence", ...] = ()
    """A call's arguments, its conditions, and what follows it."""
    change: Literal["", "new", "changed", "removed"] = ""
    """How it differs from the earlier spec. A sentence is "changed" if its details are."""
    is_routine: bool = False
    """Whether it only reads again, or reads on, what another sentence tells of."""


@dataclass(frozen=True)
class Section:
    kind: Kind
    heading: str
    sentences: tuple[Sentence, ...]
