"""A design system for Remote DOM: the elements that a client has, and which of them stands for each part of a view."""

import json
from collections.abc import Iterator, Mapping
from importlib.resources import files
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from genui.dialects.design_systems.manifest import DesignSystem

__all__ = [
    "SHIPPED",
    "DesignSystem",
    "DesignSystemError",
    "check_design_system",
    "load_design_system",
    "read_design_system",
]

SHIPPED = {"basic": "The basic library", "nimbus": "commercetools Nimbus"}
MAX_BYTES = 200_000
MAX_PROBLEMS = 10


class DesignSystemError(ValueError):
    """A design system that is not valid. The message says what is wrong, and where."""


def load_design_system(name_or_path: str, folder: Path = Path()) -> dict[str, Any]:
    """Loads a shipped design system, or a file whose path may be relative to `folder`. Raises DesignSystemError."""
    if name_or_path in SHIPPED:
        return read_design_system(files(__name__).joinpath(f"{name_or_path}.json").read_text("utf-8"))
    try:
        with (folder / Path(name_or_path).expanduser()).open("rb") as file:
            return read_design_system(file.read(MAX_BYTES + 1))
    except OSError as error:
        known = " or ".join(SHIPPED)
        raise DesignSystemError(
            f"{name_or_path} is not {known}, and cannot be read as a file: {error.strerror}."
        ) from None


def read_design_system(text: str | bytes) -> dict[str, Any]:
    """Parses and checks a design system. Raises DesignSystemError."""
    if len(text) > MAX_BYTES:
        raise DesignSystemError(f"A design system may have {MAX_BYTES:,} bytes.")
    try:
        value = json.loads(text.removeprefix("\ufeff") if isinstance(text, str) else text)
    except (ValueError, RecursionError) as error:
        raise DesignSystemError(f"The design system is not JSON: {error}.") from None
    return check_design_system(value)


def check_design_system(value: object) -> dict[str, Any]:
    """Returns a checked copy of a design system, without unknown members. Raises DesignSystemError."""
    if not isinstance(value, Mapping):
        raise DesignSystemError('A design system is an object with "version", "elements" and "mapping".')
    try:
        system = DesignSystem.model_validate(value)
        problems = list(system.problems())
    except ValidationError as error:
        problems = list(_explained(error))
    if problems:
        raise DesignSystemError("\n".join(problems[:MAX_PROBLEMS]))
    return system.model_dump(mode="json", by_alias=True, exclude_none=True)


def _explained(error: ValidationError) -> Iterator[str]:
    for each in error.errors():
        steps = (str(step) for step in each["loc"] if not str(step).startswith(("<", "[")))
        yield f"/{'/'.join(steps)}: {each['msg']}."
