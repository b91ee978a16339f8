"""A spec that is being edited. Its components have names, which stay the same from one edit to the next."""

import copy
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import count
from typing import Any, Literal

from genui.components.base import DataNode, Declaration
from genui.edits.automatic import spell_out
from genui.edits.context import Context, Json
from genui.edits.errors import EditError, unknown_name_error
from genui.edits.sources import DataField, Source
from genui.reading import profile_field
from genui.spec.catalog import declaration_of

Position = Literal["top", "bottom", "before", "after"]

WHOLE_VIEW = "view"
"""The target that means the whole view rather than one component."""
_MAX_LABEL_IN_NAME = 40


@dataclass(frozen=True, eq=False)
class Place:
    """A component, and its position in the view."""

    node: Json
    siblings: list[Json]
    parent: "Place | None"
    base: str
    """The pointer that the component's "from" is relative to."""

    @property
    def type(self) -> str:
        return str(self.node["type"])

    @property
    def declaration(self) -> Declaration:
        return declaration_of(self.type)

    @property
    def pointer(self) -> str:
        return self.base + str(self.node.get("from", ""))

    @property
    def index(self) -> int:
        return next(index for index, sibling in enumerate(self.siblings) if sibling is self.node)

    @property
    def ancestry(self) -> list["Place"]:
        """The component's containers, outermost first, and then the component itself."""
        return [*self.parent.ancestry, self] if self.parent else [self]

    def replace_with(self, node: Json) -> None:
        """Changes the component in place, so that it keeps its name."""
        self.node.clear()
        self.node.update(node)


@dataclass(frozen=True)
class _SpeltOut:
    auto: Json
    parts: list[Json]
    untouched: list[Json]


