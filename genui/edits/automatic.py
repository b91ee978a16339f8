"""Spells out what `auto` draws, so that an edit can change one part of it."""

from genui.designer.names import label_of
from genui.edits.context import Context, Json
from genui.edits.sources import step_to

_ROWS_BELOW_A_FIGURE = 10


def spell_out(auto: Json, base: str, context: Context) -> list[Json]:
    """The components that it stands for, or itself where the data is not known to have fields."""
    pointer = auto.get("from", "")
    source = context.source_at(base + pointer)
    if source is None:
        return [auto]
    place = {"from": pointer} if pointer else {}
    parts: list[Json] = [{"type": source.figure, **place}] if source.figure else []
    if source.is_rows:
        parts.append({"type": "table", **place} | ({"pageSize": _ROWS_BELOW_A_FIGURE} if parts else {}))
    elif source.fields:
        parts.append({"type": "record", **place} | ({"fields": source.columns} if source.sections else {}))
    for key in source.sections:
        title = {"title": label_of(key)} if len(source.sections) > 1 else {}
        parts += spell_out({"type": "auto", "from": pointer + step_to(key), **title}, base, context)
    if not parts:
        return [auto]
    if "title" in auto:
        parts[0].setdefault("title", auto["title"])
    return parts
