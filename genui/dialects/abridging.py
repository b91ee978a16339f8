"""Shortens a large result before it is outlined, since an outline draws only its start and the engine reads slowly.

Sizes are weights, which follow the engine's time: a character of text to read weighs 1, which takes about 2 µs.
`runtime/outline/abridged.js` sees to it that no figure is made of a shortened list.
"""

import base64
import re
from collections import deque
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import accumulate, islice, takewhile
from typing import Any

from genui.dialects.json_text import find_json, write_json
from genui.dialects.view import Json

WHOLE = 150_000
"""A result up to this weight is read in full."""
TOO_HEAVY = 600_000
"""A result that still weighs this much when it is shortened is not drawn."""
MAX_IMAGE_LENGTH = 1_000_000

_START = 20_000
_VALUE = 10
# The text in a row's cell is not searched for tables and lists, and an image is only passed on.
_CELL_CHARACTERS, _IMAGE_CHARACTERS = 5, 20
_FEWEST_ITEMS, _MOST_ITEMS, _MOST_KEYS = 10, 100, 200
_SHORTEST_TEXT = 500
# More than an outline shows of a text, and of a table.
_ENOUGH_CHARACTERS, _ENOUGH_LINES = 9000, 100
_KEYS_OF_A_BLOCK = {"type", "text", "annotations", "_meta", "meta"}
_IMAGE_AS_TEXT = re.compile(r"data:image/|iVBORw0KGgo|/9j/")
_PYTHON_ROWS = re.compile(r"[^\[]{0,500}\[([{(])")


@dataclass
class Cuts:
    """What a shortened result lacks."""

    lengths: dict[int, int] = field(default_factory=dict)
    """How many items are left of the lists of each length. Lists that lined up, such as columns, then still do."""
    whole_lengths: set[int] = field(default_factory=set)
    """The lengths of the lists that lost no item. The outline knows a shortened list only by its length."""
    cell_lengths: set[int] = field(default_factory=set)
    """How many items are left of the shortened lists inside rows, which may have no key to be known by."""
    cut_keys: set[str] = field(default_factory=set)
    whole_keys: set[str] = field(default_factory=set)
    """The keys beside those that lost something."""
    has_cut_text: bool = False
    """Whether a text is cut that may hold rows of its own."""
    count: int = 0

    def as_json(self) -> Json:
        lookalikes = {length: length for length in self.whole_lengths & set(self.lengths.values())}
        return {
            "lists": [{"read": read, "total": total} for total, read in [*self.lengths.items(), *lookalikes.items()]],
            "cellLengths": sorted(self.cell_lengths),
            "cutKeys": sorted(self.cut_keys),
            "wholeKeys": sorted(self.whole_keys - self.cut_keys),
            "hasCutText": self.has_cut_text,
        }


def abridge(result: Json) -> tuple[Json, Cuts | None]:
    """What to read of a result, and what that lacks. The result itself is left as it is."""
    read: Json = {key: result[key] for key in ("structuredContent", "content", "isError") if key in result}
    if not is_heavier(result, WHOLE):
        return read, None
    cuts = Cuts()
    if "structuredContent" in read:
        read["structuredContent"] = _cut(read["structuredContent"], _START, cuts)
    read["content"] = _cut_blocks(_blocks_of(result), cuts)
    return read, cuts if cuts.count else None


def is_heavier(result: Json, limit: int, arguments: Json | None = None) -> bool:
    """Takes time in proportion to the limit, whatever the result's size."""
    blocks = _blocks_of(result)
    return len(blocks) * _VALUE > limit or _weigh([arguments, result.get("structuredContent"), *blocks], limit) > limit


def _blocks_of(result: Json) -> list[Any]:
    content = result.get("content") or []
    return content if isinstance(content, list) else [content]


def _weigh(values: Iterable[Any], limit: float, *, is_in_row: bool = False) -> float:
    """Stops counting once it is past the limit. It goes level by level, since a long list is heavy by its length."""
    weight, waiting = 0.0, deque([(values, is_in_row)])
    while waiting:
        members, are_cells = waiting.popleft()
        for value in members:
            if type(value) is str:  # The numerals of JSON in a text are a subclass.
                weight += len(value) / _CELL_CHARACTERS
                if not are_cells and weight <= limit:
                    found = find_json(value) if len(value) > _SHORTEST_TEXT else None
                    weight += 0 if found else len(value) * (1 - 1 / _CELL_CHARACTERS)
                    waiting.append(((found.value, found.after) if found else (), False))
            elif isinstance(value, list):
                weight += len(value) * _VALUE
                waiting.append((value, True))
            elif isinstance(value, dict) and "mimeType" in value and (key := _image_in(value)):
                weight += len(value[key]) / _IMAGE_CHARACTERS
            elif isinstance(value, dict):
                weight += len(value) * _VALUE + sum(map(len, value)) / _CELL_CHARACTERS
                waiting.append((value.values(), are_cells))
            if weight > limit:
                return weight
    return weight


def _file_in(record: Json) -> str | None:
    """The key of the base64 in a block of content, or in an embedded resource."""
    if not isinstance(media_type := record.get("mimeType"), str):
        return None
    # Beside any other media type, a tool's own "data" may well be plain text.
    keys = ("data", "blob") if media_type.startswith(("image/", "audio/")) else ("blob",)
    return next((key for key in keys if isinstance(record.get(key), str)), None)


def _image_in(record: Json) -> str | None:
    """The same, if it is an image that is small enough to draw."""
    key = _file_in(record)
    return key if key and record["mimeType"].startswith("image/") and len(record[key]) <= MAX_IMAGE_LENGTH else None


