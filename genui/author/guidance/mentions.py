"""What of a view and its data a request names."""

import re
from functools import cached_property

from genui.author.examples import stems_of
from genui.edits import HOLDERS, Place, View, button_labels, columns_of

_QUOTED = re.compile(r"""["“].+?["”]|(?<!\w)'.+?'(?!\w)""")
_VAGUE = stems_of(["id by per count total number get list find search"])
_AGGREGATE_WORDS = {
    "sum": stems_of(["total sum"]),
    "average": stems_of(["average avg mean"]),
    "count": stems_of(["count many"]),
    "min": stems_of(["minimum min lowest"]),
    "max": stems_of(["maximum max highest peak"]),
}
_TYPE_WORDS = {
    "chart": stems_of(["chart graph plot pie donut bars"]),
    "table": stems_of(["table list rows"]),
    "cards": stems_of(["cards"]),
    "map": stems_of(["map"]),
    "record": stems_of(["details"]),
}
_COORDINATE_WORDS = stems_of(["coordinates coords gps"])
_KIND_WORDS = {
    "money": stems_of(["money price priciest cost charge spend spent expensive cheapest dearest revenue"]),
    "date": stems_of(["date newest oldest latest recent earliest soonest chronological daily week month trend"]),
    "latitude": _COORDINATE_WORDS,
    "longitude": _COORDINATE_WORDS,
}


class Mentions:
    def __init__(self, request: str, view: View, tool_name: str) -> None:
        self.request, self.view = request, view
        self.all_fields = {name: each for source in view.context.sources or () for name, each in source.fields.items()}
        self._tool_words = stems_of([tool_name])
        self._labels = {
            column["field"]: column.get("label", "")
            for place in view.places(*HOLDERS)
            for column in columns_of(view, place) or ()
        }
        headings = (place.node.get(key, "") for place in view.places() for key in ("title", "label"))
        names = {stems_of([name]) for name in (*self.all_fields, *self._labels.values(), *headings)}
        quoted_names = (quote for quote in _QUOTED.findall(request) if stems_of([quote]) in names)
        # In lower case too, so that "kWh" is also one word.
        self._said = stems_of([unquoted(request), unquoted(request).lower(), *quoted_names])

    @cached_property
    def fields(self) -> list[str]:
        """By their names or labels. A word that is all of one's name does not also count as part of another's."""
        texts = ((name, text) for name in self.all_fields for text in (name, self._labels.get(name, "")))
        whole = {name: text for name, text in texts if self._says(text)}
        # "The newest orders" names the rows, not the field order_id.
        rows = self._tool_words | stems_of(source.pointer for source in self.view.context.sources or ())
        rest = self._said - _VAGUE - rows - stems_of(whole.values())
        return [name for name in self.all_fields if name in whole or stems_of([name]) & rest]

    @cached_property
    def implied_fields(self) -> list[str]:
        """By a word for their kind, as "newest" implies a date, or by one of their values."""
        kinds = _KIND_WORDS.items()
        return [
            name
            for name, field in self.all_fields.items()
            if any(self._said & words and (field.kind == kind or stems_of([name]) & words) for kind, words in kinds)
            or (field.kind in ("status", "text") and any(self._says(str(value)) for value in field.examples))
        ]

    @cached_property
    def dates(self) -> list[str]:
        """The date fields that it names, or else all of them."""
        dates = [name for name, field in self.all_fields.items() if field.kind == "date"]
        return [name for name in dates if name in self.fields] or dates

    @cached_property
    def tools(self) -> list[str]:
        said = stems_of([self.request]) - self._tool_words - _VAGUE
        return best_of({name: len(stems_of([name]) & said) for name in self.view.context.tools})

    @cached_property
    def buttons(self) -> list[str]:
        said = stems_of([self.request])
        return [label for label in button_labels(self.view) if frozenset() < stems_of([label]) <= said]

    @cached_property
    def aggregates(self) -> list[str]:
        return [name for name, words in _AGGREGATE_WORDS.items() if self._said & words]

    @cached_property
    def metrics(self) -> list[str]:
        return best_of({name: self._likeness(place) for name, place in self.view.components("metric").items()})

    @cached_property
    def titled_components(self) -> list[str]:
        """Where the data has several parts, a part's name counts as the title of what shows it."""
        has_parts = sum(bool(source.fields) for source in self.view.context.sources or ()) > 1
        return [
            name
            for name, place in self.view.components().items()
            if self._says(place.node.get("title", ""))
            or (has_parts and place.type in HOLDERS and self._says(place.pointer))
        ]

    @cached_property
    def components(self) -> list[str]:
        by_name = {*self.metrics, *self.titled_components}
        return [
            name
            for name, place in self.view.components().items()
            if name in by_name or self._said.intersection(_TYPE_WORDS.get(place.type, ()))
        ]

    def _says(self, name: str) -> bool:
        return frozenset() < stems_of([name]) <= self._said

    def _likeness(self, metric: Place) -> int:
        own = stems_of([metric.node.get("label", "")]) - self._tool_words
        return len(self._said & own.union(_AGGREGATE_WORDS.get(metric.node.get("aggregate", ""), ())))


def unquoted(request: str) -> str:
    """What stands in quotes is a text to show, and says nothing of what to do with it."""
    return _QUOTED.sub(" ", request)


def best_of(scores: dict[str, int]) -> list[str]:
    best = max(scores.values(), default=0)
    return [name for name, score in scores.items() if score == best > 0]
