"""Reads results in Python with the view's own readers, run in an embedded JavaScript engine."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from genui import engine
from genui.field_notes import NO_NOTES, Notes
from genui.lookup import resolve

TIME_LIMIT_SECONDS = 10
MEMORY_LIMIT_BYTES = 256 * 2**20
_EXCERPT_LENGTH = 20_000

ReadingError = engine.EngineError
Holder = tuple[Mapping[str, Any], str]
"""The record around some rows, which may state their currency or units, and the key that it has them under."""


@dataclass(frozen=True)
class Reading:
    status: Literal["ok", "empty", "error"]
    parts: list[dict[str, Any]]
    """Everything that the result holds, in order. `runtime/readers/types.js` lists the kinds."""
    data: Any
    """What a spec's pointers bind to: the main data, else the text, else None."""
    as_written: "Reading | None" = None
    """If items were found in Markdown or in blocks of text, the reading without them, for specs that need it."""

    @property
    def variants(self) -> list["Reading"]:
        """Each reading that a view may be given."""
        return [self, self.as_written] if self.as_written else [self]


@dataclass(frozen=True)
class Profile:
    """What rows hold and can be drawn as. `runtime/fields/profile.js` describes each member.

    A column has its `key` and `kind`, and how many `distinct` values it has. It `combines` by "sum" or "average", or is
    no quantity (None). `isKnownToAdd` means that its name confirms the sum, `mayBeIdentifier` that nothing confirms the
    quantity, and `needsScale` lists the formats that would be a guess without a scale.
    """

    columns: list[dict[str, Any]]
    series: dict[str, Any] | None
    comparison: dict[str, Any] | None
    points: dict[str, Any] | None

    @property
    def measures(self) -> list[dict[str, Any]]:
        """The columns that surely hold quantities. No other column is charted, summed or averaged unasked."""
        return [column for column in self.columns if column["combines"] and not column["mayBeIdentifier"]]


@dataclass(frozen=True)
class Things:
    """What the roles of some rows' fields say. `runtime/roles/index.js` finds them."""

    may_be_things: bool
    """The rows are things, messages or events, or have the fields that those usually have."""
    roles: dict[str, str]
    """The role of each field, by its key or pointer. A field with none has "others"."""
    inner_columns: list[dict[str, Any]]
    """The nested fields that are no plumbing, each like a profile's column, with its pointer as its key."""
    chosen: dict[str, list[str]]
    """The fields that each component with `chooses_fields` shows if a spec names none."""


def read_result(result: Mapping[str, Any]) -> Reading:
    """A CallToolResult as a view would read it. Past a limit, the reading is a note and the start of the text."""
    try:
        found = _call("readResult", result)
        as_written = found.pop("asWritten", None)
        return Reading(**found, as_written=as_written and Reading(**as_written))
    except ReadingError:
        blocks = result["content"] if isinstance(result.get("content"), list) else []
        texts = (block.get("text") for block in blocks if isinstance(block, dict))
        excerpt = next((text for text in texts if isinstance(text, str)), "")[:_EXCERPT_LENGTH]
        note = {"kind": "note", "text": "This result is too large or too deeply nested to read here."}
        parts = [note, {"kind": "text", "text": excerpt}] if excerpt else [note]
        return Reading("error" if result.get("isError") is True else "ok", parts, excerpt or None)


def profile_rows(
    rows: Sequence[Mapping[str, Any]],
    notes: Notes = NO_NOTES,
    fields: Mapping[str, Any] | None = None,
    holder: Holder | None = None,
) -> Profile:
    """`notes` are the tool's `field_notes`, and `fields` is a spec's top-level "fields". Raises ReadingError."""
    known: dict[str, Any] = {"notes": notes, "settings": fields or {}}
    if holder:
        record, key = holder
        known["holder"] = [{name: value for name, value in record.items() if not isinstance(value, list)}, key]
    return Profile(**_call("profileRows", rows, known))


def describe_things(
    rows: Sequence[Mapping[str, Any]], notes: Notes = NO_NOTES, fields: Mapping[str, Any] | None = None
) -> Things:
    """The arguments are those of `profile_rows`. Raises ReadingError."""
    return Things(**_call("describeThings", rows, {"notes": notes, "settings": fields or {}}))


def profile_field(
    rows: Sequence[Any], field: str, notes: Notes = NO_NOTES, fields: Mapping[str, Any] | None = None
) -> dict[str, Any] | None:
    """The profile's column for a key or a pointer, or None if no row has the field. Raises ReadingError."""
    key, records = field, [row for row in rows if isinstance(row, dict)]
    if field.startswith("/") and not any(field in row for row in records):
        # A member of an inner record is judged by the fields beside it there.
        holder, _, step = field.rpartition("/")
        key = step.replace("~1", "/").replace("~0", "~")
        records = [inner for row in records if isinstance(inner := resolve(row, holder), dict)]
    settings = {key: fields[field]} if fields and field in fields else fields
    return next((column for column in profile_rows(records, notes, settings).columns if column["key"] == key), None)


def auto_components(samples: Sequence[Any], notes: Notes = NO_NOTES) -> list[dict[str, Any]]:
    """The components that `auto` stands for on all of these records, or lists of rows, as a spec can store them.

    The list is empty if `auto` rearranges the data in a way that no spec can. Raises ReadingError.
    """
    return list(_call("autoForSamples", samples, {"notes": notes, "settings": {}}))


def count_places(data: object, keys: Mapping[str, Any]) -> int:
    """How many markers a map with these properties would draw. Raises ReadingError."""
    return int(_call("countPlaces", data, keys))


def to_markdown(value: object) -> str | None:
    """Rich text, such as HTML or an editor's document, as Markdown. None for any other value. Raises ReadingError."""
    markdown: str | None = _call("toMarkdown", value)
    return markdown


def _call(function: str, *arguments: object) -> Any:
    return engine.call(function, *arguments, seconds=TIME_LIMIT_SECONDS, memory_bytes=MEMORY_LIMIT_BYTES, is_pure=True)
