"""Edits to how rows are ordered, filtered, paged and laid out."""

from typing import Annotated, Literal

from pydantic import Field

from genui.edits.base import OR_JUST_ONE, AnyField, Edit, RowField, Which, one_of
from genui.edits.columns import HOLDERS, columns_of, compact
from genui.edits.context import Json
from genui.edits.errors import EditError
from genui.edits.view import Place, View

_Filters = Annotated[list[RowField], Field(min_length=1, max_length=6), OR_JUST_ONE]
_KEPT = {
    "table": ("sort", "actions"),
    "cards": ("sort", "actions"),
    "list": ("actions",),
    "record": ("actions",),
    "card": ("actions",),
}


class SortRows(Edit):
    """Sets the order at first. "desc" puts the highest or newest first."""

    works_on = ("table", "cards")
    op: Literal["sort"]
    field: RowField
    order: Literal["asc", "desc"]
    target: Which | None = None

    def apply(self, view: View) -> None:
        place = view.showing(self.target, self.works_on, [self.field])
        place.node["sort"] = {"field": view.context.field(self.field, view.source_of(place)), "order": self.order}


class ReverseOrder(Edit):
    """Turns the order that is set the other way round."""

    works_on = ("table", "cards")
    op: Literal["reverse_order"]
    target: Which | None = None

    def apply(self, view: View) -> None:
        places = [view.find(self.target, *self.works_on)] if self.target else view.places(*self.works_on)
        sorts = [place.node["sort"] for place in places if "sort" in place.node]
        if not sorts:
            raise EditError('No order is set. Use "sort" to set one.')
        for sort in sorts:
            sort["order"] = "asc" if sort.get("order") == "desc" else "desc"


class AddFilters(Edit):
    """Puts filters above a table."""

    works_on = ("table",)
    op: Literal["add_filters"]
    fields: _Filters
    target: Which | None = None

    def apply(self, view: View) -> None:
        place = view.showing(self.target, self.works_on, self.fields)
        added = [view.context.field(field, view.source_of(place)) for field in self.fields]
        place.node["filters"] = list(dict.fromkeys([*place.node.get("filters", []), *added]))


class RemoveFilters(Edit):
    """Takes them away."""

    works_on = ("table",)
    op: Literal["remove_filters"]
    fields: Annotated[list[Annotated[str, one_of("filter")]], Field(min_length=1, max_length=6), OR_JUST_ONE]
    target: Which | None = None

    def apply(self, view: View) -> None:
        for place in [view.find(self.target, "table")] if self.target else view.places("table"):
            if kept := [field for field in place.node.pop("filters", []) if field not in self.fields]:
                place.node["filters"] = kept


class SetPageSize(Edit):
    """Sets the rows on a page."""

    works_on = ("table",)
    op: Literal["set_page_size"]
    rows: Annotated[int, Field(ge=1, le=200)]
    target: Which | None = None

    def apply(self, view: View) -> None:
        view.showing(self.target, self.works_on).node["pageSize"] = self.rows


class ShowAs(Edit):
    """Shows the data another way. The fields are for cards, and titleField also for a list."""

    works_on = (*HOLDERS, "list", "auto", "tree", "code", "markdown", "log", "diff", "links")
    op: Literal["show_as"]
    kind: Literal["cards", "list", "table", "record", "tree", "code", "markdown", "log", "diff", "links", "auto"]
    title_field: AnyField | None = None
    subtitle_field: AnyField | None = None
    badge_field: AnyField | None = None
    target: Which | None = None

    def apply(self, view: View) -> None:
        place = self._place(view)
        old, source = place.node, view.source_of(place)
        is_record = source is not None and not source.is_rows
        if is_record and self.kind == "list":
            raise EditError("The data is one record, and a list would need rows.")
        kind = "card" if is_record and self.kind == "cards" else self.kind
        node = {"type": kind} | {key: old[key] for key in ("from", *_KEPT.get(kind, ())) if key in old}
        if kind == place.type:
            node = dict(old)
        elif place.type not in ("card", "cards") and "title" in old:
            # The title of cards is that of each card.
            if self.kind == "cards":
                place.siblings.insert(place.index, {"type": "heading", "text": old["title"]})
            else:
                node["title"] = old["title"]
        place.become(node | self._bindings(view, place, is_new=kind != place.type))

    def _place(self, view: View) -> Place:
        if self.target:
            return view.find(self.target, *self.works_on)
        named = [name for name in (self.title_field, self.subtitle_field, self.badge_field) if name]
        if named and view.places(*HOLDERS):
            return view.showing(None, HOLDERS, named)
        if places := view.places(*self.works_on):
            return min(places, key=lambda place: self.works_on.index(place.type))
        raise EditError("The view has nothing that could be shown another way.")

    def _bindings(self, view: View, place: Place, *, is_new: bool) -> Json:
        source = view.source_of(place)
        asked = {"title": self.title_field, "subtitle": self.subtitle_field, "badge": self.badge_field}
        face = {part: view.context.field(name, source) for part, name in asked.items() if name}
        if is_new and source and (names := source.named("text", "id")):
            face.setdefault("title", names[0])
        if self.kind == "list":
            return {"field": face["title"]} if "title" in face else {}
        columns = columns_of(view, place) if place.type in HOLDERS else None
        if self.kind == "cards":
            if is_new and not columns and source:
                columns = [{"field": name} for name in source.columns]
            rest = compact([column for column in columns or () if column["field"] not in face.values()])
            return {part: "{{" + name + "}}" for part, name in face.items()} | ({"fields": rest} if rest else {})
        if is_new and self.kind in ("table", "record") and columns and {"columns", "fields"} & place.node.keys():
            heads = [name for name in (source.columns if source else ()) if _is_on_face(name, place.node)]
            named = {column["field"]: column for column in [*({"field": name} for name in heads), *columns]}
            return {"columns" if self.kind == "table" else "fields": compact(list(named.values()))}
        return {}


def _is_on_face(field: str, card: Json) -> bool:
    return any("{{" + field + "}}" in card.get(part, "") for part in ("title", "subtitle", "badge"))
