"""The results that a view is tried on."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from typing import Any

from genui.checks.browser import variations
from genui.checks.places import Place, queries_of, root_of
from genui.checks.references import EFFECTS
from genui.checks.subject import Json, Sample, Subject
from genui.checks.wording import listed, quoted
from genui.definitions import is_app
from genui.input_schemas import default_arguments
from genui.reading import read_result
from genui.spec import has_custom_code, is_widget, tools_queried

Answers = Mapping[str, Sequence[Sample]]
"""The samples that answer a view's queries, by the name of each queried tool."""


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
    answers: Answers = field(default_factory=dict)


def scenarios_of(subject: Subject) -> list[Scenario]:
    """The scenarios to show. The screenshots are taken of the first."""
    data = {tool: _with_data(subject.samples_of(tool)) for tool in sorted(tools_queried(subject.spec))}
    answers = {tool: [sample for sample, _ in found] or subject.samples_of(tool) for tool, found in data.items()}
    has_answers = any(data.values())
    if is_app(subject.definition):
        name = "the samples of its queries" if has_answers else "opening"
        own = [Scenario(name, Purpose.DATA if has_answers else Purpose.EDGE, {}, variations.result_of("Opened."))]
    else:
        own = _own_scenarios(subject)
    scenarios = [replace(each, answers=answers) for each in own]
    if has_answers:
        scenarios += _answer_scenarios(subject, scenarios[0], data)
    if has_custom_code(subject.spec) and not is_widget(subject.spec):
        sources = [
            each for each in scenarios if each.purpose == Purpose.DATA and (each.data is not None or has_answers)
        ]
        scenarios += map(_altered, sources)
    return scenarios


def _tries_large_data(subject: Subject) -> bool:
    """Large data takes longest, and built-in components cope with it, so an author need not wait for that trial."""
    return not subject.is_preview or has_custom_code(subject.spec)


def _with_data(samples: Sequence[Sample]) -> list[tuple[Sample, Any]]:
    readings = [(sample, read_result(sample.result)) for sample in samples]
    return [(sample, reading.data) for sample, reading in readings if reading.status == "ok"]


def _answer_scenarios(
    subject: Subject, first: Scenario, data: Mapping[str, list[tuple[Sample, Any]]]
) -> Iterator[Scenario]:
    """Shows the first result again with each sample of the queried tools, and with empty and large answers."""
    sampled = {tool: found for tool, found in data.items() if found}

    def answered(how: str, purpose: Purpose, samples: Mapping[str, Sample]) -> Scenario:
        answers = {**first.answers, **{tool: [sample] for tool, sample in samples.items()}}
        return replace(first, name=f"{first.name}, with {how}", purpose=purpose, answers=answers)

    several = {tool: found for tool, found in sampled.items() if len(found) > 1}
    for turn in range(max(map(len, several.values()), default=0)):
        samples = {tool: found[turn][0] for tool, found in several.items() if turn < len(found)}
        yield answered(f"queries answered by {listed(each.name for each in samples.values())}", first.purpose, samples)
    empty = {tool: Sample("empty", {}, variations.emptied(found[0][1])) for tool, found in sampled.items()}
    yield answered("empty answers to the queries", Purpose.EDGE, empty)
    # No tool gives its largest answer for every card at once.
    repeated = {query.get("tool") for query in queries_of(subject.spec) if query.is_repeated}
    large = {
        tool: Sample("large", {}, variations.enlarged(found[0][1]))
        for tool, found in sampled.items()
        if tool not in repeated and found[0][1] is not None
    }
    if large and _tries_large_data(subject):
        yield answered("large answers to the queries", Purpose.EDGE, large)


def _altered(original: Scenario) -> Scenario:
    def alter(sample: Sample) -> Sample:
        data = read_result(sample.result).data
        return sample if data is None else replace(sample, result=variations.altered(data))

    result = original.result if original.data is None else variations.altered(original.data)
    answers = {tool: [*map(alter, samples)] for tool, samples in original.answers.items()}
    return Scenario("altered data", Purpose.ALTERED, original.arguments, result, original=original, answers=answers)


def _own_scenarios(subject: Subject) -> list[Scenario]:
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
    if sources and _tries_large_data(subject):
        others.append(Scenario("a large result", Purpose.EDGE, arguments, variations.enlarged(data)))
    return with_data + others


def plan_of(subject: Subject, scenarios: Sequence[Scenario], browser: str) -> Json:
    """The driver's input."""
    places = list(root_of(subject.spec).walk())
    openers = {opener for place in places for name, opener in place.declaration.openers.items() if place.get(name)}
    # A query or a component may wait for a row to be picked. Such a button changes nothing outside the view.
    openers |= {f'button[data-part="{place.path}"]' for place in places if _only_sets_state(place, subject)}
    return {
        "browser": browser,
        "html": subject.html(),
        "tool": _as_text(subject.definition),
        "openers": ",".join(f".output {opener}" for opener in sorted(openers)),
        "is_preview": subject.is_preview,
        "has_code": has_custom_code(subject.spec) or is_widget(subject.spec),
        "scenarios": [
            {
                "arguments": _as_text(scenario.arguments),
                "result": _as_text(scenario.result),
                "answers": _as_text(
                    {tool: _sampled_tool(subject, tool, samples) for tool, samples in scenario.answers.items()}
                ),
            }
            for scenario in scenarios
        ],
    }


def _only_sets_state(place: Place, subject: Subject) -> bool:
    has_other_effect = any(map(place.get, (*EFFECTS, "refresh")))
    return (
        "set" in place.node and not has_other_effect and place.get("set").keys() <= subject.spec.get("state", {}).keys()
    )


def _sampled_tool(subject: Subject, tool: str, samples: Sequence[Sample]) -> Json:
    """A queried tool as `host/sample-answers.js` takes it. The static checks have made sure that it is read-only."""
    defaults = default_arguments(subject.tools.get(tool, {}).get("inputSchema"))
    return {"readOnly": True, "defaults": defaults, "samples": [vars(sample) for sample in samples]}


def _as_text(value: Json) -> str:
    """JSON that a browser can parse: Python also writes NaN and Infinity."""
    return json.dumps(json.loads(json.dumps(dict(value)), parse_constant=lambda _: None))
