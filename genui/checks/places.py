"""Walks a valid spec, and gives each place in it the JSON pointer that names it in a message."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from genui.checks.subject import Json
from genui.components.base import Declaration
from genui.spec import is_widget
from genui.spec.catalog import declaration_of


@dataclass(frozen=True)
class Place:
    """A component, an action or a tab, with its JSON pointer in the spec."""

    path: str
    node: Json
    parent: "Place | None" = field(default=None, compare=False, repr=False)
    holder: str = field(default="", compare=False)
    """The parent's property that holds this place, such as "detail"."""

    def __str__(self) -> str:
        return f"{self.path} ({self.get('native', {}).get('component') or self.type or self.node['label']})"

    @property
    def type(self) -> str:
        return str(self.node.get("type", ""))

    @property
    def declaration(self) -> Declaration:
        return declaration_of(self.type)

    @property
    def noun(self) -> str:
        """What a sentence calls the place."""
        return self.declaration.noun or self.type or ("tab" if self.holder == "tabs" else "button")

    @property
    def is_action(self) -> bool:
        return self.holder == "actions" or self.type == "button"

    @property
    def is_repeated(self) -> bool:
        """Whether the place is drawn for many rows at once, as in cards."""
        return any(outer.declaration.repeats_per_row for _, outer in self.steps_outward())

    def get(self, name: str, default: Any = None) -> Any:
        return self.node.get(name, default)

    def script_line(self, number: int) -> str:
        """A line of a custom component's script, counted from 1."""
        return "".join(self.get("script", "").split("\n")[max(number - 1, 0) : number]).strip()

    def within(self, *names: str) -> list["Place"]:
        """The places directly under these properties, each of which holds one node or a list of nodes."""
        places = []
        for name in names:
            if isinstance(member := self.node.get(name), list):
                places += [Place(f"{self.path}/{name}/{n}", item, self, name) for n, item in enumerate(member)]
            elif member:
                places.append(Place(f"{self.path}/{name}", member, self, name))
        return places

    def walk(self) -> Iterator["Place"]:
        yield self
        for inner in self.within(*self.declaration.nested_properties):
            yield from inner.walk()

    def steps_outward(self) -> Iterator[tuple["Place", "Place"]]:
        """This place and its parent, then that parent and its own, and so on up to the root."""
        if self.parent:
            yield self, self.parent
            yield from self.parent.steps_outward()


def root_of(spec: Json) -> Place:
    return Place("/root", spec["root"])


def customs_of(spec: Json) -> list[Place]:
    return [place for place in root_of(spec).walk() if place.type == "custom"]


def queries_of(spec: Json) -> list[Place]:
    return [place for place in root_of(spec).walk() if place.type == "query"]


def code_in(spec: Json) -> list[Place]:
    """The places that hold code: the spec's custom components, or its root if that is a widget."""
    return [root_of(spec)] if is_widget(spec) else customs_of(spec)
