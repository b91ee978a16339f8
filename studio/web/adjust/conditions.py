"""The settings for `when`, which shows a part, and for `where`, which keeps rows."""

from collections.abc import Callable, Sequence
from typing import Any

from genui.edits import EditError
from studio.upstream.listing import Json
from studio.web.adjust.inputs import Choice, Edits, Group, Input, Setting, select
from studio.web.adjust.names import field_choices, fields_of
from studio.web.adjust.parts import Part
from studio.web.adjust.values import FIXED, Origins, as_text, constant_of, origin_of, untyped
from studio.web.adjust.wording import LABELS

_TESTS = ("is", "isNot", "above", "below")
_MAX_CONDITIONS = 8
_MAX_SUGGESTIONS = 20
_HINT = "All must hold. Separate several values with commas, and leave the value empty to test for none."


def condition_group(part: Part, key: str, origins: Origins) -> Group | None:
    """A row for each test, and an empty row for the next. None if there is nothing to test."""
    given = part.node.get(key, [])
    tests = [
        {subject: each[subject], test: each[test]}
        for each in (given if isinstance(given, list) else [given])
        for subject in each.keys() & {"field", "state"}
        for test in _TESTS
        if test in each
    ]
    if not (tests or origins.source or origins.states):
        return None

    def storer(index: int) -> Callable[[Json | None], Edits]:
        def store(test: Json | None) -> Edits:
            kept = [*tests[:index], *filter(None, [test]), *tests[index + 1 :]]
            return part.change(**{key: kept[0] if len(kept) == 1 else kept or None})

        return store

    rows = [_test(f"{key}:{index}", test, origins, storer(index)) for index, test in enumerate(tests)]
    if len(tests) < _MAX_CONDITIONS:
        rows.append(_next_test(f"{key}:{len(tests)}", origins, storer(len(tests))))
    return Group(LABELS[key], rows, is_folded=not tests, hint=_HINT if tests else "")


def _subjects(origins: Origins) -> list[Choice]:
    states = [Choice(f"state:{name}", f"Current {name}", "State") for name in origins.states]
    return [*field_choices(fields_of(origins.source), "field:", "Fields"), *states]


def _values_of(subject: str, origins: Origins) -> list[Any]:
    """The plain values that the field has in the samples."""
    kind, _, name = subject.partition(":")
    held = origins.source.values_of(name) if origins.source and kind == "field" else ()
    return list(dict.fromkeys(each for each in held if isinstance(each, str | int | float)))


def _next_test(name: str, origins: Origins, store: Callable[[Json | None], Edits]) -> Setting:
    def add(subject: str) -> Edits:
        """A new test holds for the first sample, so that the part does not vanish from the preview."""
        kind, _, field = subject.partition(":")
        values = _values_of(subject, origins)
        return store({kind: field} | ({"is": values[0]} if values else {"isNot" if kind == "state" else "is": ""}))

    control = select(name, "Add a condition", "", _subjects(origins), blank="Add a condition", has_visible_label=False)
    return Setting([control], add)


def _test(name: str, condition: Json, origins: Origins, store: Callable[[Json | None], Edits]) -> Setting:
    (kind, field), (test, value) = condition.items()
    subject, origin = f"{kind}:{field}", origin_of(value)
    known = [as_text(each) for each in _values_of(subject, origins)]
    suggestions = [Choice(each, each) for each in known[:_MAX_SUGGESTIONS]]
    inputs = [
        select(name, "What is tested", subject, _subjects(origins), blank="Remove this condition"),
        select(f"test:{name}", "Test", test, [Choice(each, LABELS[each]) for each in _TESTS]),
        select(f"origin:{name}", "Compared with", origin, origins.choices()),
        Input(f"fixed:{name}", "Value to compare with", as_text(value) if origin == FIXED else "", choices=suggestions),
    ]
    for each in inputs:
        each.has_visible_label = False

    def edits(subject: str, test: str, origin: str, text: str) -> Edits:
        if not subject:
            return store(None)
        kind, _, field = subject.partition(":")
        value = _constant(test, text.strip(), known) if origin == FIXED else origins.value(origin, "", untyped())
        return store({kind: field, test: value})

    return Setting(inputs, edits)


def _constant(test: str, text: str, known: Sequence[str]) -> Any:
    if test in ("above", "below"):
        if not text:
            raise EditError("Type a number, or a date such as 2026-03-01.")
        return constant_of(text, untyped())
    is_list = "," in text and text not in known
    return [each.strip() for each in text.split(",")] if is_list else text
