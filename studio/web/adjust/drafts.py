"""A spec that is being adjusted, and how its parts are found again after an edit."""

import json

from genui.designer.parameters import parameters_of
from genui.edits import Context, View, apply_edits
from studio.upstream.listing import Json
from studio.web.adjust.inputs import Edits
from studio.web.adjust.parts import Part, parts_of


class Draft:
    def __init__(self, spec: Json, context: Context) -> None:
        self.spec = spec
        self.view = View(spec, context)
        self.parts = parts_of(self.view)

    def edited(self, edits: Edits) -> "Draft":
        """Raises EditError."""
        return Draft(apply_edits(self.spec, edits, self.view.context), self.view.context)

    @property
    def selectors(self) -> str:
        """The key of each part by its selector, as JSON for the page's script."""
        return json.dumps({part.selector: part.key for part in self.parts})

    @property
    def own_names(self) -> set[str]:
        """The names of the fields and arguments that a message about this view may quote."""
        context = self.view.context
        sources = [source for scope in self.view.scopes() for source in scope.context.sources or ()]
        called = [context.definition, *(context.tools.get(part.node.get("tool", ""), {}) for part in self.parts)]
        return {name for source in sources for name in source.fields}.union(*map(parameters_of, called))

    def part_with(self, key: str) -> Part | None:
        return next((part for part in self.parts if part.key == key), None)

    def part_at(self, pointer: str) -> Part | None:
        """The innermost part that holds this place in the spec."""
        holders = [part for part in self.parts if f"{pointer}/".startswith(f"{part.pointer}/")]
        return max(holders, key=lambda part: len(part.pointer), default=None)

    def successor_of(self, old: Part | None, earlier: "Draft") -> Part | None:
        """What a part of the earlier draft has become. An edit has changed either its settings or its position."""
        if old is None:
            return None
        same = [part for part in self.parts if part.node == old.node]
        if len(same) == 1 and sum(part.node == old.node for part in earlier.parts) == 1:
            return same[0]
        # Showing rows as cards puts their title into a heading above them.
        return next(
            (part for part in self.parts[old.number :] if part.type != "heading" or old.type == "heading"), None
        )

    def newest(self, kind: str, earlier: "Draft") -> Part | None:
        """The part of this type that the earlier draft lacks. An edit adds none if the view has the same already."""
        alike, before = [part for part in self.parts if part.type == kind], [part.node for part in earlier.parts]
        added = [part for part in alike if part.node not in before]
        return (added or alike)[-1] if alike else None
