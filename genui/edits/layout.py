"""Edits to a view's words and to the arrangement of its components."""

from collections.abc import Sequence
from typing import Annotated, Literal

from pydantic import Field

from genui.components.properties import Label, Model, Text
from genui.edits.base import Edit, Name, Names
from genui.edits.context import Json
from genui.edits.errors import EditError
from genui.edits.view import Position, View


class RenameView(Edit):
    """Sets the title of the whole view."""

    op: Literal["rename_view"]
    title: Label

    def apply(self, view: View) -> None:
        view.title = self.title


class Retitle(Edit):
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


class AddText(Edit):
    """Adds a note or a heading."""

    op: Literal["add_text"]
    text: Text
    to: Position
    other: Name | None = None
    style: Literal["heading", "muted"] | None = None

    def apply(self, view: View) -> None:
        node = {"type": "heading" if self.style == "heading" else "text", "text": self.text}
        view.insert(node | ({"muted": True} if self.style == "muted" else {}), self.to, self.other)


class Remove(Edit):
    """Removes a component."""

    op: Literal["remove"]
    target: Name

    def apply(self, view: View) -> None:
        view.detach(view.find(self.target))


class Move(Edit):
    """Moves a component."""

    op: Literal["move"]
    target: Name
    to: Position
    other: Name | None = None

    def apply(self, view: View) -> None:
        place = view.find(self.target)
        if self.to in ("before", "after") and self.other:
            if any(each.node is place.node for each in view.find(self.other).ancestry):
                raise EditError(f'"{self.target}" cannot go {self.to} itself, or what it holds.')
            if any(each.node is view.find(self.other).node for each in place.ancestry) and len(place.siblings) == 1:
                return
        view.insert(view.detach(place), self.to, self.other, base=place.base)


class Page(Model):
    label: Label
    targets: Names


class PutInTabs(Edit):
    """Puts components on tabs."""

    op: Literal["put_in_tabs"]
    tabs: Annotated[list[Page], Field(min_length=2, max_length=12)]

    def apply(self, view: View) -> None:
        holder = _insert_container(view, [name for page in self.tabs for name in page.targets], "tabs")
        tabs = [{"label": page.label, "children": _detach_all(view, page.targets)} for page in self.tabs]
        holder["tabs"] = tabs


class PutInSection(Edit):
    """Puts components under a heading, which can fold."""

    op: Literal["put_in_section"]
    targets: Names
    title: Label
    collapsed: bool | None = None

    def apply(self, view: View) -> None:
        section = _insert_container(view, self.targets, "section")
        section.update(children=_detach_all(view, self.targets), **self.given("title", "collapsed"))


class PutSideBySide(Edit):
    """Puts components next to each other."""

    op: Literal["put_side_by_side"]
    targets: Annotated[list[Name], Field(min_length=2, max_length=6)]

    def apply(self, view: View) -> None:
        grid = _insert_container(view, self.targets, "grid")
        grid.update(columns=len(self.targets), children=_detach_all(view, self.targets))


def _insert_container(view: View, names: Sequence[str], kind: str) -> Json:
    """Inserts an empty container at the position of the first named component, and returns it."""
    places = [view.find(name) for name in names]
    for name, place in zip(names, places, strict=True):
        if sum(any(each.node is other.node for each in place.ancestry) for other in places) > 1:
            raise EditError(f'"{name}" is named twice, or along with a component that holds it.')
    if len({place.base for place in places}) > 1:
        raise EditError("A component cannot go into or out of a card that shows other data.")
    first = next(place for place in view.places() if any(place.node is other.node for other in places))
    if not first.base and any(place.siblings is not first.siblings for place in places):
        first = first.ancestry[0]
    holder: Json = {"type": kind}
    first.siblings.insert(first.index, holder)
    view.name_components()
    return holder


def _detach_all(view: View, names: Sequence[str]) -> list[Json]:
    return [view.detach(view.find(name)) for name in names]
