"""What edits may rely on: the tool's data, and the tools that a button may call."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from genui.designer.names import words_of
from genui.designer.schemas import shape_of_schema
from genui.designer.shapes import Record, Rows
from genui.edits.errors import unknown_name_error
from genui.edits.sources import Source, find_sources, stand_in
from genui.field_notes import Notes, field_notes
from genui.packs import NO_PACKS, Packs
from genui.reading import ReadingError, read_result

Json = dict[str, Any]

_MAX_SOURCES = 12


@dataclass(frozen=True)
class Context:
    sources: Sequence[Source] | None = None
    """None if nothing is known about the data. Empty if the data has no fields, as with text."""
    examples: Sequence[Any] = ()
    """The data of each sample that had any."""
    tools: Mapping[str, Json] = field(default_factory=dict)
    """The definitions of the tools that a button may call, by the name that a spec would use."""
    allows_custom: bool = True
    packs: Packs = field(default_factory=dict)
    notes: Notes = field(default_factory=Notes)

    def source_at(self, pointer: str) -> Source | None:
        return next((source for source in self.sources or () if source.pointer == pointer), None)

    def find_field(self, name: str, source: Source | None) -> str | None:
        """The field as the data spells it. Where the data is not known, the name is taken on trust."""
        if source is None:
            return name if self.sources is None else None
        if name in source.fields:
            return name
        return next((known for known in source.fields if words_of(known) == words_of(name) != []), None)

    def field(self, name: str, source: Source | None) -> str:
        if found := self.find_field(name, source):
            return found
        raise unknown_name_error("field", name, source.fields if source else ())


def context_of(
    definition: Mapping[str, Any],
    results: Sequence[Mapping[str, Any]] = (),
    *,
    tools: Mapping[str, Json] | None = None,
    allows_custom: bool = True,
    packs: Packs = NO_PACKS,
) -> Context:
    """The context for editing a tool's view. The data's fields come from the results, or else the output schema."""
    readings = map(read_result, results)
    examples = [reading.data for reading in readings if reading.status == "ok"]
    notes = field_notes(definition)
    try:
        sources = list(find_sources(examples, notes)) if examples else _promised(definition.get("outputSchema"), notes)
    except ReadingError:
        sources = None
    if sources:
        # Most edits are about rows, so rows are tried first and are the last to be left out.
        sources = sorted(sources, key=lambda source: (bool(source.pointer), not source.is_rows))[:_MAX_SOURCES]
    return Context(sources, examples, tools or {}, allows_custom, packs, notes)


def _promised(schema: object, notes: Notes) -> list[Source] | None:
    shape = shape_of_schema(schema)
    if not isinstance(shape, Record | Rows):
        return None
    stand_ins = [stand_in(shape, with_optional=True), stand_in(shape, with_optional=False) or {"": None}]
    return list(find_sources(stand_ins, notes))
