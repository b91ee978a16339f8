"""Where a component is in a view, and which data it is bound to."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from genui.components.base import Declaration
from genui.edits.context import Context, Json
from genui.edits.sources import Source
from genui.lookup import step_to
from genui.spec.catalog import declaration_of


@dataclass(frozen=True, eq=False)
class Scope:
    """The components that are bound to the same data: the view's own result, another tool's answer, or one row."""

    top: list[Json]
    """Its outermost components. No two scopes share this list, so it identifies the scope."""
    owner: "Place | None"
    """The query, form or rows that it lies in. None for the scope of the whole view."""
    whole: Context

    @cached_property
    def context(self) -> Context:
        if self.owner is None:
            return self.whole
        if self.is_row:
            return self.owner.scope.context.of_row(self.owner.source)
        return self.whole.of_tool(self.owner.node["tool"])

    @property
    def is_row(self) -> bool:
        return self.owner is not None and "tool" not in self.owner.node

    @property
    def owners(self) -> list["Place"]:
        """The components whose scopes this is or lies in, innermost first."""
        return [self.owner, *self.owner.scope.owners] if self.owner else []


@dataclass(frozen=True, eq=False)
class Place:
    """A component, and its position in the view."""

    node: Json
    siblings: list[Json]
    parent: "Place | None"
    """The container that holds it, within its scope."""
    base: str
    """The pointer that the component's "from" is relative to."""
    scope: Scope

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
    def source(self) -> Source | None:
        return self.scope.context.source_at(self.pointer)

    @property
    def index(self) -> int:
        return next(index for index, sibling in enumerate(self.siblings) if sibling is self.node)

    @property
    def ancestry(self) -> list["Place"]:
        """The component's containers within its scope, outermost first, and then the component itself."""
        return [*self.parent.ancestry, self] if self.parent else [self]

    @property
    def inner_property(self) -> str | None:
        """The property that holds, or could hold, components which are bound to a row or to a tool's answer."""
        if self.declaration.repeats_per_row:
            return "children"
        if self.type in ("query", "form"):
            return "show"
        return "detail" if "detail" in self.declaration.model_fields else None

    @property
    def inner_scope(self) -> Scope | None:
        held = self.node.get(self.inner_property or "")
        top = held["children"] if is_plain_stack(held) and isinstance(held, dict) else held
        return Scope(top, self, self.scope.whole) if isinstance(top, list) else None

    def replace_with(self, node: Json) -> None:
        """Changes the component in place, so that it keeps its name."""
        self.node.clear()
        self.node.update(node)


def is_plain_stack(node: object) -> bool:
    return isinstance(node, dict) and node.keys() == {"type", "children"} and node["type"] == "stack"


def places_in(scope: Scope, *, with_inner_scopes: bool) -> Iterator[Place]:
    """In the order of the page."""

    def walk(siblings: list[Json], parent: Place | None, base: str) -> Iterator[Place]:
        for node in siblings:
            place = Place(node, siblings, parent, base, scope)
            yield place
            if place.inner_property is None:
                for holder in node.get("tabs", [node]):
                    yield from walk(holder.get("children", []), place, place.pointer)
            elif with_inner_scopes and (inner := place.inner_scope):
                yield from places_in(inner, with_inner_scopes=True)

    return walk(scope.top, None, "")


def pointers_in(value: object, pointer: str) -> Iterator[tuple[int, str]]:
    """The identity and the JSON pointer of each object in a part of a spec."""
    if isinstance(value, dict):
        yield id(value), pointer
    members = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    for key, member in members:
        yield from pointers_in(member, pointer + step_to(str(key)))
