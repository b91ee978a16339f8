"""Checks a spec, and says what is wrong with it in words that a person or a model can act on."""

import json
import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Any

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from genui.spec.base import NAME_TAG, OBJECT_TAG
from genui.spec.catalog import COMPONENTS, Spec
from genui.spec.describe import properties_at

MAX_BYTES = 64_000
MAX_DEPTH = 32
MAX_PROBLEMS = 20
_MAX_EXACT_INTEGER = 2**53 - 1

_EXPECTED = {
    "string_type": "Write text here.",
    "int_type": "Write a whole number here.",
    "bool_type": "Write true or false here.",
    "list_type": "Write a list here.",
    "dict_type": "Write an object here.",
    "model_type": "Write an object here.",
    "model_attributes_type": 'Write a component here: an object with a "type".',
    "union_tag_not_found": 'A component needs a "type".',
    "string_too_short": "This cannot be empty.",
    "too_short": "This list cannot be empty.",
}


@dataclass(frozen=True)
class Problem:
    path: str
    """A JSON pointer into the spec."""
    message: str

    def __str__(self) -> str:
        return f"{self.path}: {self.message}" if self.path else self.message


class SpecError(ValueError):
    def __init__(self, problems: Sequence[Problem]) -> None:
        super().__init__(problems)
        self.problems = list(problems)

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))


def validate_spec(value: object) -> dict[str, Any]:
    """A copy of the spec with its version, and without properties that are null. Raises SpecError."""
    _check_plain_json(value)
    try:
        spec = Spec.model_validate(value)
    except ValidationError as error:
        raise SpecError([_explain(details, value) for details in error.errors()[:MAX_PROBLEMS]]) from None
    return {"version": spec.version} | spec.model_dump(mode="json", by_alias=True, exclude_none=True)


def _check_plain_json(spec: object) -> None:
    too_large = Problem("", f"The spec is larger than {MAX_BYTES:,} bytes.")
    pending: list[tuple[tuple[object, ...], object]] = [((), spec)]
    for path, value in pending:
        if len(pending) > MAX_BYTES:
            raise SpecError([too_large])
        if len(path) > MAX_DEPTH:
            raise SpecError([Problem(_pointer(path), f"The spec nests more than {MAX_DEPTH} levels deep.")])
        if isinstance(value, dict) and all(isinstance(key, str) and _is_storable(key) for key in value):
            pending += [((*path, key), member) for key, member in value.items()]
        elif isinstance(value, list):
            pending += [((*path, index), item) for index, item in enumerate(value)]
        elif fault := _scalar_fault(value):
            raise SpecError([Problem(_pointer(path), fault)])
    if len(json.dumps(spec, ensure_ascii=False, separators=(",", ":")).encode()) > MAX_BYTES:
        raise SpecError([too_large])


def _scalar_fault(value: object) -> str | None:
    if isinstance(value, str):
        return None if _is_storable(value) else "This text holds a NUL or half of a surrogate pair."
    if isinstance(value, int):
        return None if abs(value) <= _MAX_EXACT_INTEGER else "A browser would round this number. Write it as text."
    return None if value is None or (isinstance(value, float) and math.isfinite(value)) else "This is not JSON."


def _is_storable(text: str) -> bool:
    return not any(character == "\0" or "\ud800" <= character <= "\udfff" for character in text)


def _pointer(path: Iterable[object]) -> str:
    return "".join("/" + str(step).replace("~", "~0").replace("/", "~1") for step in path)


def _explain(error: ErrorDetails, spec: Any) -> Problem:
    path, component, inner = _locate(error["loc"], spec)
    context = error.get("ctx", {})
    match error["type"]:
        case "missing":
            return Problem(_pointer(path[:-1]), f'"{path[-1]}" is required.')
        case "union_tag_invalid":
            return Problem(_pointer([*path, "type"]), _unknown("component", context["tag"], list(COMPONENTS)))
        case "extra_forbidden":
            message = _unknown("property", str(path[-1]), properties_at(component, inner[:-1]))
        case "value_error":
            message = str(context["error"])
        case "literal_error":
            message = f"Use {context['expected']}.".replace("'", '"')
        case "too_long":
            message = f"This list can hold at most {context['max_length']} items."
        case kind:
            message = _EXPECTED.get(kind) or error["msg"].removesuffix(".") + "."
    return Problem(_pointer(path), message)


def _locate(location: Sequence[int | str], value: Any) -> tuple[list[int | str], str | None, list[int | str]]:
    """The path without the union branches that pydantic names, the innermost component, and the path within that."""
    path: list[int | str] = []
    component, start = None, 0
    for step in location:
        if len(path) > start and isinstance(value, dict) and step == value.get("type") and step in COMPONENTS:
            component, start = step, len(path)
        elif step not in (NAME_TAG, OBJECT_TAG):
            path.append(step)
            value = value.get(step) if isinstance(value, dict) else value[step]
    return path, component, path[start:]


def _unknown(noun: str, name: str, known: list[str]) -> str:
    close = get_close_matches(name, known, n=1, cutoff=0.7)
    advice = f'Did you mean "{close[0]}"?' if close else f"Choose from: {', '.join(known)}."
    return f'There is no {noun} "{name[:60]}" here. {advice}'
