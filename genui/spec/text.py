"""A spec as text for people and for git: one value on each line, and code as a list of its lines."""

import json
import re
from collections.abc import Callable
from json.decoder import scanstring  # type: ignore[attr-defined]
from typing import Any

from genui.spec.catalog import CODE_COMPONENTS, DECLARATIONS
from genui.spec.tree import OPAQUE_PROPERTIES

_SPACE = re.compile(r"[\s,:]*")


def as_text(value: object) -> str:
    return json.dumps(value, indent=2, ensure_ascii=False) + "\n"


def with_code_in_lines(spec: Any) -> Any:
    return _with_code(spec, lambda code: code.split("\n") if isinstance(code, str) else code)


def with_code_joined(spec: Any) -> Any:
    """Undoes `with_code_in_lines`. Code that is not a list of lines is left for validation to report."""

    def joined(code: Any) -> Any:
        return "\n".join(code) if isinstance(code, list) and all(isinstance(line, str) for line in code) else code

    return _with_code(spec, joined)


def line_of(text: str, pointer: str) -> int:
    """The line in valid JSON text where the pointer's value starts, or its nearest ancestor if it is missing."""
    position = _skip(text, 0)
    for step in pointer.split("/")[1:]:
        if (inner := _member(text, position, step.replace("~1", "/").replace("~0", "~"))) is None:
            break
        position = inner
    return text.count("\n", 0, position) + 1


def _member(text: str, start: int, wanted: str) -> int | None:
    if text[start] not in "[{":
        return None
    position, index = _skip(text, start + 1), 0
    while text[position] not in "]}":
        key = str(index)
        if text[start] == "{":
            key, position = scanstring(text, position + 1)
            position = _skip(text, position)
        if key == wanted:
            return position
        position, index = _skip(text, json.JSONDecoder().raw_decode(text, position)[1]), index + 1
    return None


def _skip(text: str, position: int) -> int:
    return match.end() if (match := _SPACE.match(text, position)) else position


def _with_code(value: Any, convert: Callable[[Any], Any]) -> Any:
    if isinstance(value, list):
        return [_with_code(item, convert) for item in value]
    if not isinstance(value, dict):
        return value
    if value.get("type") in CODE_COMPONENTS:
        code = DECLARATIONS[value["type"]].code_properties
        return {key: convert(member) if key in code else member for key, member in value.items()}
    return {key: member if key in OPAQUE_PROPERTIES else _with_code(member, convert) for key, member in value.items()}
