"""A spec that is being edited. Its components have names, which stay the same from one edit to the next."""

import copy
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from itertools import count
from typing import Any, Literal, cast

from genui.components.base import DataNode
from genui.edits.automatic import spell_out
from genui.edits.context import Context, Json
from genui.edits.errors import EditError, unknown_name_error
from genui.edits.places import Place, Scope, places_in, pointers_in
from genui.edits.references import References
from genui.edits.sources import DataField, Source
from genui.reading import profile_field

Position = Literal["top", "bottom", "before", "after", "inside"]

WHOLE_VIEW = "view"
"""The target that means the whole view rather than one component."""
AUTO: Json = {"type": "auto"}
_MAX_LABEL_IN_NAME = 40


class View:
    def __init__(self, spec: Mapping[str, Any], context: Context) -> None:
        spec = copy.deepcopy(spec)
        self.title: str | None = spec.get("title")
        self.fields: dict[str, Json] = spec.get("fields", {})
        self.state: Json = spec.get("state", {})
        self.more: Json | None = spec.get("more")
        root = spec["root"]
        self.pointers = dict(pointers_in(root, "/root"))
        """Where the given spec has each component, by the identity of its node."""
        self.auto_pointers: dict[int, str] = {}
        """The same for each component that an `auto` was spelt out into, which has the pointer of that `auto`."""
        self._root_stack = root if root["type"] == "stack" and root.get("direction") != "row" else None
        self.scope = Scope(root["children"] if self._root_stack else [root], None, context)
        self.whole = self
        """The view with all of its scopes, of which this may be one. See `within`."""
        self._restorers: list[Callable[[], None]] = []
        self._names: dict[str, Json] = {}
        self._references = References()
        self._spell_out(self.scope)
        self.settle()

    @property
    def context(self) -> Context:
        return self.scope.context

    @property
    def top(self) -> list[Json]:
        return self.scope.top

    def scopes(self) -> list[Scope]:
        """The scope of the whole view, and then those inside it."""
        return [self.scope, *filter(None, (place.inner_scope for place in self.places()))]

    def within(self, scope: Scope) -> "View":
        """One scope's components as a view of that scope's data. Changes to them and to "fields" are this view's."""
        part = copy.copy(self)
        part.scope = scope
        return part

    def places(self, *types: str) -> list[Place]:
        """The components of these types, or all, in the order of the page."""
        found = places_in(self.scope, with_inner_scopes=self is self.whole)
        return [place for place in found if not types or place.type in types]

    def settle(self) -> None:
        """Removes what an edit left empty or dangling, and prepares what it added for the next edit."""
        for scope in reversed(self.scopes()):
            if scope.owner and not scope.top:
                self._close(scope.owner)
        # The walk reaches each scope just after it has been opened.
        for place in places_in(self.scope, with_inner_scopes=True):
            self._open(place)
        self._references.drop_dangling(self.places(), self.state, self.detach)
        self.name_components()

    def name_components(self) -> None:
        """Names each new component by its type, and also by its label if the view has several of that type."""
        places = self.whole.places()
        totals = Counter(place.type for place in places)
        for place in places:
            if not any(place.node is node for node in self._names.values()):
                label = next(filter(None, map(place.node.get, ("title", "label", "text", "tool"))), "")
                is_usable = place.declaration.is_named_by_label and 0 < len(label) <= _MAX_LABEL_IN_NAME
                stem = f"{place.type} {label}" if is_usable and totals[place.type] > 1 else place.type
                names = (f"{stem} {number}" if number > 1 else stem for number in count(1))
                self._names[next(name for name in names if name not in self._names)] = place.node

    def components(self, *types: str) -> dict[str, Place]:
        names = {id(node): name for name, node in self._names.items()}
        return {names[id(place.node)]: place for place in self.places(*types)}

    def name_of(self, place: Place) -> str:
        return next(name for name, node in self._names.items() if node is place.node)

    def find(self, name: str, *types: str) -> Place:
        """The component with this name, or the only one with this type, label or id. Raises EditError."""
        known = self.components()
        keys = ("type", "title", "label", "id", "tool")
        alike = [place for place in known.values() if name in map(place.node.get, keys)]
        place = known.get(name) or (alike[0] if len(alike) == 1 else None)
        if place is None:
            raise unknown_name_error("component", name, known)
        if types and place.type not in types:
            raise EditError(f'This works on a {" or ".join(types)}, and "{name}" is not one.')
        return place

    def source_of(self, place: Place) -> Source | None:
        return place.source

    def meaning_of(self, field: str, source: Source) -> DataField:
        """What a field of a source holds, after the view's "fields" have overruled what the data suggests."""
        known = source.fields[field]
        if self.fields.get(field, {}).keys() <= {"label"}:
            return known
        column = profile_field(source.records, field, source.notes, self.fields)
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

    def scope_inside(self, place: Place) -> Scope:
        """The scope of a query's or a form's answer, or of a row. A row that had none starts with what it showed."""
        key = place.inner_property
        if key is None:
            raise EditError(f"A {place.declaration.noun or place.type} has no rows that open, and no answer to show.")
        if key == "children":
            place.node.setdefault(key, [])
        elif key not in place.node:
            shown = "auto" if key == "show" else "item" if place.declaration.chooses_fields else "record"
            place.node[key] = {"type": shown}
            self._open(place)
            self.name_components()
        return cast(Scope, place.inner_scope)

    def insert(self, node: Json, position: Position, other: str | None = None, *, origin: Place | None = None) -> None:
        """`origin` is the place that the component is moved from, whose data it must keep."""
        if position in ("top", "bottom"):
            scope, base = origin.scope if origin else self.scope, ""
            siblings, index = scope.top, 0 if position == "top" else len(scope.top)
        elif other is None:
            raise EditError(f'Say in "other" which component it goes {position}.')
        elif position != "inside":
            anchor = self.find(other)
            scope, base, siblings = anchor.scope, anchor.base, anchor.siblings
            index = anchor.index + (position == "after")
        else:
            scope, base, siblings = self._inside(self.find(other))
            index = len(siblings)
        if origin:
            require_same_data(origin, scope, base)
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
        for restore in reversed(self._restorers):
            restore()
        if not self.top:
            raise EditError("That would leave the view with nothing to show.")
        is_bare = len(self.top) == 1 and not self._root_stack
        root = self.top[0] if is_bare else (self._root_stack or {"type": "stack"}) | {"children": self.top}
        settings = {"fields": self.fields or None, "state": self.state or None, "more": self.more}
        return {"title": self.title, **settings, "root": root}

    def replace_root(self, root: Json) -> None:
        self._root_stack, self.top[:] = None, [root]

    def _inside(self, place: Place) -> tuple[Scope, str, list[Json]]:
        if place.inner_property:
            scope = self.scope_inside(place)
            return scope, "", scope.top
        if place.type == "tabs":
            return place.scope, place.pointer, place.node["tabs"][-1]["children"]
        if "children" not in place.declaration.model_fields:
            raise EditError(f"A {place.declaration.noun or place.type} cannot hold other components.")
        return place.scope, place.pointer, place.node.setdefault("children", [])

    def _open(self, place: Place) -> None:
        """Makes a stack of the one component that a property holds, so that edits can put others beside it."""
        key = place.inner_property
        if key is None or place.inner_scope or not (key in place.node or place.type == "query"):
            return
        stack: Json = {"type": "stack", "children": [place.node.get(key, dict(AUTO))]}
        self._restorers.append(partial(self._unstack, stack, key, was_left_out=key not in place.node))
        place.node[key] = stack
        self._spell_out(Scope(stack["children"], place, self.scope.whole))

    def _close(self, owner: Place) -> None:
        """A query that shows nothing is removed. Rows and forms go back to what they show by themselves."""
        if owner.type == "query":
            self.detach(owner)
        else:
            del owner.node[owner.inner_property or ""]

    def _unstack(self, stack: Json, key: str, *, was_left_out: bool) -> None:
        for place in self.whole.places():
            if place.node.get(key) is stack and len(stack["children"]) == 1:
                [place.node[key]] = stack["children"]
                if was_left_out and place.node[key] == AUTO:
                    del place.node[key]

    def _spell_out(self, scope: Scope) -> None:
        """Replaces each `auto` with its parts, also in the scopes inside this one that are stacks already."""
        for place in [each for each in places_in(scope, with_inner_scopes=True) if each.type == "auto"]:
            parts = spell_out(dict(place.node), place.base, place.scope.context)
            around = place.parent.node if place.parent else {}
            if len(parts) > 1 and (around.get("type") == "grid" or around.get("direction") == "row"):
                parts = [{"type": "stack", "children": parts}]
            place.siblings[place.index : place.index + 1] = parts
            self.auto_pointers |= dict.fromkeys(map(id, parts), self.pointers.get(id(place.node), ""))
            self._restorers.append(partial(self._restore_auto, place.node, parts, copy.deepcopy(parts)))

    def _restore_auto(self, auto: Json, parts: list[Json], untouched: list[Json]) -> None:
        first = next((place for place in self.whole.places() if place.node is parts[0]), None)
        if first and first.siblings[(run := slice(first.index, first.index + len(parts)))] == untouched:
            first.siblings[run] = [auto]

    def _of_type(self, types: Sequence[str]) -> list[Place]:
        return self.places(*types) if types else []

    def _count_known(self, fields: Sequence[str], place: Place) -> int:
        return sum(self.context.find_field(field, place.source) is not None for field in fields)


def require_same_data(place: Place, scope: Scope, base: str) -> None:
    if place.scope.top is not scope.top:
        raise EditError("A component cannot go into or out of a query or an opened row, since those show other data.")
    if place.base != base:
        raise EditError("A component cannot go into or out of a card that shows other data.")
