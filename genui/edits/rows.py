"""Edits to how rows are ordered and laid out."""

from typing import Annotated, Literal

from pydantic import Field

from genui.components.properties import Label, Pointer
from genui.edits.adding import AddFigure, bound_to, require_data
from genui.edits.base import AnyField, Edit, Inside, RowField, Target, one_of
from genui.edits.columns import COLUMN_COMPONENTS, SORTABLE_COMPONENTS, columns_of, compact
from genui.edits.context import Json
from genui.edits.errors import EditError, unknown_name_error
from genui.edits.places import Place
from genui.edits.view import View
from genui.lookup import MISSING, resolve
from genui.spec import tools_named
from genui.spec.catalog import COMPONENTS

OPENING_COMPONENTS = tuple(name for name in COLUMN_COMPONENTS if "detail" in COMPONENTS[name].model_fields)
"""The components whose rows open."""
_Kind = Literal[
    "cards", "list", "table", "record", "items", "thread", "agenda", "tree", "code", "markdown", "log", "diff", "links",
    "auto",
]  # fmt: skip
_ROLES = {"title": "title", "badge": "state"}
_FOR_ONE_RECORD = {"cards": "card", "items": "item"}


class SortRows(Edit):
    """Sets the order at first. "desc" puts the highest or newest first."""

    works_on = SORTABLE_COMPONENTS
    op: Literal["sort"]
    field: RowField
    order: Literal["asc", "desc"]
    target: Target | None = None

    def apply(self, view: View) -> None:
        place = view.choose(self.target, self.works_on, [self.field])
        place.node["sort"] = {"field": view.context.field(self.field, view.source_of(place)), "order": self.order}


class ReverseOrder(Edit):
    """Turns the order that is set the other way round."""

    works_on = SORTABLE_COMPONENTS
    op: Literal["reverse_order"]
    target: Target | None = None

    def apply(self, view: View) -> None:
        places = [view.find(self.target, *self.works_on)] if self.target else view.places(*self.works_on)
        sorts = [place.node["sort"] for place in places if "sort" in place.node]
        if not sorts:
            raise EditError('No order is set. Use "sort" to set one.')
        for sort in sorts:
            sort["order"] = "asc" if sort.get("order") == "desc" else "desc"


class ShowAs(Edit):
    """Shows the data another way. The fields head each row."""

    rank = 20
    works_on = (*COLUMN_COMPONENTS, "list", "auto", "tree", "code", "markdown", "log", "diff", "links")
    op: Literal["show_as"]
    kind: _Kind
    title_field: AnyField | None = None
    subtitle_field: AnyField | None = None
    badge_field: AnyField | None = None
    target: Target | None = None

    def apply(self, view: View) -> None:
        place = self._place(view)
        old, source = place.node, view.source_of(place)
        is_record = source is not None and not source.is_rows
        if is_record and self.kind == "list":
            raise EditError("The data is one record, and a list would need rows.")
        kind = _FOR_ONE_RECORD.get(self.kind, self.kind) if is_record else self.kind
        kept = [
            "from",
            *(key for key in ("sort", "actions", "detail", "when", "where") if key in COMPONENTS[kind].model_fields),
        ]
        node = {"type": kind} | {key: old[key] for key in kept if key in old}
        if "detail" in old and "detail" not in node and tools_named(old["detail"]):
            raise EditError(
                f"That would lose what an opened row loads or asks for, since {self.kind} rows do not open."
            )
        if kind == place.type:
            node = dict(old)
        elif place.type not in ("card", "cards") and "title" in old:
            # The title of `cards` would repeat on each card, so it becomes a heading.
            if self.kind == "cards":
                place.siblings.insert(place.index, {"type": "heading", "text": old["title"]})
            else:
                node["title"] = old["title"]
        place.replace_with(node | self._bindings(view, place, is_new=kind != place.type))

    def _place(self, view: View) -> Place:
        if self.target:
            return view.find(self.target, *self.works_on)
        named = [name for name in (self.title_field, self.subtitle_field, self.badge_field) if name]
        if named and view.places(*COLUMN_COMPONENTS):
            return view.choose(None, COLUMN_COMPONENTS, named)
        if places := view.places(*self.works_on):
            return min(places, key=lambda place: self.works_on.index(place.type))
        raise EditError("The view has nothing that could be shown another way.")

    def _bindings(self, view: View, place: Place, *, is_new: bool) -> Json:
        source = view.source_of(place)
        asked = {"title": self.title_field, "subtitle": self.subtitle_field, "badge": self.badge_field}
        face = {part: view.context.field(name, source) for part, name in asked.items() if name}
        if COMPONENTS[self.kind].chooses_fields:
            return _with_roles(view, place, {face[part]: role for part, role in _ROLES.items() if part in face}, is_new)
        if is_new and source and (names := source.fields_of_kind("text", "id")):
            face.setdefault("title", names[0])
        if self.kind == "list":
            return {"field": face["title"]} if "title" in face else {}
        columns = columns_of(view, place) if place.type in COLUMN_COMPONENTS else None
        if self.kind == "cards":
            if is_new and not columns and source:
                columns = [{"field": name} for name in source.columns]
            rest = compact([column for column in columns or () if column["field"] not in face.values()])
            return {part: "{{" + name + "}}" for part, name in face.items()} | ({"fields": rest} if rest else {})
        if is_new and self.kind in ("table", "record") and columns and _names_its_fields(place):
            heads = [name for name in (source.columns if source else ()) if _is_in_card_header(name, place.node)]
            named = {column["field"]: column for column in [*({"field": name} for name in heads), *columns]}
            return {COMPONENTS[self.kind].columns_property: compact(list(named.values()))}
        return {}


class AddPart(AddFigure):
    """Also shows a part of the data that the view leaves out."""

    rank = 25
    is_common = False
    op: Literal["add_part"]
    kind: _Kind
    source: Annotated[Pointer, one_of("part")] | None = Field(None, alias="from")
    title: Label | None = None
    inside: Inside | None = None

    def apply(self, view: View) -> None:
        context, pointer = view.context, self.source or ""
        if context.examples and all(resolve(data, pointer) is MISSING for data in context.examples):
            raise unknown_name_error("part of the data at", pointer, (each.pointer for each in context.sources or ()))
        require_data(view)
        source = context.source_at(pointer)
        kind = _FOR_ONE_RECORD.get(self.kind, self.kind) if source and not source.is_rows else self.kind
        node = {"type": kind} | bound_to(None, pointer)
        if self.title and COMPONENTS[kind].repeats_per_row:
            view.top.append({"type": "heading", "text": self.title})
        else:
            node |= self.given("title")
        view.top.append(node)


def _with_roles(view: View, place: Place, roles: dict[str, str], is_new: bool) -> Json:
    """Gives each field its role in the whole view, and returns the component's "fields" if they must name it."""
    for name, settings in list(view.fields.items()):
        if settings.get("role") in roles.values():
            del settings["role"]
        if not settings:
            del view.fields[name]
    for name, role in roles.items():
        view.fields[name] = view.fields.get(name, {}) | {"role": role}
    if is_new or "fields" not in place.node:
        return {}
    columns = columns_of(view, place) or []
    return {
        "fields": compact([*columns, *({"field": name} for name in roles if all(c["field"] != name for c in columns))])
    }


def _names_its_fields(place: Place) -> bool:
    return place.declaration.chooses_fields or place.declaration.columns_property in place.node


def _is_in_card_header(field: str, card: Json) -> bool:
    return any("{{" + field + "}}" in card.get(part, "") for part in ("title", "subtitle", "badge"))
