"""Judges whether a view shows its samples' data.

A view may rightly show a total or a picture in place of any one value. So no value is required: the faults are signs
that the data did not arrive at all.
"""

import json
import re
from collections.abc import Iterator
from typing import Any

from genui.checks.browser.recording import CustomCapture, Recording
from genui.checks.browser.scenarios import Purpose, Scenario
from genui.checks.places import Place, queries_of, root_of
from genui.checks.static.expect import describe
from genui.checks.wording import quoted
from genui.lookup import PLACEHOLDER

_BROKEN_VALUE = re.compile(r"\bundefined\b|\bNaN\b|\[object \w+\]|\bInvalid Date\b|\{\{[^{}]+\}\}|\$\{[^{}]+\}")
_ABOUT_MEANING = re.compile(r"is no quantity|has no numbers to chart")
"""What a view says when it leaves out a figure for what its field means, which is no fault of a stored spec."""
_WORD = re.compile(r"[^\W_]+")
_MAX_WORDS_MATCHED = 3
_EXCERPT_REACH = 25


def data_faults(recording: Recording) -> Iterator[str]:
    scenarios = [scenario for scenario in recording.scenarios if scenario.purpose == Purpose.DATA]
    yield from _misfits(recording, scenarios)
    yield from _unbound(recording, scenarios)
    for place in recording.customs:
        seen = {scenario: captures for scenario in scenarios if (captures := recording.captures_of(place, scenario))}
        faults = [
            fault
            for scenario, captures in seen.items()
            if (fault := _custom_fault(recording, place, scenario, captures))
        ]
        faults = [
            *_undefined_texts(place, [capture for captures in seen.values() for capture in captures]),
            *faults[:1],
        ]
        yield from (f"{place}: {fault}" for fault in faults)


def widget_shows_data(recording: Recording) -> bool:
    steps = [step for step in recording.steps if step.scenario.purpose == Purpose.DATA]
    return any(_shows_some(capture.text, step.scenario.data) for step in steps for capture in step.customs)


def _misfits(recording: Recording, scenarios: list[Scenario]) -> Iterator[str]:
    """A tool may answer in several shapes, so only a misfit that every sample has is a fault."""
    notes = [
        {note for step in recording.steps_of(scenario) if step.view for note in step.view.misfits[:1]}
        for scenario in scenarios
    ]
    for note in sorted(set.intersection(*notes)):
        if recording.subject.stored and _ABOUT_MEANING.search(note):
            continue
        where = scenarios[0].name if len(scenarios) == 1 else "every sample"
        # The note does not say whether it is about the result or about a query's answer.
        shape = "" if queries_of(recording.subject.spec) else f" The data is {describe(scenarios[0].data)}."
        yield f"On {where}, the view gave way to the standard one: {note}{shape}"


def _unbound(recording: Recording, scenarios: list[Scenario]) -> Iterator[str]:
    """Faults a view that has no data component, unless the placeholders in its texts show some of the data."""
    places = list(root_of(recording.subject.spec).walk())
    if any(place.declaration.shows_data or place.get("fields") for place in places):
        return
    views = [step.view for scenario in scenarios for step in recording.steps_of(scenario) if step.view]
    text = " ".join(view.own_text for view in views)
    has_field = any(PLACEHOLDER.search(each) for place in places for each in place.node.values() if type(each) is str)
    if queries := queries_of(recording.subject.spec):
        if not has_field and all(query.get("show") for query in queries):
            yield f'{queries[0]}: No component shows any of its answer. Leave "show" out, or add one that does.'
        return
    is_shown = any(view.has_graphics for view in views) or any(
        _shows_some(text, scenario.data) for scenario in scenarios
    )
    if not (has_field and is_shown):
        yield (
            f"On {scenarios[0].name}, no component shows any of the data, which is {describe(scenarios[0].data)}. "
            'Add one that does, such as "auto".'
        )


def _undefined_texts(place: Place, captures: list[CustomCapture]) -> Iterator[str]:
    for site in dict.fromkeys(site for capture in captures for site in capture.was_undefined):
        if all(capture.was_undefined.get(site, True) for capture in captures):
            number, shape = int(site.partition(":")[0]), describe_shape(json.loads(captures[0].data))
            yield (
                f"Line {number} of the script sets a text that is undefined on every sample, so a field's name may be "
                f"wrong. view.data is {shape}. The line is: {place.script_line(number)}"
            )


