"""Judges whether a view shows its samples' data.

A view may rightly show a total or a picture in place of any one value. So no value is required: the faults are signs
that the data did not arrive at all.
"""

import json
import re
from collections.abc import Iterator
from typing import Any

from genui.checks.browser.scenes import Purpose, Scene
from genui.checks.browser.trial import CustomLook, Trial
from genui.checks.places import Place, root_of
from genui.checks.static.needs import describe
from genui.checks.wording import quoted
from genui.spec.fields import PLACEHOLDER

_JUNK = re.compile(r"\bundefined\b|\bNaN\b|\[object \w+\]|\bInvalid Date\b|\{\{[^{}]+\}\}|\$\{[^{}]+\}")
_WORD = re.compile(r"[^\W_]+")
_NO_DATA_OF_THEIR_OWN = ("stack", "grid", "section", "tabs", "card", "heading", "text", "badge", "image", "button", "")
_MAX_WORDS_MATCHED = 3
_EXCERPT_REACH = 25


def data_faults(trial: Trial) -> Iterator[str]:
    scenes = [scene for scene in trial.scenes if scene.purpose == Purpose.DATA]
    yield from _misfits(trial, scenes)
    yield from _unbound(trial, scenes)
    for place in trial.customs:
        seen = {scene: looks for scene in scenes if (looks := trial.looks_at(place, scene))}
        faults = [fault for scene, looks in seen.items() if (fault := _custom_fault(trial, place, scene, looks))]
        faults = [*_undefined_texts(place, [look for looks in seen.values() for look in looks]), *faults[:1]]
        yield from (f"{place}: {fault}" for fault in faults)


def widget_shows_data(trial: Trial) -> bool:
    steps = [step for step in trial.steps if step.scene.purpose == Purpose.DATA]
    return any(_shows_some(look.text, step.scene.data) for step in steps for look in step.customs)


def _misfits(trial: Trial, scenes: list[Scene]) -> Iterator[str]:
    """A tool may answer in several shapes, so only a misfit that every sample has is a fault."""
    notes = [
        {note for step in trial.steps_of(scene) if step.view for note in step.view.misfits[:1]} for scene in scenes
    ]
    for note in sorted(set.intersection(*notes)):
        where = scenes[0].name if len(scenes) == 1 else "every sample"
        yield f"On {where}, the view gave way to the standard one: {note} The data is {describe(scenes[0].data)}."


def _unbound(trial: Trial, scenes: list[Scene]) -> Iterator[str]:
    """A data component that fits shows its data. Without one, the data can only be in the spec's texts."""
    places = list(root_of(trial.subject.spec).walk())
    if any(place.type not in _NO_DATA_OF_THEIR_OWN or place.get("fields") for place in places):
        return
    views = [step.view for scene in scenes for step in trial.steps_of(scene) if step.view]
    text = " ".join(view.own_text for view in views)
    has_field = any(PLACEHOLDER.search(each) for place in places for each in place.node.values() if type(each) is str)
    is_shown = any(view.has_graphics for view in views) or any(_shows_some(text, scene.data) for scene in scenes)
    if not (has_field and is_shown):
        yield (
            f"On {scenes[0].name}, no component shows any of the data, which is {describe(scenes[0].data)}. "
            'Add one that does, such as "auto".'
        )


def _undefined_texts(place: Place, looks: list[CustomLook]) -> Iterator[str]:
    for site in dict.fromkeys(site for look in looks for site in look.was_undefined):
        if all(look.was_undefined.get(site, True) for look in looks):
            number = int(site.partition(":")[0])
            yield (
                f"Line {number} of the script sets a text that is undefined on every sample, so a field's name may be "
                f"wrong. view.data is {outline(json.loads(looks[0].data))}. The line is: {place.script_line(number)}"
            )


def _custom_fault(trial: Trial, place: Place, scene: Scene, looks: list[CustomLook]) -> str | None:
    if all(look.is_blank for look in looks):
        return None  # Another check says so.
    data = json.loads(looks[0].data)
    shape = f"view.data is {outline(data)}."
    for look in looks:
        for junk in _JUNK.finditer(look.text):
            if junk[0] not in look.data and not _is_label(junk[0], place):
                excerpt = _around(junk)
                cause = "Only the script can fill in values." if junk[0][-1] == "}" else "A field's name may be wrong."
                return f"On {scene.name}, it shows {quoted(junk[0])} for a value, in {quoted(excerpt)}. {cause} {shape}"
    if not any(_values_in(data)) or _is_beside_data(trial, place):
        return None
    if not any(_could_be_data(look) for look in looks):
        return f"On {scene.name}, it shows only {quoted(looks[0].text)}, and no value of the data. {shape}"
    contrasts = [look for each in trial.scenes if each.original is scene for look in trial.looks_at(place, each)]
    if _fingerprints(contrasts) == _fingerprints(looks) and contrasts[0].data != looks[0].data:
        return (
            f"It looks the same on {scene.name} as on other data. "
            f"Draw from view.data in the script, and write no value of a sample into the code. {shape}"
        )
    return None


def _around(found: re.Match[str]) -> str:
    """Whole words only: redaction could not recognise the second half of a key."""
    words = re.finditer(r"\S+", found.string)
    start, end = found.start() - _EXCERPT_REACH, found.end() + _EXCERPT_REACH
    return " ".join(word[0] for word in words if start <= word.start() and word.end() <= end) or found[0]


def _is_label(text: str, place: Place) -> bool:
    """Whether the code itself spells out this word for people to read."""
    return text[-1] != "}" and bool(re.search(rf"\b{re.escape(text)}\b", place.get("html", "")))


def _is_beside_data(trial: Trial, place: Place) -> bool:
    """A legend or a control need show no data, if it asks for none and another component does."""
    others = [each for each in root_of(trial.subject.spec).walk() if each.path != place.path]
    asks_for_data = "data" in place.get("script", "") + place.get("html", "")
    return not asks_for_data and any(each.type not in (*_NO_DATA_OF_THEIR_OWN, "custom") for each in others)


def _could_be_data(look: CustomLook) -> bool:
    """A number may be a total, and a picture may stand for anything."""
    return look.has_graphics or bool(re.search(r"\d", look.text)) or _shows_some(look.text, json.loads(look.data))


def _shows_some(text: str, data: Any) -> bool:
    """Case, punctuation and the end of a long text may differ."""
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


def _fingerprints(looks: list[CustomLook]) -> set[int]:
    return {look.fingerprint for look in looks}


def outline(data: Any) -> str:
    """Goes one level further than `describe`, to where the rows are."""
    members = data.items() if isinstance(data, dict) else ()
    lists = [f"; its {quoted(key)} is {describe(value)}" for key, value in members if value and isinstance(value, list)]
    return describe(data) + "".join(lists[:2])
