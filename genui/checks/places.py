"""The parts of a valid spec, each with the JSON pointer that names it in a message."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from genui.checks.subject import Json
from genui.components.base import Declaration
from genui.spec import is_widget
from genui.spec.catalog import declaration_of


@dataclass(frozen=True)
class Place:
    """A component, an action or a tab."""

    path: str
    node: Json

    def __str__(self) -> str:
        return f"{self.path} ({self.get('native', {}).get('component') or self.type or self.node['label']})"

    @property
    def type(self) -> str:
        return str(self.node.get("type", ""))

    @property
    def declaration(self) -> Declaration:
        return declaration_of(self.type)

    def get(self, name: str, default: Any = None) -> Any:
        return self.node.get(name, default)

    def script_line(self, number: int) -> str:
        """Of a custom component, counted from 1."""
        return "".join(self.get("script", "").split("\n")[max(number - 1, 0) : number]).strip()

    def within(self, *names: str) -> list["Place"]:
        """What these properties hold, be it one part or a list of them."""
        places = []
        for name in names:
            if isinstance(member := self.node.get(name), list):
                places += [Place(f"{self.path}/{name}/{index}", item) for index, item in enumerate(member)]
            elif member:
                places.append(Place(f"{self.path}/{name}", member))
        return places

    def walk(self) -> Iterator["Place"]:
        yield self
        for inner in self.within(*self.declaration.nested_properties):
            yield from inner.walk()


def root_of(spec: Json) -> Place:
    return Place("/root", spec["root"])


def customs_of(spec: Json) -> list[Place]:
    return [place for place in root_of(spec).walk() if place.type == "custom"]


def code_in(spec: Json) -> list[Place]:
    """Its custom components, or the widget that it is."""
    return [root_of(spec)] if is_widget(spec) else customs_of(spec)
