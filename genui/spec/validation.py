"""Checks a spec, and says what is wrong with it in words that a person or a model can act on."""

import json
import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Any

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from genui.components.properties import LIST_TAG, NAME_TAG, OBJECT_TAG
from genui.lookup import step_to
from genui.spec.catalog import CATALOG_TAG, COMPONENT_TAG, COMPONENTS, OUTSIDE_CATALOG, Spec
from genui.spec.describe import properties_at
from genui.spec.tree import is_widget

MAX_BYTES = 64_000
MAX_WIDGET_BYTES = 150_000
"""A widget may be larger than other specs, because its page includes hardly any of the runtime."""
MAX_DEPTH = 32
MAX_PROBLEMS = 20
MAX_EXACT_INTEGER = 2**53 - 1
"""JavaScript rounds integers larger than this."""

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
    check_plain_json(value, "spec", MAX_WIDGET_BYTES if is_widget(value) else MAX_BYTES)
    try:
        spec = Spec.model_validate(value)
    except ValidationError as error:
        raise SpecError([_explain(details, value) for details in error.errors()[:MAX_PROBLEMS]]) from None
    return {"version": spec.version} | spec.model_dump(mode="json", by_alias=True, exclude_none=True)


def check_plain_json(document: object, noun: str, max_bytes: int) -> None:
    """Raises SpecError if the document is too large or deep, or if a database or browser would alter a value."""
    too_large = Problem("", f"The {noun} is larger than {max_bytes:,} bytes.")
    pending: list[tuple[tuple[object, ...], object]] = [((), document)]
    for path, value in pending:
        if len(pending) > max_bytes:
            raise SpecError([too_large])
        if len(path) > MAX_DEPTH:
            raise SpecError([Problem(pointer_to(path), f"The {noun} nests more than {MAX_DEPTH} levels deep.")])
        if isinstance(value, dict) and all(isinstance(key, str) and _is_storable(key) for key in value):
            pending += [((*path, key), member) for key, member in value.items()]
        elif isinstance(value, list):
            pending += [((*path, index), item) for index, item in enumerate(value)]
        elif fault := _scalar_fault(value):
            raise SpecError([Problem(pointer_to(path), fault)])
    if len(json.dumps(document, ensure_ascii=False, separators=(",", ":")).encode()) > max_bytes:
        raise SpecError([too_large])


def _scalar_fault(value: object) -> str | None:
    if isinstance(value, str):
        return None if _is_storable(value) else "This text holds a NUL or half of a surrogate pair."
    if isinstance(value, int):
        return None if abs(value) <= MAX_EXACT_INTEGER else "A browser would round this number. Write it as text."
    return None if value is None or (isinstance(value, float) and math.isfinite(value)) else "This is not JSON."


def _is_storable(text: str) -> bool:
    return not any(character == "\0" or "\ud800" <= character <= "\udfff" for character in text)


def pointer_to(path: Iterable[object]) -> str:
    return "".join(step_to(str(step)) for step in path)


def _explain(error: ErrorDetails, spec: Any) -> Problem:
    path, component, inner = _locate(error["loc"], spec)
    context = error.get("ctx", {})
    match error["type"]:
        case "missing":
            return Problem(pointer_to(path[:-1]), f'"{path[-1]}" is required.')
        case "union_tag_invalid" if context["tag"] == "widget":
            return Problem(pointer_to(path), "A widget is a whole view, so it can only be the root.")
        case "union_tag_invalid":
            return Problem(
                pointer_to([*path, "type"]), unknown_name_message("component", context["tag"], list(COMPONENTS))
            )
        case "extra_forbidden":
            message = unknown_name_message("property", str(path[-1]), properties_at(component, inner[:-1]))
        case _:
            message = advice_on(error)
    return Problem(pointer_to(path), message)


def advice_on(error: ErrorDetails) -> str:
    """The message for a property that is present but has a wrong value."""
    context = error.get("ctx", {})
    match error["type"]:
        case "value_error":
            return str(context["error"])
        case "literal_error":
            return f"Use {context['expected']}.".replace("'", '"')
        case "too_long":
            holder = "list" if context["field_type"] == "List" else "object"
            return f"This {holder} can hold at most {context['max_length']} items."
        case kind:
            return _EXPECTED.get(kind) or error["msg"].removesuffix(".") + "."


def _locate(location: Sequence[int | str], value: Any) -> tuple[list[int | str], str | None, list[int | str]]:
    """Turns pydantic's location into the path in the spec, the innermost component, and the path within it."""
    path: list[int | str] = []
    component, start = None, 0
    if location and location[0] in ("fields", "state"):  # The next step is a name, which may look like anything.
        path = list(location[:2] if location[2:] == ("[key]",) else location)
        return path, None, path
    for step in location:
        is_type = isinstance(value, dict) and step == value.get("type") and step in COMPONENTS
        if len(path) > start and (is_type or step in OUTSIDE_CATALOG):
            component, start = str(step), len(path)
        elif step not in (NAME_TAG, OBJECT_TAG, LIST_TAG, CATALOG_TAG, COMPONENT_TAG):
            path.append(step)
            value = value.get(step) if isinstance(value, dict) else value[step]
    return path, component, path[start:]


def unknown_name_message(noun: str, name: str, known: list[str]) -> str:
    close = get_close_matches(name, known, n=1, cutoff=0.7)
    choices = f"Choose from: {', '.join(known)}." if known else "There are none."
    advice = f'Did you mean "{close[0]}"?' if close else choices
    return f'There is no {noun} "{name[:60]}" here. {advice}'
