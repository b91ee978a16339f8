"""Rows as a supply of arguments: which of their fields identify them, and what the call that gave them was given."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from genui.designer import vocabulary
from genui.designer.leaves import Leaf, leaves_of
from genui.designer.names import words_of
from genui.designer.operations import Nouns, Operation, nouns_of, subject_of
from genui.designer.parameters import Parameter
from genui.edits.sources import Source


@dataclass(frozen=True)
class Identifier:
    """An argument's name, read as a kind of identifier of some thing. `issueIdOrKey` is the id or key of an issue."""

    thing: Nouns
    """Empty for a bare name such as "id"."""
    kinds: tuple[str, ...]
    """Empty if the name is only the thing's, as "invoice" is."""

    @classmethod
    def of(cls, name: str) -> "Identifier":
        words, kinds = list(nouns_of(words_of(name))), list[str]()
        while words and words[-1] in vocabulary.IDENTIFIERS:
            kinds.insert(0, words.pop())
            if words[-1:] != ["or"]:
                break
            words.pop()
        return cls(tuple(words), tuple(kinds))

    @property
    def is_container(self) -> bool:
        return len(self.thing) == 1 and self.thing[0] in vocabulary.CONTAINERS

    @property
    def is_typed_in(self) -> bool:
        # A "resource type" is part of a thing's address, though a bare "type" may be anything.
        return not self.kinds and (self.thing == ("type",) or not vocabulary.TYPED_IN.isdisjoint(self.thing[-1:]))


@dataclass(frozen=True)
class Rows:
    """The rows, or the one record, at a place in a tool's answer."""

    source: Source
    listing: Operation
    """The call that gave them."""
    given: Mapping[str, Any]
    """That call's arguments, as an edit would write them."""

    @cached_property
    def subject(self) -> Nouns:
        return subject_of(self.listing, self.source.pointer)

    @cached_property
    def leaves(self) -> list[Leaf]:
        return leaves_of(self.source.records)

    @cached_property
    def identifiers(self) -> list[Leaf]:
        """The fields that identify a row itself."""
        return self.identifiers_of(Identifier((), ()), is_own=True)

    def are(self, thing: Nouns) -> bool:
        """Whether a name such as "issue" or "pull" means these rows."""
        subject = self.subject
        return bool(thing) and thing in (subject[-len(thing) :], subject[-2:-1] if subject[-1:] == ("request",) else ())

    def identifiers_of(self, identifier: Identifier, *, is_own: bool) -> list[Leaf]:
        """The fields that hold such an identifier of the row itself, or of a thing that the row refers to."""
        found = []
        for kind in identifier.kinds or vocabulary.IDENTIFIERS:
            named = [leaf for leaf in self.leaves if leaf.nouns[-1:] == (kind,)]
            if is_own:
                # "issue_link_id" beside "id" says more exactly what it is.
                owned = [leaf for leaf in named if self.are(leaf.nouns[:-1]) and leaf.field[0] != "/"]
                named = owned or [leaf for leaf in named if len(leaf.nouns) == 1]
            else:
                named = [leaf for leaf in named if leaf.nouns[:-1] == identifier.thing]
            found += [leaf for leaf in named if leaf.is_always_set][:1]
        # An argument such as "owner" more often takes a name than a number.
        return found if identifier.kinds else sorted(found, key=lambda leaf: not holds_text(leaf))

    def named(self, name: str) -> list[Leaf]:
        nouns = nouns_of(words_of(name))
        return [leaf for leaf in self.leaves if leaf.nouns == nouns and leaf.is_always_set][:1]


def fitting(leaves: Sequence[Leaf], parameter: Parameter) -> list[Leaf]:
    """The fields whose values the argument takes. A number can be sent as text, but text is no number."""
    return [
        leaf
        for leaf in leaves
        if parameter.takes("string") or (parameter.takes("integer", "number") and not holds_text(leaf))
        if not parameter.choices or set(leaf.values).issubset(parameter.choices)
    ]


def holds_text(leaf: Leaf) -> bool:
    return isinstance(leaf.values[0], str)