def _cut_blocks(blocks: list[Any], cuts: Cuts) -> list[Any]:
    """Blocks need not all be rows, so their number counts only if the structured content has a list that long."""
    kept = blocks[: cuts.lengths.get(len(blocks)) or _how_many_fit(blocks, _START, False)]
    if len(kept) < len(blocks):
        cuts.count += 1
        cuts.has_cut_text = True
    return _share(kept, _START, cuts, False)[0]


def _cut(value: Any, budget: float, cuts: Cuts, is_in_row: bool = False) -> Any:
    if isinstance(value, list):
        return _share(_first_of(value, budget, cuts, is_in_row), budget, cuts, True)[0]
    if isinstance(value, dict):
        return _cut_record(value, budget, cuts, is_in_row)
    return _cut_text(value, budget, cuts, is_in_row) if type(value) is str else value


def _cut_record(record: Json, budget: float, cuts: Cuts, is_in_row: bool) -> Json:
    if key := _file_in(record):
        if _image_in(record) or (start := _cut_file(record, key, budget, cuts)) == record[key]:
            return record
        cuts.count += 1
        cuts.cut_keys.add(key)
        return record | {key: start}
    # Structured content may repeat the blocks, and is known for a copy only if it is cut like them.
    if record.keys() <= _KEYS_OF_A_BLOCK and record.get("type") == "text" and isinstance(record.get("text"), str):
        return record | {"text": _cut_text(record["text"], budget, cuts, False)}
    is_list = len(record) > _MOST_KEYS  # Its keys are data, such as dates or ids.
    members = _first_of(record.values(), budget, cuts, is_in_row) if is_list else list(record.values())
    members, are_cut = _share(members, budget, cuts, is_in_row or is_list)
    for key, is_cut in zip(record, are_cut, strict=False):
        (cuts.cut_keys if is_cut else cuts.whole_keys).add(key)
    return dict(zip(record, members, strict=False))


def _how_many_fit(items: Iterable[Any], budget: float, is_in_row: bool) -> int:
    sums = accumulate(_VALUE + _weigh([item], budget, is_in_row=is_in_row) for item in islice(items, _MOST_ITEMS))
    return max(_FEWEST_ITEMS, len(list(takewhile(lambda each: each <= budget, sums))))


def _first_of(items: Collection[Any], budget: float, cuts: Cuts, is_in_row: bool) -> list[Any]:
    total = len(items)
    count = cuts.lengths.get(total) or _how_many_fit(items, budget, True)
    if count < total:
        cuts.lengths[total] = count
        cuts.count += 1
        if is_in_row:
            cuts.cell_lengths.add(count)
    else:
        cuts.whole_lengths.add(total)
    return list(islice(items, count))


def _share(members: list[Any], budget: float, cuts: Cuts, is_in_row: bool) -> tuple[list[Any], list[bool]]:
    """The heavy members share the budget, and the others stay whole. Also says of each whether it lost something."""
    weights = [_weigh([member], budget, is_in_row=is_in_row) for member in members]
    share = budget / max(1, sum(weight > budget / _FEWEST_ITEMS for weight in weights))
    kept, are_cut = [], []
    for member, weight in zip(members, weights, strict=True):
        before = cuts.count
        if weight > share:
            kept.append(_cut(member, share, cuts, is_in_row))
        else:
            kept.append(member)
            cuts.whole_lengths.update(_lengths_in(member))
        are_cut.append(cuts.count > before)
    return kept, are_cut


def _lengths_in(value: Any) -> Iterator[int]:
    """The length of every list in a value. A record of records is read as a list too."""
    if type(value) is str and (found := find_json(value)):
        yield from _lengths_in(found.value)
    elif isinstance(value, list | dict):
        members = value.values() if isinstance(value, dict) else value
        if isinstance(value, list) or all(isinstance(member, dict) for member in members):
            yield len(members)
        for member in members:
            yield from _lengths_in(member)


def _cut_file(record: Json, key: str, budget: float, cuts: Cuts) -> str:
    """A file of text is read like any text. Any other is only named, for which an ellipsis stands."""
    if key == "data" or record["mimeType"].startswith("image/"):
        return "…"
    try:
        text = base64.b64decode(record[key]).decode()
    except ValueError:
        return "…"
    return base64.b64encode(_cut_text(text, budget, cuts, False).encode(errors="replace")).decode()


def _cut_text(text: str, budget: float, cuts: Cuts, is_in_row: bool) -> str:
    length = max(_SHORTEST_TEXT, int(budget * (_CELL_CHARACTERS if is_in_row else 1)))
    if len(text) <= length or (len(text) <= MAX_IMAGE_LENGTH and _IMAGE_AS_TEXT.match(text)):
        return text
    if not is_in_row and (found := find_json(text)):
        return found.before + write_json(_cut(found.value, budget, cuts)) + _cut_text(found.after, budget, cuts, False)
    cuts.count += 1
    if is_in_row:
        return text[:length] + "…"
    cuts.has_cut_text = True
    return _start_of(text[:length])


def _start_of(text: str) -> str:
    """Ends a text after a whole row or line, so that it still reads as the same format."""
    if rows := _PYTHON_ROWS.match(text):
        closing = "}" if rows[1] == "{" else ")"
        if (end := text.rfind(f"{closing}, {rows[1]}")) > 0:
            return f"{text[:end]}{closing}]"
    lines = text.split("\n", _ENOUGH_LINES)[:_ENOUGH_LINES]
    text = text[: max(_ENOUGH_CHARACTERS, len("\n".join(lines)))]
    ends = [line.start() for line in re.finditer("\n", text) if line.start() > len(text) / 2][::-1]
    # A quoted cell of CSV can hold line breaks.
    outside_quotes = (end for end in ends[:50] if text.count('"', 0, end) % 2 == 0)
    return text[: next(outside_quotes, ends[0])] if ends else text + "…"
