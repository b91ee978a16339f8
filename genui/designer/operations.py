"""What a tool does, and to what, as far as its name says."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from genui.definitions import is_read_only
from genui.designer import vocabulary
from genui.designer.names import words_of
from genui.designer.parameters import Parameter, parameters_of

Nouns = tuple[str, ...]

_PLURAL = re.compile(r"(?<=[^aeiou])ies$|(?<=ch|sh|ss|us)es$|(?<=x)es$|(?<=\w[^su])(?<!si)s$")


def singular(word: str) -> str:
    return _PLURAL.sub(lambda ending: "y" if ending[0] == "ies" else "", word)


def nouns_of(words: Iterable[str]) -> Nouns:
    """The words in the singular and written out, so that "PRs" and "pull_request" compare as equal."""
    return tuple(noun for word in map(singular, words) for noun in vocabulary.ABBREVIATIONS.get(word, word).split())


@dataclass(frozen=True)
class Operation:
    """One thing that a tool does. `add_note_to_incident` has the verb "add" and the nouns "incident", "note"."""

    tool: str
    """The tool's name, as a spec writes it."""
    definition: Mapping[str, Any]
    verb: str
    """Empty if the name has no verb that is known."""
    words: tuple[str, ...]
    """The nouns as the name writes them, with the outermost thing first."""
    parameters: Mapping[str, Parameter]
    constants: Mapping[str, Any] = field(default_factory=dict)
    """The arguments that choose this operation, if the tool has several."""

    @property
    def nouns(self) -> Nouns:
        return nouns_of(self.words)

    @property
    def is_read_only(self) -> bool:
        return is_read_only(self.definition)

    @property
    def is_plural(self) -> bool:
        return self.verb in ("list", "search") or any(singular(word) != word for word in self.words[-1:])

    @property
    def is_about_comments(self) -> bool:
        return bool(self.nouns) and self.nouns[-1] in vocabulary.COMMENTS

    def words_after(self, subject: Nouns) -> tuple[str, ...]:
        """The part of a subject that the operation is about: "files" in `get_pull_request_files`."""
        ends = [index for index, word in enumerate(self.words) if nouns_of([word])[-1:] == subject[-1:]]
        return self.words[ends[0] + 1 :] if ends else self.words

    def is_about(self, subject: Nouns) -> bool:
        """Whether the operation is about the subject itself, and not about a part of it or another thing."""
        return bool(subject) and not self.words_after(subject)


def operation_of(tool: str, definition: Mapping[str, Any], arguments: Mapping[str, Any] | None = None) -> Operation:
    """What the tool does when it is called with these arguments."""
    verb, words = _read_name(words_of(tool.rpartition("/")[2]))
    operation = Operation(tool, definition, verb, words, parameters_of(definition))
    selector = _selector_of(operation)
    if not (selector and arguments and isinstance(choice := arguments.get(selector.name), str)):
        return operation
    verb, more = _read_name(words_of(choice))
    words = (*words, *(word for word in more if word not in words))
    return replace(operation, verb=verb or operation.verb, words=words, constants={selector.name: choice})


def operations_of(tool: str, definition: Mapping[str, Any]) -> Iterator[Operation]:
    whole = operation_of(tool, definition)
    if selector := _selector_of(whole):
        yield from (operation_of(tool, definition, {selector.name: choice}) for choice in selector.choices)
    else:
        yield whole


def subject_of(operation: Operation, pointer: str) -> Nouns:
    """What the rows or the record at a pointer in the operation's answer are, as in "merge", "request"."""
    keys = [nouns_of(words_of(step)) for step in pointer.split("/")[1:]]
    key = next((key for key in reversed(keys) if not vocabulary.ENVELOPES.issuperset(key)), ())
    return operation.nouns if not key or operation.nouns[-len(key) :] == key else key


def _selector_of(operation: Operation) -> Parameter | None:
    selectors = (each for each in operation.parameters.values() if each.name in vocabulary.SELECTORS)
    return next((each for each in selectors if each.is_required and each.choices), None)


def _read_name(words: list[str]) -> tuple[str, tuple[str, ...]]:
    # In "merge request", "merge" is no verb.
    verbs = (at for at, word in enumerate(words) if word in vocabulary.VERBS)
    start = next((at for at in verbs if nouns_of(words[at + 1 : at + 2]) != ("request",)), None)
    # What precedes the verb is the server's name, unless nothing follows the verb, as in `issue_read`.
    rest = words if start is None else words[start + 1 :] or words[:start]
    if "by" in rest:
        rest = rest[: rest.index("by")]
    if (at := next((at for at, word in enumerate(rest) if word in vocabulary.PREPOSITIONS), None)) is not None:
        rest = [*rest[at + 1 :], *rest[:at]]
    return "" if start is None else words[start], tuple(word for word in rest if word not in vocabulary.FILLERS)
