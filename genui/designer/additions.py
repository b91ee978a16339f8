"""Judges whether a design is worth a version, and so a review, by what it adds to the standard view."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from genui.field_notes import Notes, field_notes
from genui.lookup import resolve
from genui.reading import ReadingError, auto_components, read_result
from genui.spec.tree import objects_in

_FIGURES = ("chart", "map")
_EFFECTS = ("tool", "rerun", "message", "url", "context")
_MAX_SAMPLES = 8
_MAX_DEPTH = 3

Feature = tuple[str, ...]


def adds_to_standard_view(
    spec: Mapping[str, Any], definition: Mapping[str, Any], results: Sequence[Mapping[str, Any]]
) -> bool:
    """Whether the spec has an action, a calculated figure, a field's label, a chart or a map that `auto` does not give.

    A title, a list of columns, or a value that moves into a metric only rearranges what the standard view shows.
    """
    readings = [reading for result in results[:_MAX_SAMPLES] if (reading := read_result(result)).status == "ok"]
    # Without a sample, the designer draws only what `auto` would draw on a result that follows the schema.
    standard: set[Feature] = set() if readings else {(figure,) for figure in _FIGURES}
    notes = field_notes(definition)
    for reading in readings:
        standard.update(_features_of(list(_standard_components(reading.data, notes))))
    return not standard.issuperset(_features_of(spec["root"]))


def _features_of(components: object) -> Iterator[Feature]:
    for part in objects_in(components):
        if part.get("type") in _FIGURES:
            yield (part["type"],)
        elif part.get("aggregate"):
            yield "aggregate", part["aggregate"], str(part.get("field"))
        elif "label" in part and any(map(part.get, _EFFECTS)):
            yield "action", part["label"]
        for field in (part, *part.get("fields", ())):
            if isinstance(field, Mapping) and field.keys() >= {"field", "label"} and "type" not in field:
                yield "label", field["field"], field["label"]


def _standard_components(data: object, notes: Notes, depth: int = 0) -> Iterator[Mapping[str, Any]]:
    """What `auto` chooses for the data, and for each nested value that it leaves to an `auto` of its own."""
    if depth > _MAX_DEPTH or not isinstance(data, dict | list):
        return
    try:
        components = auto_components([data], notes)
    except ReadingError:
        return
    yield from components
    for part in objects_in(components):
        if part.get("type") == "auto" and part.get("from"):
            yield from _standard_components(resolve(data, part["from"]), notes, depth + 1)
