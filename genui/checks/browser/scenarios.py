"""The results that a view is tried on."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any

from genui.checks.browser import variations
from genui.checks.places import root_of
from genui.checks.subject import Json, Subject
from genui.checks.wording import quoted
from genui.reading import read_result
from genui.spec import has_custom_code, is_widget


class Purpose(Enum):
    DATA = auto()
    """A sample with data, which the view must show."""
    EDGE = auto()
    """A result that the view must only cope with."""
    ALTERED = auto()
    """A sample with altered values. It only shows whether the view follows its data, and no other check judges it."""


@dataclass(frozen=True, eq=False)
class Scenario:
    name: str
    """A phrase such as "an empty result", which follows "On" in a message."""
    purpose: Purpose
    arguments: Json
    result: Json
    data: Any = None
    original: "Scenario | None" = None


def scenarios_of(subject: Subject) -> list[Scenario]:
    """The scenarios to show. The screenshots are taken of the first."""
    with_data, others = [], []
    for sample in subject.samples:
        name, reading = f"the sample {quoted(sample.name)}", read_result(sample.result)
        if reading.status == "ok":
            with_data.append(Scenario(name, Purpose.DATA, sample.arguments, sample.result, reading.data))
        else:
            others.append(Scenario(name, Purpose.EDGE, sample.arguments, sample.result))
    if is_widget(subject.spec):
        # A widget was written for its tool's real results, and may need a form that the made-up results lack.
        return with_data + others or [Scenario("an empty result", Purpose.EDGE, {}, variations.emptied(None))]
    sources = [scenario for scenario in with_data if scenario.data is not None]
    arguments, data = (sources[0].arguments, sources[0].data) if sources else ({}, None)
    others += [
        Scenario("an empty result", Purpose.EDGE, arguments, variations.emptied(data)),
        Scenario("an error result", Purpose.EDGE, arguments, variations.ERROR),
    ]
    if sources:
        others.append(Scenario("a large result", Purpose.EDGE, arguments, variations.enlarged(data)))
    if has_custom_code(subject.spec):
        others += [
            Scenario("altered data", Purpose.ALTERED, each.arguments, variations.altered(each.data), original=each)
            for each in sources
        ]
    return with_data + others


def plan_of(subject: Subject, scenarios: Sequence[Scenario], browser: str) -> Json:
    """The driver's input."""
    places = list(root_of(subject.spec).walk())
    openers = {opener for place in places for name, opener in place.declaration.openers.items() if place.get(name)}
    return {
        "browser": browser,
        "html": subject.html(),
        "tool": _as_text(subject.definition),
        "openers": ",".join(f".output {opener}" for opener in sorted(openers)),
        "is_preview": subject.is_preview,
        "has_code": has_custom_code(subject.spec) or is_widget(subject.spec),
        "scenarios": [
            {"arguments": _as_text(scenario.arguments), "result": _as_text(scenario.result)} for scenario in scenarios
        ],
    }


def _as_text(value: Json) -> str:
    """JSON that a browser can parse: Python also writes NaN and Infinity."""
    return json.dumps(json.loads(json.dumps(dict(value)), parse_constant=lambda _: None))
