"""Finds the argument by which an operation is told which row is meant, and the fields that could be that argument."""

from collections.abc import Sequence
from typing import Any

from genui.designer import vocabulary
from genui.designer.leaves import Leaf
from genui.designer.names import words_of
from genui.designer.operations import Operation, nouns_of
from genui.designer.parameters import Parameter
from genui.offers.rows import Identifier, Rows, fitting, holds_text

_NAMES_OF_NEW_THINGS = ("name", "key", "slug")


def identity_of(operation: Operation, rows: Rows, neighbours: Sequence[Operation]) -> Parameter | None:
    """`neighbours` are all the operations of the server."""
    is_whole = operation.is_about(rows.subject)
    makes_or_lists_them = operation.verb in vocabulary.ADDING_VERBS or (operation.is_plural and operation.is_read_only)
    if (is_whole and makes_or_lists_them) or _is_about_a_namesake(operation, rows):
        return None
    stand_ins = [nouns_of(words_of(name))[:-1] for name in kinds_of_thing(operation, rows)]
    named, bare = [], []
    for parameter in sorted(operation.parameters.values(), key=lambda each: not each.is_required):
        identifier = Identifier.of(parameter.path[-1])
        if identifier.kinds and not identifier.thing:
            bare += [parameter] if _is_bare_name_the_rows(parameter, operation, rows, neighbours) else []
        elif (rows.are(identifier.thing) or identifier.thing in stand_ins) and not identifier.is_typed_in:
            named += [parameter] if parameter.is_required or _is_optional_identity(parameter, operation, rows) else []
    bare.sort(key=lambda each: vocabulary.IDENTIFIERS.index(Identifier.of(each.path[-1]).kinds[0]))
    return next((each for each in named or bare if each.is_required or own_fields(each, rows)), None)


def own_fields(parameter: Parameter, rows: Rows) -> list[Leaf]:
    """The row's identifiers that the argument's name asks for, and the others that a server may mean by that name."""
    kinds = Identifier.of(parameter.path[-1]).kinds
    asked = fitting(rows.identifiers_of(Identifier((), kinds), is_own=True), parameter)
    stand_ins = tuple(other for kind in kinds for other in vocabulary.STAND_INS.get(kind, ()) if other not in kinds)
    if not stand_ins or (asked and "id" not in kinds):
        return asked
    others = fitting(rows.identifiers_of(Identifier((), stand_ins), is_own=True), parameter)
    return list(
        {leaf.field: leaf for leaf in [*asked, *others] if holds_text(leaf) == holds_text([*asked, leaf][0])}.values()
    )


def kinds_of_thing(operation: Operation, rows: Rows) -> dict[str, Any]:
    """The values of arguments such as "noteable_type", which say what kind of thing an identifier is of."""
    return {
        parameter.name: choice
        for parameter in operation.parameters.values()
        if parameter.is_required and words_of(parameter.name)[-1:] == ["type"]
        for choice in parameter.choices
        if rows.are(nouns_of(words_of(str(choice))))
    }


def _is_optional_identity(parameter: Parameter, operation: Operation, rows: Rows) -> bool:
    # An argument such as "milestone" may as well want a title.
    said = {"id", "title", "name"}.intersection(words_of(parameter.description))
    is_an_id = bool(Identifier.of(parameter.path[-1]).kinds) or said == {"id"}
    # To a write about something else, an optional identifier is a setting, such as an issue's milestone.
    is_about_the_row = operation.is_read_only or rows.subject[-1] in operation.nouns
    return is_about_the_row and (is_an_id or not parameter.takes("string"))


def _is_bare_name_the_rows(
    parameter: Parameter, operation: Operation, rows: Rows, neighbours: Sequence[Operation]
) -> bool:
    """Whether an argument such as "id" or "number" is that of the rows, and not of one of their parts."""
    if not rows.subject:
        return False
    noun = rows.subject[-1]
    if operation.words and operation.is_about(rows.subject):
        return True
    # A comment that is being added has no id yet, and a list of comments has none, so the id is their parent's.
    is_adding = operation.verb in vocabulary.ADDING_VERBS and parameter.path[-1] not in _NAMES_OF_NEW_THINGS
    is_parents = is_adding or (operation.is_plural and operation.is_read_only)
    if not (is_parents and parameter.is_required and not parameter.is_list):
        return False
    if noun in operation.nouns:
        return True
    if len(operation.nouns) > 1:
        return False
    if noun in nouns_of(words_of(parameter.description)):
        return True
    owners = {
        each.nouns[-1]
        for each in neighbours
        if parameter.name in each.parameters and each.nouns and not (each.is_plural or each.is_about_comments)
    }
    is_described = noun in nouns_of(words_of(str(operation.definition.get("description"))))
    return operation.is_about_comments and noun in owners and (len(owners) == 1 or is_described)


def _is_about_a_namesake(operation: Operation, rows: Rows) -> bool:
    """Whether both tools qualify the same noun, but differently, as in "draft note" and "issue note"."""
    subject, nouns = rows.subject, operation.nouns
    if not subject or subject[-1] not in nouns:
        return False
    containers = {noun for name in rows.listing.parameters for noun in Identifier.of(name).thing}
    ours, theirs = set(subject[:-1]) - containers, nouns[: nouns.index(subject[-1])]
    return bool(ours and theirs) and ours.isdisjoint(theirs)
