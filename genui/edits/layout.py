"""Edits to a view's words and to the arrangement of its components."""

from collections.abc import Sequence
from typing import Annotated, Literal

from pydantic import Field

from genui.components.properties import Label, Model, Text
from genui.edits.base import Edit, Name, Names
from genui.edits.context import Json
from genui.edits.errors import EditError
from genui.edits.places import Place
from genui.edits.view import Position, View, require_same_data


class LayoutEdit(Edit):
    is_about_data = False


class RenameView(LayoutEdit):
    """Sets the title of the whole view."""

    op: Literal["rename_view"]
    title: Label

    def apply(self, view: View) -> None:
        view.title = self.title


class Retitle(LayoutEdit):
    """Changes one component's heading, label or text."""

    op: Literal["retitle_component"]
    target: Name
    title: Text

    def apply(self, view: View) -> None:
        place = view.find(self.target)
        declaration = place.declaration
        keys = [key for key in ("title", "text", "label") if key in declaration.model_fields]
        if declaration.repeats_per_row or (declaration.category == "layout" and not keys):
            place.siblings.insert(place.index, {"type": "heading", "text": self.title})
        else:
            place.node[keys[0] if keys else "title"] = self.title


class AddText(LayoutEdit):
    """Adds a note or a heading."""

    op: Literal["add_text"]
    text: Text
    to: Position
    other: Name | None = None
    style: Literal["heading", "muted"] | None = None

    def apply(self, view: View) -> None:
        node = {"type": "heading" if self.style == "heading" else "text", "text": self.text}
        view.insert(node | ({"muted": True} if self.style == "muted" else {}), self.to, self.other)


class Remove(LayoutEdit):
    """Removes a component."""

    op: Literal["remove"]
    target: Name

    def apply(self, view: View) -> None:
        view.detach(view.find(self.target))


class Move(LayoutEdit):
    """Moves a component."""

    op: Literal["move"]
    target: Name
    to: Position
    other: Name | None = None

    def apply(self, view: View) -> None:
        if self.to in ("top", "bottom") or not self.other:
            place = view.find(self.target)
            while len(place.scope.top) == 1 and not place.parent and (query := _query_around(place)):
                place = query
            view.insert(view.detach(place), self.to, origin=place)
            return
        name, other = (
            (self.target, self.other) if self.to == "inside" else _in_one_scope(view, [self.target, self.other])
        )
        place, anchor = view.find(name), view.find(other)
        if any(each.node is place.node for each in [*anchor.ancestry, *anchor.scope.owners]):
            raise EditError(f'"{self.target}" cannot go {self.to} itself, or what it holds.')
        if not (any(each.node is anchor.node for each in place.ancestry) and len(place.siblings) == 1):
            view.insert(view.detach(place), self.to, other, origin=place)


class Page(Model):
    label: Label
    targets: Names


class PutInTabs(LayoutEdit):
    """Puts components on tabs."""

    op: Literal["put_in_tabs"]
    tabs: Annotated[list[Page], Field(min_length=2, max_length=12)]

    def apply(self, view: View) -> None:
        holder, names = _insert_container(view, [name for page in self.tabs for name in page.targets], "tabs")
        nodes = iter(_detach_all(view, names))
        holder["tabs"] = [{"label": page.label, "children": [next(nodes) for _ in page.targets]} for page in self.tabs]


class PutInSection(LayoutEdit):
    """Puts components under a heading, which can fold."""

    op: Literal["put_in_section"]
    targets: Names
    title: Label
    collapsed: bool | None = None

    def apply(self, view: View) -> None:
        section, names = _insert_container(view, self.targets, "section")
        section.update(children=_detach_all(view, names), **self.given("title", "collapsed"))


class PutSideBySide(LayoutEdit):
    """Puts components next to each other."""

    op: Literal["put_side_by_side"]
    targets: Annotated[list[Name], Field(min_length=2, max_length=6)]

    def apply(self, view: View) -> None:
        grid, names = _insert_container(view, self.targets, "grid")
        grid.update(columns=len(self.targets), children=_detach_all(view, names))


def _insert_container(view: View, names: Sequence[str], kind: str) -> tuple[Json, list[str]]:
    """Inserts an empty container at the position of the first named component. Returns it, and what goes into it."""
    names = _in_one_scope(view, names)
    places = [view.find(name) for name in names]
    for name, place in zip(names, places, strict=True):
        if sum(any(each.node is other.node for each in place.ancestry) for other in places) > 1:
            raise EditError(f'"{name}" is named twice, or along with a component that holds it.')
        require_same_data(place, places[0].scope, places[0].base)
    first = next(place for place in view.places() if any(place.node is other.node for other in places))
    if not first.base and any(place.siblings is not first.siblings for place in places):
        first = first.ancestry[0]
    holder: Json = {"type": kind}
    first.siblings.insert(first.index, holder)
    view.name_components()
    return holder, names


def _in_one_scope(view: View, names: Sequence[str]) -> list[str]:
    """The components, or where they show the answers of different queries, those queries in their place."""
    places = [view.find(name) for name in names]
    while len({id(place.scope.top) for place in places}) > 1:
        innermost = max(places, key=lambda place: len(place.scope.owners))
        if not (query := _query_around(innermost)):
            break
        places = [query if place is innermost else place for place in places]
    return [view.name_of(place) for place in places]


def _query_around(place: Place) -> Place | None:
    owner = place.scope.owner
    return owner if owner and owner.type == "query" else None


def _detach_all(view: View, names: Sequence[str]) -> list[Json]:
    return [view.detach(view.find(name)) for name in names]
