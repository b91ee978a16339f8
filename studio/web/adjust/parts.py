"""The parts of a view that the panel lists: its components, and the buttons on their rows."""

from dataclasses import dataclass
from typing import Any

from django.utils.text import Truncator
from pydantic.fields import FieldInfo

from genui.components.base import Declaration
from genui.edits import Place, View
from genui.edits.places import is_plain_stack
from genui.spec.catalog import declaration_of
from studio.upstream.listing import Json
from studio.web.adjust.inputs import Edits

_NOUNS = {"auto": "Automatic layout", "record": "Record", "custom": "Custom code"}
_MAX_DETAIL = 60


@dataclass(frozen=True, eq=False)
class Part:
    number: int
    """Its position among the parts. Changing its settings, or spelling out an `auto`, leaves that as it is."""
    name: str
    """What the edits call its component. A row's button has that of its rows."""
    place: Place
    action: int | None
    """For a row's button, its position among the component's actions."""
    holder: "Part | None"
    pointer: str
    """Where the draft has it, or has the `auto` or the query that stands for it."""
    selector: str
    """Finds its elements in the preview."""

    def __str__(self) -> str:
        return f"{self.noun} {self.detail}".strip()

    @property
    def key(self) -> str:
        return f"{self.number}-{self.type}"

    @property
    def node(self) -> Json:
        return self.place.node if self.action is None else self.place.node["actions"][self.action]

    @property
    def type(self) -> str:
        return self.place.type if self.action is None else "button"

    @property
    def declaration(self) -> Declaration:
        return declaration_of(self.type)

    @property
    def is_button(self) -> bool:
        return self.type == "button"

    @property
    def noun(self) -> str:
        return (
            self.type
            if ":" in self.type
            else _NOUNS.get(self.type) or (self.declaration.noun or self.type).capitalize()
        )

    @property
    def detail(self) -> str:
        """What tells it from other parts of its type."""
        keys = ("title",) if self.type == "map" else ("label", "title", "text")  # A map's label is a field's name.
        label = next(filter(None, map(self.node.get, keys)), "")
        shown = f"“{Truncator(label).chars(_MAX_DETAIL)}”" if label else ""
        return str(self.node["tool"]) if self.type == "query" else shown

    @property
    def whereabouts(self) -> str:
        owner = self.place.scope.owner
        if self.action is not None:
            return "On each row." if self.place.source is None or self.place.source.is_rows else ""
        if owner is None:
            return ""
        return "In an opened row." if self.place.scope.is_row else f"In the answer of {owner.node['tool']}."

    @property
    def siblings(self) -> list[Json]:
        return self.place.siblings if self.action is None else self.place.node["actions"]

    @property
    def index(self) -> int:
        return self.place.index if self.action is None else self.action

    def is_inside(self, other: "Part | None") -> bool:
        """None stands for the whole view."""
        return self.holder is other or (self.holder is not None and self.holder.is_inside(other))

    def has(self, key: str) -> bool:
        return key in self._properties

    def property_named(self, key: str) -> FieldInfo:
        return self._properties[key]

    def change(self, **properties: Any) -> Edits:
        """Sets the properties in the order given, each of which must leave the part valid. None clears a property."""
        if self.action is None:
            return [self._setting(key, value) for key, value in properties.items()]
        return self._with_actions(
            self.siblings[: self.action], self.node | properties, self.siblings[self.action + 1 :]
        )

    def remove(self) -> Edits:
        if self.action is None:
            return [{"op": "remove", "target": self.name}]
        return [self._setting("actions", [each for each in self.siblings if each is not self.node] or None)]

    def move(self, view: View, step: int) -> Edits:
        """Swaps the part with the one before it (-1) or after it (1)."""
        if not 0 <= (index := self.index + step) < len(self.siblings):
            return []
        if self.action is not None:
            others = [each for each in self.siblings if each is not self.node]
            return self._with_actions(others[:index], self.node, others[index:])
        other = next(name for name, place in view.components().items() if place.node is self.siblings[index])
        return [{"op": "move", "target": self.name, "to": "before" if step < 0 else "after", "other": other}]

    @property
    def _properties(self) -> dict[str, FieldInfo]:
        return {field.alias or name: field for name, field in self.declaration.model_fields.items()}

    def _setting(self, key: str, value: Any) -> Json:
        return {"op": "set_property", "target": self.name, "property": key, "value": value}

    def _with_actions(self, before: list[Json], action: Json, after: list[Json]) -> Edits:
        return [self._setting("actions", [*before, action, *after])]


def parts_of(view: View) -> list[Part]:
    """In the order of the page. A plain stack is left out, since it only puts its children below one another."""
    parts: list[Part] = []
    by_node: dict[int, Part | None] = {}
    for name, place in view.components().items():
        around = place.parent or place.scope.owner
        holder = by_node[id(around.node)] if around else None
        if is_plain_stack(place.node):
            by_node[id(place.node)] = holder
            continue
        pointer, selector = _locate(view, place)
        parts.append(part := Part(len(parts), name, place, None, holder, pointer, selector))
        by_node[id(place.node)] = part
        for index in range(len(place.node.get("actions", ()))):
            own = f"{pointer}/actions/{index}"
            parts.append(Part(len(parts), name, place, index, part, own, f'[data-part="{own}"]'))
    return parts


def _locate(view: View, place: Place) -> tuple[str, str]:
    """A component that `auto` stands for has no pointer, so it is found by its type inside what has one."""
    if pointer := view.pointers.get(id(place.node)):
        return pointer, f'[data-part="{pointer}"]'
    outermost = (each.node for each in reversed(place.ancestry))
    pointer = next(filter(None, (view.auto_pointers.get(id(node)) for node in outermost)), "")
    owner = place.scope.owner
    pointer = pointer or (_locate(view, owner)[0] if owner else "/root")
    alike = [each for each in place.siblings if each["type"] == place.type]
    own = f'[data-component="{place.type}"]'
    position = next(index for index, each in enumerate(alike, start=1) if each is place.node)
    own += f":nth-child({position} of {own})" if len(alike) > 1 else ""
    return pointer, f':is([data-part="{pointer}"], [data-part="{pointer}"] *){own}'
