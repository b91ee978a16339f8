from dataclasses import dataclass, field
from typing import Any

Json = dict[str, Any]

MAX_NAME_LENGTH = 200


@dataclass(frozen=True)
class Listing:
    """What a server lists, all pages together."""

    tools: list[Json]
    problems: list[str] = field(default_factory=list)
    """For each thing that was left out, why."""
    offers: dict[str, list[Json]] = field(default_factory=dict)
    """Its "resources", "resourceTemplates" and "prompts". A list that could not be had is missing."""
