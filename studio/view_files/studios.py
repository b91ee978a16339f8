"""What the `views` command asks of a studio, be it the local one or one behind an endpoint."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Protocol

from studio.actions.errors import RefusedError
from studio.upstream.listing import Json


@dataclass(frozen=True)
class Outcome:
    """What became of one file."""

    message: str
    has_failed: bool = False
    findings: Json = field(default_factory=dict)
    """As `genui.briefing.findings.findings_of` gives them."""
    pictures: Mapping[str, bytes] = field(default_factory=dict)


def without_new_version(*, has_new_description: bool) -> Outcome:
    return Outcome("Saved the app's new description." if has_new_description else "Unchanged.")


class PushedFiles:
    """Allows each view one file. Two files would replace each other's version with every push."""

    def __init__(self) -> None:
        self._paths: dict[object, Path] = {}

    def claim(self, view: object, path: Path) -> None:
        if not (first := self._paths.setdefault(view, path)).samefile(path):
            raise RefusedError(f"{first} is a file of the same view, so this one was not pushed. Keep one of them.")


class Studio(Protocol):
    def files(self, *, with_standard: bool) -> Iterator[str | Outcome]:
        """The text of each view's file, or why it has none. `with_standard` adds the tools that have no version."""

    def check(self, path: Path, content: bytes) -> Outcome:
        """Raises RefusedError or SpecError if the file cannot be checked at all."""

    def push(self, path: Path, content: bytes) -> Outcome:
        """Saves the file's spec as a version, unless it is one already. Raises as `check` does."""
