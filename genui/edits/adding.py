"""Helpers for the edits that add a component which shows data, such as a chart, a map or a metric."""

from collections.abc import Sequence
from typing import Annotated

from genui.components.properties import Pointer
from genui.definitions import is_app
from genui.edits.base import Edit, one_of
from genui.edits.columns import COLUMN_COMPONENTS
from genui.edits.context import Json
from genui.edits.errors import EditError
from genui.edits.sources import Source
from genui.edits.view import View

From = Annotated[Pointer, one_of("source")]

_NO_NUMBERS = ("text", "status", "date", "link", "boolean", "nested")


class AddFigure(Edit):
    """The base class of the edits that add a figure, which any data with fields can have."""

    @classmethod
    def is_offered(cls, view: View) -> bool:
        return view.context.sources is None or bool(view.context.sources)


def require_data(view: View) -> None:
    if is_app(view.context.definition):
        raise EditError("An app has no data of its own. Add a query first, and then add this inside it.")


def source_with(view: View, pointer: str | None, fields: Sequence[str], *, rows_only: bool) -> Source | None:
    """The source at the pointer, or else the one that has most of the fields. None if the data is not known."""
    require_data(view)
    context = view.context
    if context.sources is None:
        return None
    sources = [each for each in context.sources if pointer in (None, each.pointer) and (each.is_rows or not rows_only)]
    if not sources:
        raise EditError(f"The data has no {'rows' if rows_only else 'fields'}{f' at {pointer}' if pointer else ''}.")
    return max(sources, key=lambda each: sum(context.find_field(field, each) is not None for field in fields))


def bound_to(source: Source | None, pointer: str | None) -> Json:
    pointer = source.pointer if source else pointer
    return {"from": pointer} if pointer else {}


def require_measure(view: View, field: str, source: Source | None, *, any_number: bool = False) -> None:
    """Raises EditError if the field is known to hold no quantities, or with `any_number`, no numbers at all."""
    meaning = view.meaning_of(field, source) if source else None
    if not source or not meaning or meaning.combines or meaning.kind == "empty":
        return
    others = ", ".join(view.measures(source))
    if meaning.kind in _NO_NUMBERS:
        raise EditError(f'"{field}" does not hold numbers.' + (f" These do: {others}." if others else ""))
    if any_number:
        return
    what = "an identifier" if meaning.kind == "id" else "a label or a position"
    advice = f"Count the rows, or use one of: {others}." if others else "Count the rows instead."
    raise EditError(f'"{field}" is {what}, not a quantity, so it cannot be summed, averaged or plotted. {advice}')


def insert_beside_rows(view: View, node: Json, *, below: bool = False) -> None:
    """Puts the component above or below the one that lists the same rows, unless the view already has it."""
    if any(place.node == node for place in view.places()):
        return
    rows = [place for place in view.places(*COLUMN_COMPONENTS, "list", "auto") if place.type != "card"]
    anchor = next((place for place in rows if place.pointer == node.get("from", "")), next(iter(rows), None))
    view.top.insert(anchor.ancestry[0].index + below if anchor else len(view.top), node)


def insert_among_metrics(view: View, node: Json) -> None:
    """Puts the component after the view's metrics and sparklines, or else in a new grid below its introduction."""
    if metrics := [place for place in view.places("metric", "sparkline") if not place.base]:
        metrics[-1].siblings.insert(metrics[-1].index + 1, node)
    else:
        start = next((index for index, each in enumerate(view.top) if each["type"] not in ("heading", "text")), 0)
        view.top.insert(start, {"type": "grid", "children": [node]})
