from typing import Annotated, Literal

from pydantic import Field

from genui.components.properties import FieldName
from genui.edits.adding import From, bound_to, insert_beside_rows, source_with
from genui.edits.base import AnyField, Edit, Inside, one_of
from genui.edits.errors import EditError
from genui.edits.view import View


class AddMap(Edit):
    """Adds a map. "label" is the field that names a marker."""

    rank = 50
    op: Literal["add_map"]
    label: AnyField | None = None
    latitude: Annotated[FieldName, one_of("latitude")] | None = None
    longitude: Annotated[FieldName, one_of("longitude")] | None = None
    below: bool | None = None
    source: From | None = Field(None, alias="from")
    inside: Inside | None = None

    @classmethod
    def is_offered(cls, view: View) -> bool:
        return view.context.sources is None or any(source.fields_of_kind("latitude") for source in view.context.sources)

    def apply(self, view: View) -> None:
        given = self.given("latitude", "longitude", "label")
        placed = [each.pointer for each in view.context.sources or () if each.fields_of_kind("latitude")]
        source = source_with(view, self.source or next(iter(placed), None), list(given.values()), rows_only=False)
        fields = {key: view.context.field(name, source) for key, name in given.items()}
        if source:
            for axis in ("latitude", "longitude"):
                if axis not in fields and not source.fields_of_kind(axis):
                    raise EditError(f"The data has no {axis}, so it cannot be put on a map.")
        pointer = source.pointer if source else self.source or ""
        if existing := next((place for place in view.places("map") if place.pointer == pointer), None):
            existing.node.update(fields)
        else:
            found = {
                axis: source.fields_of_kind(axis)[0]
                for axis in ("latitude", "longitude")
                if source and source.fields_of_kind(axis)
            }
            node = {"type": "map"} | bound_to(source, self.source) | found | fields
            insert_beside_rows(view, node, below=bool(self.below))
