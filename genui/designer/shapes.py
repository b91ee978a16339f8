"""What is known of a tool's data, whether it was learnt from a schema or from samples."""

from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True, kw_only=True)
class Shape:
    """Data of which nothing can be relied on."""

    label: str | None = None
    """A name that the schema gives it, where that says more than its key."""
    is_optional: bool = False
    """Whether the value may be missing or null."""


@dataclass(frozen=True, kw_only=True)
class Scalar(Shape):
    example: Any
    """A value of its kind, for the row profile to judge."""
    format: str | None = None
    """How the schema says to show it."""


@dataclass(frozen=True, kw_only=True)
class Record(Shape):
    members: dict[str, Shape]
    is_declared: bool = True
    """A schema lists these keys. If only samples do, the next result may have more."""


@dataclass(frozen=True, kw_only=True)
class Rows(Shape):
    row: Record
    samples: list[list[dict[str, Any]]] = field(default_factory=list)
    """The rows of each sample that had any."""
