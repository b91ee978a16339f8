"""Reads the JSON inside a text and writes it back, with all that the view's readers take from its spelling."""

import json
import re
from itertools import islice
from typing import Any, NamedTuple

_OPENING = re.compile(r'\A"|[\[{]')
_LONGEST_PREFACE, _MOST_TRIES = 2000, 4


class _Numeral(str):
    """A number as it was written, so that "250.00" keeps its zeros and a long decimal its digits."""

    __slots__ = ()


class _RepeatedKey(str):
    """A key that equals no other, so that a record keeps two columns of one name."""

    __slots__ = ()
    __eq__, __hash__ = object.__eq__, object.__hash__


def _record_of(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    record = dict(pairs)
    return record if len(record) == len(pairs) else {_RepeatedKey(key): value for key, value in pairs}


_decoder = json.JSONDecoder(parse_float=_Numeral, object_pairs_hook=_record_of)


class JsonInText(NamedTuple):
    before: str
    value: Any
    after: str


def find_json(text: str) -> JsonInText | None:
    """The JSON that makes up most of a text, if it starts near the top."""
    position = 0
    for opening in islice(_OPENING.finditer(text, 0, _LONGEST_PREFACE), _MOST_TRIES):
        if opening.start() < position:
            continue
        try:
            value, position = _decoder.raw_decode(text, opening.start())
        except json.JSONDecodeError as error:
            position = error.pos  # A part of broken JSON must not be taken for the whole.
            continue
        except (ValueError, RecursionError):
            return None
        if position - opening.start() > len(text) / 2:
            return JsonInText(text[: opening.start()], value, text[position:])
    return None


def write_json(value: Any) -> str:
    if isinstance(value, dict):
        return "{" + ",".join(f"{write_json(key)}:{write_json(member)}" for key, member in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ",".join(map(write_json, value)) + "]"
    return value if isinstance(value, _Numeral) else json.dumps(value, ensure_ascii=False)
