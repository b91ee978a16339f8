"""A component that shows rows or a record, as a place for offers."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from genui.designer.operations import Operation
from genui.edits import Place, View
from genui.edits.context import Json
from genui.edits.places import places_in
from genui.edits.references import callers_in
from genui.lookup import resolve, step_to
from genui.offers.feeds import Binding, Feed
from genui.offers.offer import Proposal
from genui.offers.rows import Rows


@dataclass(frozen=True)
class Holder:
    view: View
    name: str
    place: Place
    rows: Rows
    feeds: Sequence[Feed]

    @property
    def has_room(self) -> bool:
        """Whether a query or a form can go into an opened row, or below the record."""
        return self.place.inner_property is not None or not self.rows.source.is_rows

    def is_whole(self, feed: Feed) -> bool:
        """Whether the operation is about the row itself, rather than a part of it."""
        return feed.identity is not None and feed.operation.is_about(self.rows.subject)

    def has(self, operation: Operation, constants: Mapping[str, Any] | None = None) -> bool:
        """Whether the component, its opened row, or what surrounds its record makes this call already."""
        scope = self.place.inner_scope if self.rows.source.is_rows else self.place.scope
        around = list(places_in(scope, with_inner_scopes=True)) if scope else []
        calls = [*callers_in(self.place), *(call for each in around for call in [each.node, *callers_in(each)])]
        wanted = {
            "".join(map(step_to, operation.parameters[name].path)): value
            for name, value in {**operation.constants, **(constants or {})}.items()
        }
        return any(
            all(resolve(call.get("arguments"), pointer) == value for pointer, value in wanted.items())
            for call in calls
            if call.get("tool") == operation.tool
        )

    def beside_the_row(self, edit: Json, bindings: Sequence[Binding]) -> Proposal:
        """The edit, aimed at the opened row or at the scope that shows the record."""
        if self.place.inner_property:
            return Proposal(edit | {"inside": self.name}, bindings)
        owner = self.place.scope.owner
        return Proposal(edit | ({"inside": self.view.name_of(owner)} if owner else {}), bindings, self.place.pointer)
