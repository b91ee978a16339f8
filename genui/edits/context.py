"""What edits may rely on: the tool's data, and the other tools that a view may call."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Protocol

from genui.definitions import is_app, is_read_only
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
_MAX_OTHER_SAMPLES = 3
_ROWS_TO_JUDGE_BY = 8


class Call(Protocol):
    """A sample of a tool."""

    @property
    def arguments(self) -> Mapping[str, Any]: ...

    @property
    def result(self) -> Mapping[str, Any]: ...


@dataclass(frozen=True)
class Context:
    sources: Sequence[Source] | None = None
    """None if nothing is known about the data. Empty if the data has no fields, as with text."""
    examples: Sequence[Any] = ()
    """The data of each sample that had any."""
    tools: Mapping[str, Json] = field(default_factory=dict)
    """The definitions of the tools that a view may call, by the name that a spec would use."""
    allows_custom: bool = True
    packs: Packs = field(default_factory=dict)
    notes: Notes = field(default_factory=Notes)
    definition: Mapping[str, Any] = field(default_factory=dict)
    """The tool that gave the data."""
    samples: Mapping[str, Sequence[Call]] = field(default_factory=dict)
    """The samples of those tools, by the same names."""
    _derived: dict[tuple[str, str], "Context"] = field(default_factory=dict, init=False, repr=False, compare=False)

    @property
    def can_run_again(self) -> bool:
        """Whether a view may repeat the call that gave the data, as it does for a control, a page or a refresh."""
        return is_read_only(self.definition) and not is_app(self.definition)

    @property
    def answers(self) -> Sequence[Any]:
        """The data of the samples, or else made-up data of the shape that the output schema promises."""
        return self.examples or _stand_ins(self.definition)

    def of_tool(self, name: str) -> "Context":
        """The context of another tool's answer."""
        if ("tool", name) not in self._derived:
            results = [sample.result for sample in self.samples.get(name, ())[:_MAX_OTHER_SAMPLES]]
            self._derived["tool", name] = self.with_data_of(self.tools.get(name, {}), results)
        return self._derived["tool", name]

    def of_row(self, rows: Source | None) -> "Context":
        """The context of one of these rows."""
        if rows is None:
            return replace(self, sources=None, examples=())
        if ("row", rows.pointer) not in self._derived:
            records = rows.records[:_ROWS_TO_JUDGE_BY]
            [whole, *inner] = _sources_in(records, self.notes) or [replace(rows, auto=())]
            row = replace(rows, pointer="", is_rows=False, auto=whole.auto)
            self._derived["row", rows.pointer] = replace(self, sources=[row, *inner], examples=records)
        return self._derived["row", rows.pointer]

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

    def with_data_of(self, definition: Mapping[str, Any], results: Sequence[Mapping[str, Any]]) -> "Context":
        if is_app(definition):
            return replace(self, sources=[], definition=definition)
        examples = [reading.data for reading in map(read_result, results) if reading.status == "ok"]
        notes, data = field_notes(definition), examples or _stand_ins(definition)
        sources = _sources_in(data, notes) if data else None
        return replace(self, sources=sources, examples=examples, notes=notes, definition=definition)


def context_of(
    definition: Mapping[str, Any],
    results: Sequence[Mapping[str, Any]] = (),
    *,
    tools: Mapping[str, Json] | None = None,
    samples: Mapping[str, Sequence[Call]] | None = None,
    allows_custom: bool = True,
    packs: Packs = NO_PACKS,
) -> Context:
    """The context for editing a tool's view. The data's fields come from the results, or else the output schema."""
    samples = {} if samples is None else samples
    around = Context(tools=tools or {}, samples=samples, allows_custom=allows_custom, packs=packs)
    return around.with_data_of(definition, results)


def _sources_in(data: Sequence[Any], notes: Notes) -> list[Source] | None:
    try:
        sources = list(find_sources(data, notes))
    except ReadingError:
        return None
    # Most edits are about rows, so rows are tried first and are the last to be left out.
    return sorted(sources, key=lambda source: (bool(source.pointer), not source.is_rows))[:_MAX_SOURCES]


def _stand_ins(definition: Mapping[str, Any]) -> list[Any]:
    shape = shape_of_schema(definition.get("outputSchema"))
    if not isinstance(shape, Record | Rows):
        return []
    return [stand_in(shape, with_optional=True), stand_in(shape, with_optional=False) or {"": None}]