def _custom_fault(recording: Recording, place: Place, scenario: Scenario, captures: list[CustomCapture]) -> str | None:
    if all(capture.is_blank for capture in captures):
        return None  # The "blank" check reports this.
    data = json.loads(captures[0].data)
    shape = f"view.data is {describe_shape(data)}."
    for capture in captures:
        for broken in _BROKEN_VALUE.finditer(capture.text):
            if broken[0] not in capture.data and not _is_label(broken[0], place):
                text, excerpt = broken[0], _around(broken)
                cause = "Only the script can fill in values." if text[-1] == "}" else "A field's name may be wrong."
                return f"On {scenario.name}, it shows {quoted(text)} for a value, in {quoted(excerpt)}. {cause} {shape}"
    if not any(_values_in(data)) or _is_beside_data(recording, place):
        return None
    if not any(_could_be_data(capture) for capture in captures):
        return f"On {scenario.name}, it shows only {quoted(captures[0].text)}, and no value of the data. {shape}"
    altered = [
        capture
        for each in recording.scenarios
        if each.original is scenario
        for capture in recording.captures_of(place, each)
    ]
    if _fingerprints(altered) == _fingerprints(captures) and altered[0].data != captures[0].data:
        return (
            f"It looks the same on {scenario.name} as on other data. "
            f"Draw from view.data in the script, and write no value of a sample into the code. {shape}"
        )
    return None


def _around(found: re.Match[str]) -> str:
    """An excerpt around a match, in whole words, since redaction could not recognise half of a secret."""
    words = re.finditer(r"\S+", found.string)
    start, end = found.start() - _EXCERPT_REACH, found.end() + _EXCERPT_REACH
    return " ".join(word[0] for word in words if start <= word.start() and word.end() <= end) or found[0]


def _is_label(text: str, place: Place) -> bool:
    """Whether the code itself spells out this word for people to read."""
    return text[-1] != "}" and bool(re.search(rf"\b{re.escape(text)}\b", place.get("html", "")))


def _is_beside_data(recording: Recording, place: Place) -> bool:
    """A legend or a control need show no data, if it asks for none and another component does."""
    others = [each for each in root_of(recording.subject.spec).walk() if each.path != place.path]
    asks_for_data = "data" in place.get("script", "") + place.get("html", "")
    return not asks_for_data and any(each.declaration.shows_data and each.type != "custom" for each in others)


def _could_be_data(capture: CustomCapture) -> bool:
    """A number may be a total, and a picture may stand for anything."""
    return (
        capture.has_graphics
        or bool(re.search(r"\d", capture.text))
        or _shows_some(capture.text, json.loads(capture.data))
    )


def _shows_some(text: str, data: Any) -> bool:
    """Whether the text holds any value of the data. Case, punctuation and the end of a long value may differ."""
    shown = f" {' '.join(_WORD.findall(text.casefold()))} "
    beginnings = (_WORD.findall(value.casefold())[:_MAX_WORDS_MATCHED] for value in _values_in(data))
    if isinstance(data, str):
        beginnings = ([word] for word in _WORD.findall(data.casefold()))
    return any(words and f" {' '.join(words)} " in shown for words in beginnings)


def _values_in(data: Any) -> Iterator[str]:
    if isinstance(data, dict | list):
        for member in data.values() if isinstance(data, dict) else data:
            yield from _values_in(member)
    elif data is not None:
        yield data if isinstance(data, str) else json.dumps(data)


def _fingerprints(captures: list[CustomCapture]) -> set[int]:
    return {capture.fingerprint for capture in captures}


def describe_shape(data: Any) -> str:
    """Describes the data as `describe` does, and also the lists directly inside it."""
    members = data.items() if isinstance(data, dict) else ()
    lists = [f"; its {quoted(key)} is {describe(value)}" for key, value in members if value and isinstance(value, list)]
    return describe(data) + "".join(lists[:2])
