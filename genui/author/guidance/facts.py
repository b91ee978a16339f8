"""What a cue can ask about a request and its view, besides words."""

import re
from collections.abc import Callable, Iterable

from genui.author.examples import stems_of
from genui.author.guidance.mentions import Mentions, unquoted
from genui.edits import HOLDERS, View, hidden_in
from genui.edits.sources import MEASURES
from genui.spec.catalog import COMPONENTS

_NEW_NAME = re.compile(r"""(?:\b(?:to|be|as|read)|->|→)\s+["“']?[A-Z][a-z]""")
_NUMBER = re.compile(r"\d|\b(?:three|four|five|six|eight|ten|twelve|dozen|fifteen|twenty|thirty|fifty|hundred)s?\b")
_BEFORE_A_TITLE = re.compile(r"\b(?:to|as|it|this)\b|:")
_CHART_KINDS = ("line", "area", "bar", "donut", "scatter")


def filtered_fields(view: View) -> set[str]:
    return {name for place in view.places("table") for name in place.node.get("filters", ())}


def _of_kind(said: Mentions, names: Iterable[str], *kinds: str) -> set[str]:
    return {name for name in names if name in said.all_fields and said.all_fields[name].kind in kinds}


def _measures(said: Mentions) -> set[str]:
    return _of_kind(said, said.fields, *MEASURES)


def _hidden(view: View) -> set[str]:
    return {name for place in view.places(*HOLDERS) for name in hidden_in(view, place)}


def _axes(view: View) -> set[str]:
    return {place.node.get("x", "") for place in view.places("chart")}


def _plotted(view: View) -> set[str]:
    return {name for place in view.places("chart") for name in place.node.get("y", ())}


def _names_a_field_outside_a_title(said: Mentions) -> bool:
    before = stems_of(_BEFORE_A_TITLE.split(said.request)[:1]) - stems_of(["title name"])
    return bool(stems_of(said.fields) & before)


def _means_a_metric_not_a_column(said: Mentions) -> bool:
    in_rows = {name for source in said.view.context.sources or () if source.is_rows for name in source.fields}
    of_metrics = {said.view.find(name).node.get("field") for name in said.metrics}
    return bool(said.metrics and (said.aggregates or not said.fields or of_metrics & (_hidden(said.view) - in_rows)))


TESTS: dict[str, Callable[[Mentions], object]] = {
    "field": lambda said: said.fields,
    "fields": lambda said: len(said.fields) > 1,
    "field outside title": _names_a_field_outside_a_title,
    "measure": _measures,
    "implied measure": lambda said: _of_kind(said, said.implied_fields, *MEASURES),
    "measures": lambda said: len(_measures(said)) > 1,
    "hidden": lambda said: _hidden(said.view).intersection(said.fields),
    "unplotted": lambda said: said.view.places("chart") and _measures(said) - _plotted(said.view),
    "off axis": lambda said: said.view.places("chart") and set(said.fields) - _measures(said) - _axes(said.view),
    "tool": lambda said: said.tools,
    "button": lambda said: said.buttons,
    "metric": lambda said: said.metrics,
    "metric in words": _means_a_metric_not_a_column,
    "new total": lambda said: said.aggregates and not said.metrics,
    "component": lambda said: said.components,
    "components": lambda said: len(said.components) > 1,
    "titled component": lambda said: said.titled_components,
    "number": lambda said: _NUMBER.search(said.request.lower()),
    "new name": lambda said: _NEW_NAME.search(said.request),
    "quote": lambda said: unquoted(said.request) != said.request,
    "percent": lambda said: "%" in said.request,
    "currency": lambda said: re.search("[$€£¥₹]", said.request),
    "filter": lambda said: filtered_fields(said.view),
    "timeline": lambda said: _of_kind(said, _axes(said.view), "date"),
    "link": lambda said: _of_kind(said, said.all_fields, "link"),
}
FACTS = {*TESTS, *(f"has {name}" for name in COMPONENTS), *(f"{kind} chart" for kind in _CHART_KINDS)}


def facts_of(said: Mentions) -> set[str]:
    """Those that hold."""
    return {
        *(fact for fact, holds in TESTS.items() if holds(said)),
        *(f"has {place.type}" for place in said.view.places()),
        *(f"{place.node.get('kind')} chart" for place in said.view.places("chart")),
    }
