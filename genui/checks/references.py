"""Finds the fields and states that a spec's values, texts and conditions refer to."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Literal

from genui.checks.places import Place
from genui.checks.subject import Json
from genui.components.properties import is_reference
from genui.lookup import PLACEHOLDER

TESTS = ("is", "isNot", "above", "below")
VALUE_PROPERTIES = ("arguments", "values", "set")
"""The properties that give a value to each of some names."""
ACTION_TEMPLATES = ("label", "message", "url", "context")
EFFECTS = ("tool", "rerun", "message", "url", "context")
"""What an action can do outside the view."""
_STATE_PREFIX = "$state."


@dataclass(frozen=True)
class Reference:
    kind: Literal["field", "state"]
    name: str


def as_reference(value: Any) -> Reference | None:
    """What the value stands for, if it is {"field": name} or {"$state": name}."""
    if not is_reference(value):
        return None
    return Reference("field", value["field"]) if "field" in value else Reference("state", value["$state"])


def references_in(value: Any) -> Iterator[Reference]:
    """The references in a value at any depth, and the placeholders in its texts."""
    if reference := as_reference(value):
        yield reference
    elif isinstance(value, str):
        for name in map(str.strip, PLACEHOLDER.findall(value)):
            is_state = name.startswith(_STATE_PREFIX)
            yield Reference("state" if is_state else "field", name.removeprefix(_STATE_PREFIX))
    elif isinstance(value, dict | list):
        for member in value.values() if isinstance(value, dict) else value:
            yield from references_in(member)


def conditions_of(place: Place, name: str) -> list[Json]:
    """The conditions in "when" or "where", which holds either one or a list."""
    given = place.get(name, [])
    return given if isinstance(given, list) else [given]


def subject_of(condition: Json) -> Reference:
    return Reference("field", condition["field"]) if "field" in condition else Reference("state", condition["state"])


def references_of_conditions(place: Place, name: str) -> Iterator[Reference]:
    for condition in conditions_of(place, name):
        yield subject_of(condition)
        yield from filter(None, (as_reference(condition.get(test)) for test in TESTS))


def references_of(place: Place) -> Iterator[tuple[str, Reference]]:
    """Each reference in the place's own texts, values and conditions, with the name of its property."""
    has_button = place.is_action or place.type == "form"
    templates = (
        *place.declaration.template_properties,
        *(ACTION_TEMPLATES if has_button else ()),
    )
    for name in (*templates, *VALUE_PROPERTIES):
        yield from ((name, reference) for reference in references_in(place.get(name)))
    for name in ("when", "where"):
        yield from ((name, reference) for reference in references_of_conditions(place, name))
