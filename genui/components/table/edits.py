from typing import Annotated, Literal

from pydantic import Field

from genui.edits.base import ACCEPTS_ONE_ITEM, Edit, RowField, Target, one_of
from genui.edits.view import View

_Filters = Annotated[list[RowField], Field(min_length=1, max_length=6), ACCEPTS_ONE_ITEM]


class TableEdit(Edit):
    rank = 10
    works_on = ("table",)


class AddFilters(TableEdit):
    """Puts filters above a table."""

    op: Literal["add_filters"]
    fields: _Filters
    target: Target | None = None

    def apply(self, view: View) -> None:
        place = view.choose(self.target, self.works_on, self.fields)
        added = [view.context.field(field, view.source_of(place)) for field in self.fields]
        place.node["filters"] = list(dict.fromkeys([*place.node.get("filters", []), *added]))


class RemoveFilters(TableEdit):
    """Takes them away."""

    op: Literal["remove_filters"]
    fields: Annotated[list[Annotated[str, one_of("filter")]], Field(min_length=1, max_length=6), ACCEPTS_ONE_ITEM]
    target: Target | None = None

    def apply(self, view: View) -> None:
        for place in [view.find(self.target, "table")] if self.target else view.places("table"):
            if kept := [field for field in place.node.pop("filters", []) if field not in self.fields]:
                place.node["filters"] = kept


class SetPageSize(TableEdit):
    """Sets the rows on a page."""

    op: Literal["set_page_size"]
    rows: Annotated[int, Field(ge=1, le=200)]
    target: Target | None = None

    def apply(self, view: View) -> None:
        view.choose(self.target, self.works_on).node["pageSize"] = self.rows