class View:
    def __init__(self, spec: Mapping[str, Any], context: Context) -> None:
        self.context = context
        self.title: str | None = spec.get("title")
        self.fields: dict[str, Json] = copy.deepcopy(spec.get("fields", {}))
        root = copy.deepcopy(spec["root"])
        self._root_stack = root if root["type"] == "stack" and root.get("direction") != "row" else None
        self.top: list[Json] = root["children"] if self._root_stack else [root]
        self._spelt_out = [self._spell_out(place) for place in self.places("auto")]
        self._names: dict[str, Json] = {}
        self.name_components()

    def places(self, *types: str) -> list[Place]:
        """The components of these types, or all, in the order of the page."""
        return [place for place in _walk(self.top, None, "") if not types or place.type in types]

    def name_components(self) -> None:
        """Names each new component by its type, and also by its label if the view has several of that type."""
        places = self.places()
        totals = Counter(place.type for place in places)
        for place in places:
            if not any(place.node is node for node in self._names.values()):
                label = place.node.get("title") or place.node.get("label") or place.node.get("text") or ""
                is_usable = place.declaration.is_named_by_label and 0 < len(label) <= _MAX_LABEL_IN_NAME
                stem = f"{place.type} {label}" if is_usable and totals[place.type] > 1 else place.type
                names = (f"{stem} {number}" if number > 1 else stem for number in count(1))
                self._names[next(name for name in names if name not in self._names)] = place.node

    def components(self, *types: str) -> dict[str, Place]:
        names = {id(node): name for name, node in self._names.items()}
        return {names[id(place.node)]: place for place in self.places(*types)}

    def find(self, name: str, *types: str) -> Place:
        """The component with this name, or the only one with this type or label. Raises EditError."""
        known = self.components()
        alike = [place for place in known.values() if name in map(place.node.get, ("type", "title", "label"))]
        place = known.get(name) or (alike[0] if len(alike) == 1 else None)
        if place is None:
            raise unknown_name_error("component", name, known)
        if types and place.type not in types:
            raise EditError(f'This works on a {" or ".join(types)}, and "{name}" is not one.')
        return place

    def source_of(self, place: Place) -> Source | None:
        return self.context.source_at(place.pointer)

    def meaning_of(self, field: str, source: Source) -> DataField:
        """What a field of a source holds, after the view's "fields" have overruled what the data suggests."""
        known = source.fields[field]
        if self.fields.get(field, {}).keys() <= {"label"}:
            return known
        column = profile_field(source.records, field, self.context.notes, self.fields)
        return DataField.from_column(field, column, is_inner=known.is_inner) if column else known

    def measures(self, source: Source) -> list[str]:
        """The fields that can be charted, summed or averaged."""
        return [field for field in source.fields if self.meaning_of(field, source).combines]

    def choose(self, target: str | None, types: Sequence[str], fields: Sequence[str] = ()) -> Place:
        """The target if given, or else the first component of these types whose data has most of the fields."""
        unread = ["auto"] if self.context.sources is None else []
        places = [self.find(target, *types, *unread)] if target else self.places(*types) or self._of_type(unread)
        if not places:
            raise EditError(f"The view has no {types[0]}.")
        places.sort(key=lambda place: place.type != types[0])
        found = max(places, key=lambda place: self._count_known(fields, place))
        if found.type == "auto":
            found.node["type"] = types[0]
        return found

    def insert(self, node: Json, position: Position, other: str | None = None, *, base: str = "") -> None:
        if position in ("top", "bottom"):
            siblings, index, around = self.top, 0 if position == "top" else len(self.top), ""
        elif other is None:
            raise EditError(f'Say in "other" which component it goes {position}.')
        else:
            anchor = self.find(other)
            siblings, index, around = anchor.siblings, anchor.index + (position == "after"), anchor.base
        if base != around:
            raise EditError("A component cannot go into or out of a card that shows other data.")
        siblings.insert(index, node)

    def detach(self, place: Place) -> Json:
        """Removes and returns a component. Containers that are left empty are removed too."""
        del place.siblings[place.index]
        parent = place.parent
        if parent and not place.siblings and not issubclass(parent.declaration, DataNode):
            if parent.type == "tabs":
                parent.node["tabs"] = [tab for tab in parent.node["tabs"] if tab["children"]]
            if not parent.node.get("tabs"):
                self.detach(parent)
        return place.node

    def to_spec(self) -> Json:
        """Ends the editing. An `auto` whose parts no edit touched is `auto` again."""
        for each in self._spelt_out:
            first = next((place for place in self.places() if place.node is each.parts[0]), None)
            if first and first.siblings[(run := slice(first.index, first.index + len(each.parts)))] == each.untouched:
                first.siblings[run] = [each.auto]
        if not self.top:
            raise EditError("That would leave the view with nothing to show.")
        is_bare = len(self.top) == 1 and not self._root_stack
        root = self.top[0] if is_bare else (self._root_stack or {"type": "stack"}) | {"children": self.top}
        return {"title": self.title, "fields": self.fields or None, "root": root}

    def replace_root(self, root: Json) -> None:
        self._root_stack, self.top = None, [root]

    def _spell_out(self, place: Place) -> _SpeltOut:
        parts = spell_out(dict(place.node), place.base, self.context)
        around = place.parent.node if place.parent else {}
        if len(parts) > 1 and (around.get("type") == "grid" or around.get("direction") == "row"):
            parts = [{"type": "stack", "children": parts}]
        place.siblings[place.index : place.index + 1] = parts
        return _SpeltOut(place.node, parts, copy.deepcopy(parts))

    def _of_type(self, types: Sequence[str]) -> list[Place]:
        return self.places(*types) if types else []

    def _count_known(self, fields: Sequence[str], place: Place) -> int:
        return sum(self.context.find_field(field, self.source_of(place)) is not None for field in fields)


def _walk(siblings: list[Json], parent: Place | None, base: str) -> Iterator[Place]:
    for node in siblings:
        place = Place(node, siblings, parent, base)
        yield place
        # Children that are bound to each row belong to their component, as its other properties do.
        if not place.declaration.repeats_per_row:
            for holder in node.get("tabs", [node]):
                yield from _walk(holder.get("children", []), place, place.pointer)
