"""Adding a part that shows data or words."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from genui.edits.sources import Source
from genui.spec.catalog import COMPONENTS
from studio.web.adjust.additions.questions import Addition, Plan, Questions
from studio.web.adjust.figures import plain_fields
from studio.web.adjust.inputs import Choice
from studio.web.adjust.names import field_choices, source_choices
from studio.web.adjust.properties import maximum_of
from studio.web.adjust.wording import LABELS

_SHOWING_DATA = ("table", "items", "cards", "record", "list", "tree")


def data_additions(questions: Questions) -> Iterator[Addition]:
    view, sources = questions.view, questions.context.sources or ()
    rows = [each for each in sources if each.is_rows]
    measured = [each for each in sources if view.measures(each)]
    series = [each for each in measured if each.is_rows]
    placed = [each for each in sources if each.fields_of_kind("latitude")]
    offered = {"metric": sources, "chart": rows, "sparkline": series, "progress": measured, "map": placed}
    asks = {"metric": _metric, "chart": _chart, "sparkline": _sparkline, "progress": _progress, "map": _map}
    for kind, fitting in offered.items():
        if fitting:
            yield Addition(kind, _noun(kind), "Data", kind, partial(asks[kind], fitting))
    for kind in _SHOWING_DATA:
        if fitting := [each for each in sources if kind == "tree" or each.is_rows != (kind == "record")]:
            yield Addition(kind, _noun(kind), "Data", kind, partial(_data, kind, fitting))


def _noun(kind: str) -> str:
    return (COMPONENTS[kind].noun or kind).capitalize()


def _bound(questions: Questions, source: Source, op: str, **given: Any) -> Plan:
    return lambda: [{"op": op, "from": source.pointer} | questions.inside | given]


def _metric(sources: Sequence[Source], questions: Questions) -> Plan:
    source = questions.source(sources)
    if not source.is_rows:
        name = questions.choose("field", "Value", field_choices(plain_fields(source)))
        return _bound(questions, source, "add_metric", field=name)
    values = [Choice("count", "The number of rows"), *field_choices(questions.view.measures(source), "of:")]
    name = questions.choose("field", "Value", values).partition(":")[2]
    return _bound(questions, source, "add_metric", **({"field": name} if name else {"aggregate": "count"}))


def _chart(sources: Sequence[Source], questions: Questions) -> Plan:
    source = questions.source(sources)
    measures = questions.view.measures(source)
    axes = [*source.fields_of_kind("date", "year", "status"), *plain_fields(source)]
    x = questions.choose("x", LABELS["x"], field_choices(axes))
    values = [*field_choices((each for each in measures if each != x), "of:"), Choice("count", "The number of rows")]
    y = questions.choose("y", LABELS["y"], values).partition(":")[2]
    kind = "line" if x in source.fields_of_kind("date", "year") and y else "bar"
    return _bound(questions, source, "add_chart" if y else "add_count_chart", kind=kind, x=x, y=[y] if y else None)


def _sparkline(sources: Sequence[Source], questions: Questions) -> Plan:
    source = questions.source(sources)
    name = questions.choose("field", "Value", field_choices(questions.view.measures(source)))
    return _bound(questions, source, "add_sparkline", field=name)


def _progress(sources: Sequence[Source], questions: Questions) -> Plan:
    source = questions.source(sources)
    name = questions.choose("field", "Value", field_choices(questions.view.measures(source)))
    maximum = maximum_of(questions.type("max", LABELS["max"], "A field or a number", usual=""))
    given = {"maxField": maximum or None} if isinstance(maximum, str) else {"max": maximum}
    return _bound(questions, source, "add_progress", field=name, **given)


def _map(sources: Sequence[Source], questions: Questions) -> Plan:
    return _bound(questions, questions.source(sources), "add_map")


def _data(kind: str, sources: Sequence[Source], questions: Questions) -> Plan:
    return _bound(questions, questions.source(sources), "add_part", kind=kind)


def ask_words(kind: str, questions: Questions) -> Plan:
    text = questions.type("text", LABELS["text"])
    return lambda: [{"op": "insert", "component": {"type": kind, "text": text}} | questions.position]


def ask_pack(name: str, questions: Questions) -> Plan:
    sources = questions.context.sources
    whole = [Choice(".", "The whole result"), *source_choices(each for each in sources or () if each.pointer)]
    pointer = questions.choose("from", LABELS["from"], whole)[1:] if whole[1:] else ""
    position = questions.position if questions.holder else {"to": "top"}
    return lambda: [{"op": "insert", "component": {"type": name, "from": pointer or None}} | position]
