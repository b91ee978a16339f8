"""What is checked."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

Json = Mapping[str, Any]


@dataclass(frozen=True)
class Sample:
    name: str
    arguments: Json
    result: Json


@dataclass(frozen=True)
class Subject:
    spec: Json
    definition: Json
    samples: Sequence[Sample] = ()
    tools: Mapping[str, Json] = field(default_factory=dict)
    """The definitions of the tools that the spec may name, its own too, by the name that it would use."""
    allows_custom: bool = True
