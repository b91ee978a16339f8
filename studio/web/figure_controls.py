"""The part of the "Adjust" form for metrics' changes, sparklines and progress bars."""

from collections.abc import Iterator
from dataclasses import dataclass

from django.http import QueryDict

from genui.edits import EditError, Place, View
from studio.upstream.listing import Json

_NEW = "new figure"


@dataclass(frozen=True)
class MetricRow:
    """The controls for one metric's change. A comparison is a property and its field, as in "over:day"."""

    name: str
    comparison: str
    comparisons: dict[str, str]
    """The label of each comparison that can be chosen."""
    good: str

    @classmethod
    def of(cls, view: View, name: str, place: Place) -> "MetricRow":
        node, source = place.node, view.source_of(place)
        times = source.fields_of_kind("date", "year") if source and source.is_rows else []
        others = [field for field in view.measures(source) if field != node["field"]] if source else []
        chosen = [(key, node[key]) for key in ("against", "over") if key in node]
        choices = [*(("over", field) for field in times), *(("against", field) for field in others), *chosen]
        labels = {
            f"{key}:{field}": f"The previous row, by {field}" if key == "over" else field for key, field in choices
        }
        return cls(name, ":".join(chosen[0]) if chosen else "", labels, node.get("good", ""))

    def edits_for(self, posted: QueryDict) -> Iterator[Json]:
        comparison = posted.get(f"{self.name}:comparison", self.comparison)
        good = posted.get(f"{self.name}:good", self.good)
        if comparison != self.comparison:
            key, _, field = comparison.partition(":")
            yield (
                {key: field, "op": "show_change", "target": self.name}
                if key
                else {"op": "remove_change", "target": self.name}
            )
        if comparison and good != self.good:
            yield {"op": "set_property", "target": self.name, "property": "good", "value": good or None}


class FigureControls:
    def __init__(self, view: View) -> None:
        metrics = [
            MetricRow.of(view, name, place)
            for name, place in view.components("metric").items()
            if "field" in place.node and place.node.get("aggregate") != "count"
        ]
        self.metrics = [metric for metric in metrics if metric.comparisons]
        self.removable = list(view.components("metric", "sparkline", "progress"))
        sources = view.context.sources or ()
        self.measures = list(dict.fromkeys(field for source in sources for field in view.measures(source)))

    def edits_for(self, posted: QueryDict) -> Iterator[Json]:
        for metric in self.metrics:
            yield from metric.edits_for(posted)
        # The new figure comes before the removals, so that it can take the place of a view's only component.
        if kind := posted.get(f"{_NEW}:kind"):
            if not (field := posted.get(f"{_NEW}:field")):
                raise EditError("Choose the value that the new figure shows.")
            yield {"op": f"add_{kind}", "field": field} | (self._maximum(posted) if kind == "progress" else {})
        yield from ({"op": "remove", "target": name} for name in self.removable if f"{name}:remove" in posted)

    def _maximum(self, posted: QueryDict) -> Json:
        if not (text := posted.get(f"{_NEW}:max", "").strip()):
            return {}
        try:
            return {"max": int(text) if text.isdecimal() else float(text)}
        except ValueError:
            return {"maxField": text}
