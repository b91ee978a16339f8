"""Finds how a tool is asked for its next page."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from genui.designer import vocabulary
from genui.designer.names import words_of
from genui.designer.parameters import Parameter, parameters_of
from genui.lookup import step_to

_MAX_DEPTH = 4


def find_paging(definition: Mapping[str, Any], answers: Sequence[Any]) -> dict[str, Any] | None:
    """A spec's "more" for a tool that gave these answers, or None if nothing shows how it pages.

    An offset is used only if the answer gives the next one. Its step would be the size of a page, which each caller
    chooses, so any fixed step could skip rows.
    """
    members = {pointer: (key, value) for answer in answers for pointer, key, value in _members(answer, "")}
    if not any(isinstance(value, list) for value in [*answers, *(value for _, value in members.values())]):
        return None
    # The address of the next page is no cursor.
    cursors = {
        key: pointer
        for pointer, (key, value) in reversed(members.items())
        if not isinstance(value, dict | list | bool) and "://" not in str(value)
    }
    parameters = [each for each in parameters_of(definition).values() if not (each.is_nested or each.is_list)]
    for parameter in parameters:
        if key := next((key for key in _keys_of_next_value(parameter) if key in cursors), None):
            return {"argument": parameter.name, "from": cursors[key]}
    pages = (each for each in parameters if _joined(each.name) in vocabulary.PAGE_ARGUMENTS)
    return next(({"argument": each.name, "step": 1} for each in pages if each.takes("integer", "number")), None)


def takes_pages(definition: Mapping[str, Any]) -> bool:
    """Whether the tool has an argument that `find_paging` might use."""
    names = vocabulary.CURSOR_ARGUMENTS | vocabulary.OFFSET_ARGUMENTS | vocabulary.PAGE_ARGUMENTS
    return any(_joined(name) in names for name in parameters_of(definition))


def _keys_of_next_value(parameter: Parameter) -> Sequence[str]:
    name = _joined(parameter.name)
    if name in vocabulary.CURSOR_ARGUMENTS:
        return (f"next{name}", *vocabulary.NEXT_CURSORS)
    if name in vocabulary.OFFSET_ARGUMENTS:
        # An offset that is a text is a cursor, which comes back under the same name.
        return (f"next{name}", *([name] if parameter.types == {"string"} else []))
    return vocabulary.NEXT_CURSORS if name == "page" and parameter.types == {"string"} else ()


def _members(value: object, pointer: str) -> Iterator[tuple[str, str, Any]]:
    """The pointer, joined name and value of each member that is not inside a list."""
    if isinstance(value, dict) and pointer.count("/") < _MAX_DEPTH:
        for key, member in value.items():
            yield pointer + step_to(key), _joined(key), member
            yield from _members(member, pointer + step_to(key))


def _joined(name: str) -> str:
    return "".join(words_of(name))
