"""Puts a spec's places, values and conditions into words. Nothing is cut short, since a reviewer must see all of it."""

import json
from collections.abc import Iterable
from typing import Any

from genui.checks.places import Place
from genui.checks.references import TESTS, Reference, as_reference, conditions_of, references_in, subject_of
from genui.checks.subject import Json

_TEST_WORDS = {"is": "is", "isNot": "is not", "above": "is above", "below": "is below"}


def literal(value: Any) -> str:
    """A constant. Characters that could hide or reorder words are spelt out."""
    text = f"“{value}”" if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
    return "".join(each if each.isprintable() else each.encode("unicode_escape").decode() for each in text)


def joined(phrases: Iterable[str], last: str = "and") -> str:
    *first, final = dict.fromkeys(phrases)
    return f"{', '.join(first)} {last} {final}" if first else final


def name_of(place: Place) -> str:
    """A place as in 'the button “Close”'."""
    label = place.get("label") or place.get("title")
    return f"the {place.noun} {literal(label)}" if label else f"the {place.noun}"


def value_in_words(value: Any, data: str = "") -> str:
    """A constant, a reference, or a value that holds references. `data` says what the fields are fields of."""

    def in_words(reference: Reference) -> str:
        owner = f" of {data}" if data and reference.kind == "field" else ""
        return f"the {reference.kind} {literal(reference.name)}{owner}"

    if reference := as_reference(value):
        return in_words(reference)
    inner = [*map(in_words, references_in(value))]
    return f"{literal(value)}, filled in with {joined(inner)}" if inner else literal(value)


def conditions_in_words(place: Place, name: str) -> str:
    return joined(test for condition in conditions_of(place, name) for test in _tests_in_words(condition))


def _tests_in_words(condition: Json) -> Iterable[str]:
    subject = subject_of(condition)
    for test in (test for test in TESTS if test in condition):
        given = condition[test] if isinstance(condition[test], list) else [condition[test]]
        others = (
            "empty" if each == "" else value_in_words(each) if as_reference(each) else literal(each) for each in given
        )
        yield f"the {subject.kind} {literal(subject.name)} {_TEST_WORDS[test]} {joined(others, 'or')}"


def data_given_to(place: Place, own_tool: str) -> str:
    """Where the fields at a place come from, as in 'a row of “/issues” in the result of list_issues'."""
    if not (parent := place.parent):
        return f"the result of {own_tool}"
    if place.holder == "show":
        return f"the answer of {parent.get('tool', own_tool)}"
    data = data_shown_by(parent, own_tool)
    return f"a row of {data}" if is_for_each_row(place) else data


def data_shown_by(place: Place, own_tool: str) -> str:
    data = data_given_to(place, own_tool)
    if place.get("from"):
        data = f"{literal(place.get('from'))} in {data}"
    return f"{data} (where {conditions_in_words(place, 'where')})" if place.get("where") else data


def is_for_each_row(place: Place) -> bool:
    """Whether the place's parent draws it for a row, rather than for all of its data."""
    if not place.parent:
        return False
    declaration = place.parent.declaration
    return declaration.repeats_per_row or (place.holder in ("detail", "actions") and not declaration.shows_one_record)


def click_that_reveals(place: Place) -> str | None:
    """The last thing that a person does before the place shows, or None if it shows from the start."""
    for inner, outer in place.steps_outward():
        if inner.holder == "detail":
            return f"a row of {name_of(outer)} is opened"
        if inner.holder == "show" and outer.type != "query":
            return f"{name_of(outer)} has its answer"
        if inner.holder == "tabs" and not inner.path.endswith("/0"):
            return f"{name_of(inner)} is chosen"
        if outer.get("collapsed"):
            return f"{name_of(outer)} is unfolded"
    return None
